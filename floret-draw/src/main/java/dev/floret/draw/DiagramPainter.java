package dev.floret.draw;

import dev.floret.draw.Block.Link;
import dev.floret.draw.Mark.Anchor;
import java.awt.Shape;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Lays a diagram out and draws it. Each column has four strips: the nodes, the fans of their edges, the labels, and
 * a gap. Edges cross only in the gaps, so none runs through a label or a node.
 */
final class DiagramPainter {
    private static final double HEADING = 1.15;
    private static final double NUMBERS = 0.9;
    private static final double ARROW = 5;

    private final Diagram diagram;
    private final Canvas canvas;
    private final NodePainter nodes;
    private final double em;
    private final boolean network;
    private final List<List<Block>> columns = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final List<Strips> strips = new ArrayList<>();

    /** Where the strips of a column start, and where the last ends. */
    private record Strips(double nodes, double fans, double labels, double gap, double end) {
        double centre() {
            return (nodes + fans) / 2;
        }
    }

    DiagramPainter(Diagram diagram, Style style) {
        this.diagram = diagram;
        this.canvas = new Canvas(style.typeface());
        this.nodes = new NodePainter(canvas, style);
        this.em = style.fontSize();
        this.network = diagram.form() == Diagram.Form.NETWORK;
    }

    Canvas paint() {
        makeBlocks();
        arrange();
        for (int column = 0; column < columns.size(); column++) {
            strips.add(strips(column, column == 0 ? Canvas.MARGIN : strips.get(column - 1).end));
            paintHeading(column);
        }
        List<Link> starts = blocks.stream().flatMap(block -> block.out.stream()).toList();
        // Thin edges go on top, where the wide ones cannot hide them.
        starts.stream()
                .sorted(Comparator.comparingDouble(link -> -edge(link).pen().width()))
                .forEach(this::paintEdge);
        starts.forEach(this::paintLabel);
        for (Block block : blocks) {
            Strips strip = strips.get(block.column);
            double width = network ? strip.fans - strip.nodes : nodes.width(node(block));
            nodes.paint(node(block), strip.centre(), block.y, width, height(block));
        }
        return canvas;
    }

    private void makeBlocks() {
        diagram.headings().forEach(heading -> columns.add(new ArrayList<>()));
        for (Diagram.Node node : diagram.nodes()) {
            blocks.add(add(new Block(blocks.size(), node.column(), node.priority(), 0, 0)));
        }
        for (int index = 0; index < diagram.edges().size(); index++) {
            Diagram.Edge edge = diagram.edges().get(index);
            Block at = blocks.get(isBackwards(edge) ? edge.to() : edge.from());
            Block target = blocks.get(isBackwards(edge) ? edge.from() : edge.to());
            while (at.column < target.column) {
                double half = network ? 0 : edge.pen().width() / 2 + 0.15 * em;
                Block next = at.column + 1 == target.column
                        ? target
                        : add(new Block(Block.LANE, at.column + 1, Double.NaN, half, half));
                at.link(index, next, half + (edge.isLabelled() && !at.isLane() ? 1.15 * em : 0), half);
                at = next;
            }
        }
        for (Block block : blocks) {
            block.below = height(block) / 2 + 0.15 * em;
            block.above = block.below + nodes.noteHeight(node(block));
        }
    }

    private Block add(Block block) {
        columns.get(block.column).add(block);
        return block;
    }

    private void arrange() {
        if (diagram.form() == Diagram.Form.TREE) {
            TreeLayout.arrange(blocks.get(0));
        } else {
            LayeredLayout.arrange(columns, 0.7 * em);
        }
        List<Block> all = columns.stream().flatMap(List::stream).toList();
        double top =
                all.stream().mapToDouble(block -> block.y - block.above).min().orElse(0);
        double start = Canvas.MARGIN + (diagram.isHeaded() ? 2.4 * em : 0);
        for (Block block : all) {
            block.y += start - top;
        }
        all.forEach(block -> block.in.sort(Comparator.comparingDouble(Link::y)));
    }

    private Strips strips(int column, double left) {
        double nodeWidth = 0;
        double labelWidth = 0;
        double spread = 0;
        double drop = 0;
        for (Block block : columns.get(column)) {
            if (!block.isLane()) {
                nodeWidth = Math.max(nodeWidth, Math.max(nodes.width(node(block)), nodes.noteWidth(node(block))));
            }
            for (Link link : block.out) {
                labelWidth = Math.max(labelWidth, block.isLane() ? 0 : labelWidth(edge(link)));
                spread = Math.max(spread, Math.abs(link.offset));
                drop = Math.max(drop, Math.abs(link.to.y - link.y()));
            }
        }
        double fans = left + nodeWidth;
        if (column == columns.size() - 1) {
            return new Strips(left, fans, fans, fans, Math.max(fans, left + headingWidth(column)));
        }
        double labels = fans + (network ? 0 : Math.min(7 * em, 1.2 * em + 0.25 * spread));
        double gapWidth =
                diagram.form() == Diagram.Form.TREE ? 0.6 * em : Math.min(40 * em, (network ? 3 : 2) * em + 0.3 * drop);
        double end = Math.max(labels + labelWidth + gapWidth, left + headingWidth(column) + 1.5 * em);
        return new Strips(left, fans, labels, labels + labelWidth, end);
    }

    private double headingWidth(int column) {
        return canvas.width(diagram.headings().get(column), HEADING * em);
    }

    private double labelWidth(Diagram.Edge edge) {
        return canvas.width(edge.label(), em)
                + canvas.width(edge.numbers(), NUMBERS * em)
                + (edge.isLabelled() ? 0.6 * em : 0);
    }

    private void paintHeading(int column) {
        String heading = diagram.headings().get(column);
        if (!heading.isEmpty()) {
            Strips strip = strips.get(column);
            double rule = Canvas.MARGIN + 1.5 * em;
            double end = Math.max(strip.end - em, strip.nodes + headingWidth(column));
            canvas.text(heading, strip.nodes, Canvas.MARGIN + 0.6 * em, HEADING * em, Colours.INK);
            canvas.line(strip.nodes, rule, end, rule, Pen.solid(Colours.INK, 0.6));
        }
    }

    private void paintEdge(Link first) {
        Diagram.Edge edge = edge(first);
        Path2D path = new Path2D.Double();
        Strips strip = strips.get(first.from.column);
        path.moveTo(strip.centre(), first.from.y);
        path.lineTo(strip.fans, first.from.y);
        bend(path, strip.labels, first.y());
        Link link = first;
        while (link.to.isLane()) {
            path.lineTo(strip.gap, link.y());
            bend(path, strip.end, link.to.y);
            link = link.to.out.get(0);
            strip = strips.get(link.from.column);
        }
        path.lineTo(strip.gap, link.y());
        if (network) {
            double y = link.to.y + ARROW * (link.to.in.indexOf(link) - (link.to.in.size() - 1) / 2.0);
            bend(path, strip.end - (isBackwards(edge) ? 0 : ARROW), y);
            Shape head = isBackwards(edge)
                    ? arrowhead(strips.get(first.from.column).fans, first.y(), -ARROW)
                    : arrowhead(strip.end, y, ARROW);
            canvas.figure(head, edge.pen().colour(), Pen.NONE, edge.tags());
        } else {
            bend(path, strip.end, link.to.y);
            path.lineTo(strips.get(link.to.column).centre(), link.to.y);
        }
        canvas.figure(path, Colours.NONE, edge.pen(), edge.tags());
    }

    private void paintLabel(Link link) {
        Diagram.Edge edge = edge(link);
        Strips strip = strips.get(link.from.column);
        double y = link.y() - edge.pen().width() / 2 - 0.65 * em;
        canvas.text(edge.label(), strip.labels, y, Anchor.START, em, Colours.INK, edge.tags());
        canvas.text(edge.numbers(), strip.gap, y + 0.035 * em, Anchor.END, NUMBERS * em, Colours.MUTED, edge.tags());
    }

    /** Goes on to a point, leaving and arriving level. */
    private static void bend(Path2D path, double x, double y) {
        double fromY = path.getCurrentPoint().getY();
        double middle = (path.getCurrentPoint().getX() + x) / 2;
        path.curveTo(middle, fromY, middle, y, x, y);
    }

    private static Shape arrowhead(double x, double y, double length) {
        Path2D head = new Path2D.Double();
        head.moveTo(x, y);
        head.lineTo(x - length, y - 0.45 * ARROW);
        head.lineTo(x - length, y + 0.45 * ARROW);
        head.closePath();
        return head;
    }

    /** In a network, a node is tall enough for its arrowheads. */
    private double height(Block block) {
        return Math.max(nodes.height(node(block)), network ? ARROW * (block.in.size() + 1) : 0);
    }

    private boolean isBackwards(Diagram.Edge edge) {
        return blocks.get(edge.from()).column > blocks.get(edge.to()).column;
    }

    private Diagram.Node node(Block block) {
        return diagram.nodes().get(block.node);
    }

    private Diagram.Edge edge(Link link) {
        return diagram.edges().get(link.edge);
    }
}
