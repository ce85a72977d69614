package dev.floret.draw.paint;

import dev.floret.draw.layout.Diagram;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Mark.Anchor;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Theme;
import java.awt.Shape;
import java.awt.geom.Area;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.Map;

/** Measures and draws nodes, which also serve as the keys to stages in a bar chart. */
final class NodePainter {
    private static final double DOT = 4;
    private static final double SMALL = 0.9;

    private final Canvas canvas;
    private final Theme style;
    private final double em;

    NodePainter(Canvas canvas, Theme style) {
        this.canvas = canvas;
        this.style = style;
        this.em = style.fontSize;
    }

    double height(Diagram.Node node) {
        if (node.look() == Diagram.Look.LEAF) {
            return em;
        }
        boolean labelled = node.parts().stream().anyMatch(part -> !part.label().isEmpty());
        return Math.max(style.nodeSize, labelled ? 1.5 * em : 0);
    }

    /** The width of a node without its note. A leaf's label is not counted, since nothing follows it. */
    double width(Diagram.Node node) {
        if (node.look() == Diagram.Look.LEAF) {
            return DOT;
        }
        double widest = node.parts().stream()
                .mapToDouble(part -> canvas.width(part.label(), SMALL * em) + 0.5 * em)
                .reduce(height(node), Math::max);
        return widest * node.parts().size();
    }

    double noteWidth(Diagram.Node node) {
        return node.look() == Diagram.Look.END ? 0 : canvas.width(node.note(), SMALL * em);
    }

    double noteHeight(Diagram.Node node) {
        return node.note().isEmpty() || node.look() == Diagram.Look.END ? 0 : 1.2 * em;
    }

    void paint(Diagram.Node node, double x, double y) {
        double width = width(node);
        double height = height(node);
        Diagram.Part first = node.parts().get(0);
        if (node.look() == Diagram.Look.LEAF) {
            canvas.figure(rounded(x, y, DOT, DOT), first.fill(), Pen.NONE, first.tags());
            canvas.text(first.label(), x + 0.7 * em, y, SMALL * em, Colours.MUTED);
            return;
        }
        Shape outline = rounded(x, y, width, height);
        canvas.figure(outline, first.fill(), node.pen(), first.tags());
        if (node.parts().size() > 1) {
            Area half = new Area(outline);
            half.intersect(new Area(new Rectangle2D.Double(x, y - height, width, 2 * height)));
            canvas.figure(
                    half,
                    node.parts().get(1).fill(),
                    node.pen(),
                    node.parts().get(1).tags());
        }
        for (int i = 0; i < node.parts().size(); i++) {
            Diagram.Part part = node.parts().get(i);
            double centre = x + width * ((i + 0.5) / node.parts().size() - 0.5);
            canvas.text(part.label(), centre, y, Anchor.MIDDLE, SMALL * em, Colours.textOn(part.fill()), part.tags());
        }
        if (node.look() == Diagram.Look.END) {
            canvas.text(node.note(), x + width / 2 + 0.6 * em, y, SMALL * em, Colours.INK);
        } else {
            canvas.text(node.note(), x, y - height / 2 - 0.6 * em, Anchor.MIDDLE, SMALL * em, Colours.INK, Map.of());
        }
    }

    private static Shape rounded(double x, double y, double width, double height) {
        return new RoundRectangle2D.Double(x - width / 2, y - height / 2, width, height, height, height);
    }
}
