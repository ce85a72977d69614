package dev.floret.draw.scene;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One thing in a {@link Scene}. Lengths are in points, and y runs downwards. */
public sealed interface Mark {
    /** The tag that holds a mark's tooltip. The others say what the mark stands for. */
    String TIP = "tip";

    Map<String, String> tags();

    /** This mark scaled about the origin, and then moved down. */
    Mark moved(double scale, double down);

    /** An outline, which is filled, drawn or both. */
    record Figure(Shape outline, int fill, Pen pen, Map<String, String> tags) implements Mark {
        /** A step along an outline: M, L, C or Z as in SVG, with the x and y of its points. */
        public record Segment(char verb, List<Double> points) {}

        @Override
        public Figure moved(double scale, double down) {
            Shape shape = new AffineTransform(scale, 0, 0, scale, 0, down).createTransformedShape(outline);
            return new Figure(shape, fill, new Pen(pen.colour(), scale * pen.width(), pen.dash()), tags);
        }

        public List<Segment> segments() {
            List<Segment> segments = new ArrayList<>();
            double[] points = new double[6];
            for (PathIterator path = outline.getPathIterator(null); !path.isDone(); path.next()) {
                segments.add(
                        switch (path.currentSegment(points)) {
                            case PathIterator.SEG_MOVETO -> new Segment('M', first(2, points));
                            case PathIterator.SEG_LINETO -> new Segment('L', first(2, points));
                            case PathIterator.SEG_CUBICTO -> new Segment('C', first(6, points));
                            case PathIterator.SEG_QUADTO -> cubic(segments.get(segments.size() - 1).points, points);
                            default -> new Segment('Z', List.of());
                        });
            }
            return segments;
        }

        /** The same curve as a quadratic one, which the outlines of letters have. */
        private static Segment cubic(List<Double> before, double[] quadratic) {
            List<Double> points = new ArrayList<>(before.subList(before.size() - 2, before.size()));
            points.addAll(List.of(quadratic[2], quadratic[3], quadratic[2], quadratic[3]));
            for (int i = 0; i < 4; i++) {
                points.set(i, (points.get(i) + 2 * quadratic[i % 2]) / 3);
            }
            return new Segment('C', points);
        }

        private static List<Double> first(int count, double[] points) {
            return Arrays.stream(points, 0, count).boxed().toList();
        }
    }

    /** One line of text, with a point of its baseline. */
    record Text(String text, double x, double y, Anchor anchor, double size, int colour, Map<String, String> tags)
            implements Mark {
        @Override
        public Text moved(double scale, double down) {
            return new Text(text, scale * x, scale * y + down, anchor, scale * size, colour, tags);
        }

        /** The letters as a filled shape. Text that no font can set is refused. */
        public Figure outlined(Font face) throws IOException {
            return new Figure(face.outline(text, bounds(face).getX(), y, size), colour, Pen.NONE, tags);
        }

        public Rectangle2D bounds(Font face) {
            double width = face.width(text, size);
            return new Rectangle2D.Double(x - width * anchor.share, y - 0.8 * size, width, size);
        }
    }

    /** Which point of a text its x gives. */
    enum Anchor {
        START(0),
        MIDDLE(0.5),
        END(1);

        private final double share;

        Anchor(double share) {
            this.share = share;
        }
    }
}
