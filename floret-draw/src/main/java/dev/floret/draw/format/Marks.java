package dev.floret.draw.format;

import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Font;
import dev.floret.draw.scene.Mark;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Scene;
import dev.floret.io.frame.Column;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.io.result.ResultTable;
import java.awt.Shape;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Lays a scene out as tables, for a program that draws polygons and text on a device of its own, as R does. */
public final class Marks {
    private static final double FLATNESS = 0.01;

    private final DoubleStream.Builder marks = DoubleStream.builder();
    private final DoubleStream.Builder xs = DoubleStream.builder();
    private final DoubleStream.Builder ys = DoubleStream.builder();

    private Marks() {}

    /**
     * The "width" and "height", and three tables. "marks" has a row for each mark, from back to front. "outlines" has
     * their points, with a gap between pieces. "texts" has the marks whose outlines, if any, are letters.
     */
    public static Fields of(Scene scene) throws IOException {
        record Label(int mark, Mark.Text text) {}
        Font face = scene.face();
        Marks outlines = new Marks();
        List<Mark.Figure> figures = new ArrayList<>();
        List<Label> labels = new ArrayList<>();
        for (Mark mark : scene.marks()) {
            Mark.Figure figure = mark instanceof Mark.Text text ? letters(text, face) : (Mark.Figure) mark;
            figures.add(figure);
            outlines.trace(figure.outline(), figures.size());
            if (mark instanceof Mark.Text text) {
                labels.add(new Label(figures.size(), text));
            }
        }
        ResultTable<Mark.Figure> marks = ResultTable.of("marks", figures)
                .text("fill", figure -> colour(figure.fill()))
                .text("colour", figure -> colour(figure.pen().colour()))
                .number("width", figure -> figure.pen().width())
                .text("dashes", figure -> dashes(figure.pen()));
        ResultTable<Label> texts = ResultTable.of("texts", labels)
                .number("mark", Label::mark)
                .text("text", label -> label.text.text())
                .number("x", label -> label.text.x())
                .number("y", label -> label.text.y())
                .text("anchor", label -> label.text.anchor().name())
                .number("size", label -> label.text.size())
                .number("width", label -> label.text.bounds(face).getWidth());
        return Fields.of("width", scene.width(), "height", scene.height())
                .with("marks", marks.frame(), "outlines", outlines.frame(), "texts", texts.frame());
    }

    private static Mark.Figure letters(Mark.Text text, Font face) throws IOException {
        return face.covers(text.text())
                ? text.outlined(face)
                : new Mark.Figure(new Path2D.Double(), text.colour(), Pen.NONE, text.tags());
    }

    private static String colour(int colour) {
        return colour == Colours.NONE ? "transparent" : Colours.hex(colour);
    }

    /** A digit for each dash and gap, in widths of the line. */
    private static String dashes(Pen pen) {
        return pen.dash() == Pen.Dash.SOLID
                ? "solid"
                : pen.pattern().stream()
                        .map(length -> String.valueOf(Math.round(length / pen.width())))
                        .collect(Collectors.joining());
    }

    private void trace(Shape outline, int mark) {
        double[] point = new double[6];
        double @Nullable [] start = null;
        for (PathIterator path = outline.getPathIterator(null, FLATNESS); !path.isDone(); path.next()) {
            int step = path.currentSegment(point);
            if (start == null) {
                start = point.clone();
            } else if (step == PathIterator.SEG_MOVETO) {
                add(mark, Double.NaN, Double.NaN);
                start = point.clone();
            }
            double[] end = step == PathIterator.SEG_CLOSE ? start : point;
            add(mark, end[0], end[1]);
        }
    }

    private void add(int mark, double x, double y) {
        marks.add(mark);
        xs.add(x);
        ys.add(y);
    }

    private DataFrame frame() {
        return DataFrame.of(
                Column.numbers("mark", marks.build().toArray()),
                Column.numbers("x", xs.build().toArray()),
                Column.numbers("y", ys.build().toArray()));
    }
}
