package dev.floret.draw;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What takes up height in one column of a diagram: a node with the labels of its edges, or a lane in which a long
 * edge passes by. Blocks never overlap, and so neither do labels.
 */
final class Block {
    static final int LANE = -1;

    final int node;
    final int column;
    final double priority;
    final List<Link> in = new ArrayList<>();
    final List<Link> out = new ArrayList<>();

    // The room that the block needs on each side of its y.
    double above;
    double below;
    double y;

    /** The stretch of an edge from one column to the next. */
    static final class Link {
        final int edge;
        final Block from;
        final Block to;
        final double above;
        final double below;

        /** How far below its block's y the link runs along its label. */
        double offset;

        Link(int edge, Block from, Block to, double above, double below) {
            this.edge = edge;
            this.from = from;
            this.to = to;
            this.above = above;
            this.below = below;
        }

        double y() {
            return from.y + offset;
        }
    }

    Block(int node, int column, double priority, double above, double below) {
        this.node = node;
        this.column = column;
        this.priority = priority;
        this.above = above;
        this.below = below;
    }

    void link(int edge, Block to, double roomAbove, double roomBelow) {
        Link link = new Link(edge, this, to, roomAbove, roomBelow);
        out.add(link);
        to.in.add(link);
    }

    /** Stacks the outgoing links around the block's y, each with the room it is given, and makes room for them. */
    void stackLinks(ToDoubleFunction<Link> roomAbove, ToDoubleFunction<Link> roomBelow) {
        if (out.isEmpty()) {
            return;
        }
        double height = 0;
        for (Link link : out) {
            link.offset = height + roomAbove.applyAsDouble(link);
            height = link.offset + roomBelow.applyAsDouble(link);
        }
        double middle = (out.get(0).offset + out.get(out.size() - 1).offset) / 2;
        out.forEach(link -> link.offset -= middle);
        above = Math.max(above, middle);
        below = Math.max(below, height - middle);
    }

    boolean isLane() {
        return node == LANE;
    }

    boolean isRanked() {
        return !Double.isNaN(priority);
    }
}
