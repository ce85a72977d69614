package dev.floret.draw.paint;

import dev.floret.draw.layout.Block;
import dev.floret.draw.layout.Block.Link;
import dev.floret.draw.layout.Diagram;
import dev.floret.draw.layout.Layout;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Mark.Anchor;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Scene;
import dev.floret.draw.scene.Theme;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.List;

/** Lays boxes and arrows out and draws them. The work is done with x along the arrows, and turned if they run down. */
public final class NetworkPainter {
    private static final double ARROW = 5;
    private static final double LINE = 1.1;
    private static final double NAME_ROOM = 9;

    private final Canvas canvas;
    private final double em;
    private final boolean down;
    private final Layout layout;

    // Where the boxes of each column start and end.
    private final double[] starts;
    private final double[] ends;

    private NetworkPainter(Diagram diagram, Theme style, boolean down) {
        this.canvas = new Canvas(style.font);
        this.em = style.fontSize;
        this.down = down;
        this.layout = new Layout(diagram, edge -> 0, edge -> 0);
        this.starts = new double[layout.columns.size()];
        this.ends = new double[starts.length];
    }

    /** The arrows run to the right, unless running down would fit a page better. */
    public static Canvas paint(Diagram diagram, Theme style) {
        Canvas right = new NetworkPainter(diagram, style, false).paint();
        Canvas down = new NetworkPainter(diagram, style, true).paint();
        return Scene.pageScale(down.right(), down.bottom()) > Scene.pageScale(right.right(), right.bottom())
                ? down
                : right;
    }

    private Canvas paint() {
        for (Block block : layout.nodes) {
            block.above = breadth(block) / 2;
            block.below = block.above;
        }
        layout.arrange(0.7 * em, Canvas.MARGIN);
        double x = Canvas.MARGIN;
        for (int column = 0; column < starts.length; column++) {
            starts[column] = x;
            ends[column] = x
                    + layout.columns.get(column).stream()
                            .filter(block -> !block.isLane())
                            .mapToDouble(block -> down ? height(block) : width(block))
                            .max()
                            .orElse(0);
            x = ends[column] + Math.min(40 * em, 2.2 * em + 0.22 * layout.drop(column));
        }
        layout.starts().forEach(this::paintArrow);
        layout.nodes.forEach(this::paintBox);
        return canvas;
    }

    private void paintArrow(Link first) {
        Diagram.Edge edge = layout.edge(first);
        boolean backwards = layout.isBackwards(edge);
        List<Link> links = first.onwards();
        Link last = links.get(links.size() - 1);
        double fromX = ends[first.from.column];
        double fromY = port(first.from, first.from.out, first);
        double toX = starts[last.to.column];
        double toY = port(last.to, last.to.in, last);
        Path2D path = new Path2D.Double();
        path.moveTo(fromX + (backwards ? ARROW : 0), fromY);
        for (Link link : links.subList(0, links.size() - 1)) {
            Canvas.bend(path, starts[link.to.column], link.to.y);
            path.lineTo(ends[link.to.column], link.to.y);
        }
        Canvas.bend(path, toX - (backwards ? 0 : ARROW), toY);
        Shape head = backwards ? arrowhead(fromX, fromY, -ARROW) : arrowhead(toX, toY, ARROW);
        canvas.figure(turned(head), edge.pen().colour(), Pen.NONE, edge.tags());
        canvas.figure(turned(path), Colours.NONE, edge.pen(), edge.tags());
    }

    /** Where a link meets a box, among the others on that side. */
    private double port(Block block, List<Link> side, Link link) {
        double step = Math.min(1.6 * ARROW, breadth(block) / (side.size() + 1));
        return block.y + step * (side.indexOf(link) - (side.size() - 1) / 2.0);
    }

    private static Shape arrowhead(double x, double y, double length) {
        Path2D head = new Path2D.Double();
        head.moveTo(x, y);
        head.lineTo(x - length, y - 0.45 * ARROW);
        head.lineTo(x - length, y + 0.45 * ARROW);
        head.closePath();
        return head;
    }

    private void paintBox(Block block) {
        Diagram.Node node = layout.node(block);
        Diagram.Part part = node.parts().get(0);
        double length = ends[block.column] - starts[block.column];
        Shape box = turned(new RoundRectangle2D.Double(
                starts[block.column], block.y - breadth(block) / 2, length, breadth(block), 0.7 * em, 0.7 * em));
        canvas.figure(box, part.fill(), node.pen(), part.tags());
        List<String> lines = lines(block);
        for (int i = 0; i < lines.size(); i++) {
            double y = box.getBounds2D().getCenterY() + (i - (lines.size() - 1) / 2.0) * LINE * em;
            canvas.text(lines.get(i), box.getBounds2D().getCenterX(), y, Anchor.MIDDLE, em, Colours.INK, part.tags());
        }
    }

    private Shape turned(Shape shape) {
        return down ? new AffineTransform(0, 1, 1, 0, 0, 0).createTransformedShape(shape) : shape;
    }

    /** The size of a box across the arrows, which leaves room for them all. */
    private double breadth(Block block) {
        double ports = Math.max(ARROW * (block.in.size() + 1), 0.6 * ARROW * (block.out.size() + 1));
        return Math.max(ports, down ? width(block) : height(block));
    }

    private double width(Block block) {
        return canvas.width(lines(block), em) + em;
    }

    private double height(Block block) {
        return (LINE * lines(block).size() + 0.7) * em;
    }

    private List<String> lines(Block block) {
        Diagram.Node node = layout.node(block);
        List<String> lines = new ArrayList<>(canvas.wrapName(node.label(), em, NAME_ROOM * em));
        if (!node.note().isEmpty()) {
            lines.add(node.note());
        }
        return lines;
    }
}
