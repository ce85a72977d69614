package dev.floret.draw.paint;

import dev.floret.draw.Style.Label;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Mark;
import dev.floret.draw.scene.Mark.Anchor;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Theme;
import dev.floret.infer.Interval;
import dev.floret.io.Decimals;
import dev.floret.model.Band;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Draws the probabilities in each band of one total as a column, over a column for its count. */
public final class BandsPainter {
    // In units of the font size.
    private static final double SMALL = 0.85;
    private static final double WIDTH = 32;
    private static final double HEIGHT = 16;
    private static final double COUNTS = 4;
    private static final int TICKS = 5;
    private static final double[] SCALES = {0.01, 0.05, 0.1, 0.25, 0.5, 1};

    private final Canvas canvas;
    private final Theme style;
    private final double em;
    private final String variable;
    private final List<Column> columns;
    private final double left;
    private final double step;

    /** A band, its stage, and that stage's intervals by level. */
    public record Column(Band band, StageView stage, Map<String, Interval> intervals) {}

    /** Prepares to draw to the right of all that is on a canvas. */
    public BandsPainter(Canvas canvas, Theme style, String variable, List<Column> columns) {
        this.canvas = canvas;
        this.style = style;
        this.em = style.fontSize;
        this.variable = variable;
        this.columns = columns;
        this.left = canvas.right() + 2 * em + Math.max(3 * em, canvas.width(Decimals.count(largest()), SMALL * em));
        this.step = WIDTH * em / columns.size();
    }

    /** The probability of one level, with its intervals. */
    public void paintRisk(String level) {
        int rank = columns.get(0).stage.levels().indexOf(level);
        double highest = columns.stream()
                .mapToDouble(column -> Math.max(
                        column.stage.weight(rank),
                        column.intervals.getOrDefault(level, new Interval(0, 0)).upper()))
                .max()
                .orElseThrow();
        double full = DoubleStream.of(SCALES)
                .filter(scale -> scale >= highest)
                .findFirst()
                .orElse(1);
        double base = axes("Probability that " + variable + " = " + level, full);
        double unit = HEIGHT * em / full;
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Map<String, String> tags = tags(column, rank);
            box(i, base, unit * column.stage.weight(rank), Colours.mix(Colours.BLUE, Colours.WHITE, 0.5), tags);
            Interval interval = column.intervals.get(level);
            if (interval != null) {
                double x = left + (i + 0.5) * step;
                canvas.figure(
                        new Line2D.Double(x, base - unit * interval.lower(), x, base - unit * interval.upper()),
                        Colours.NONE,
                        Pen.solid(Colours.INK, 0.7),
                        tags);
            }
        }
        below(base);
    }

    /** The probabilities of all levels, stacked from the first up. Their colours go into the caption. */
    public void paintStacked(Caption caption) {
        List<String> levels = columns.get(0).stage.levels();
        double base = axes("Probability of each level", 1);
        for (int i = 0; i < columns.size(); i++) {
            double y = base;
            for (int rank = 0; rank < levels.size(); rank++) {
                double height = HEIGHT * em * columns.get(i).stage.weight(rank);
                box(i, y, height, colour(rank), tags(columns.get(i), rank));
                y -= height;
            }
        }
        for (int rank = levels.size() - 1; rank >= 0; rank--) {
            caption.key(
                    Canvas.name(variable) + " = " + Canvas.name(levels.get(rank)), Pen.solid(colour(rank), 0.7 * em));
        }
        below(base);
    }

    /** Returns the height of probability 0. */
    private double axes(String title, double full) {
        double rule = PointsPainter.rule(style);
        double base = rule + (1 + HEIGHT) * em;
        canvas.heading(style.shows(Label.HEADINGS) ? List.of(Canvas.name(title)) : List.of(), left, rule, em);
        for (int tick = 0; tick <= TICKS; tick++) {
            double y = base - HEIGHT * em * tick / TICKS;
            canvas.line(left, y, left + WIDTH * em, y, Pen.solid(tick == 0 ? Colours.INK : Colours.FAINT, 0.6));
            label(Decimals.probability(full * tick / TICKS, 2), left - 0.4 * em, y, Anchor.END);
        }
        return base;
    }

    /** Each band's range if all fit, and otherwise the totals at which some begin; then the counts. */
    private void below(double base) {
        boolean ranges =
                columns.stream().allMatch(column -> canvas.width(column.band.range(), SMALL * em) + 0.4 * em < step);
        double room = 0.8 * em
                + columns.stream()
                        .skip(1)
                        .mapToDouble(column -> canvas.width(String.valueOf(column.band.from()), SMALL * em))
                        .max()
                        .orElse(0);
        int every = ranges ? 1 : (int) Math.ceil(room / step);
        for (int i = ranges ? 0 : 1; i < columns.size(); i += every) {
            Band band = columns.get(i).band;
            double x = left + (ranges ? i + 0.5 : i) * step;
            canvas.line(x, base, x, base + 0.3 * em, Pen.solid(Colours.INK, 0.6));
            label(ranges ? band.range() : String.valueOf(band.from()), x, base + em, Anchor.MIDDLE);
        }
        label(
                ranges ? "total" : "total at which the band begins",
                left + WIDTH * em / 2,
                base + 2.3 * em,
                Anchor.MIDDLE);
        if (style.shows(Label.COUNTS) && largest() > 0) {
            double floor = base + (3.6 + COUNTS) * em;
            for (int i = 0; i < columns.size(); i++) {
                StageView stage = columns.get(i).stage;
                box(
                        i,
                        floor,
                        COUNTS * em * stage.sampleSize() / largest(),
                        Colours.LINE,
                        Map.of("stage", stage.name()));
            }
            label(Decimals.count(largest()), left - 0.4 * em, floor - COUNTS * em, Anchor.END);
            label("n", left - 0.4 * em, floor - COUNTS * em / 2, Anchor.END);
            label("0", left - 0.4 * em, floor, Anchor.END);
        }
    }

    private double largest() {
        return Math.ceil(columns.stream()
                .mapToDouble(column -> column.stage.sampleSize())
                .max()
                .orElseThrow());
    }

    private int colour(int rank) {
        return style.palette.get(rank % style.palette.size());
    }

    private Map<String, String> tags(Column column, int rank) {
        Map<String, String> tags = new HashMap<>(column.stage.tags(variable, rank));
        tags.put(
                Mark.TIP,
                column.band + ": " + column.stage.levels().get(rank) + " "
                        + style.probability(column.stage.weight(rank)));
        return tags;
    }

    private void box(int column, double bottom, double height, int fill, Map<String, String> tags) {
        canvas.figure(
                new Rectangle2D.Double(left + (column + 0.08) * step, bottom - height, 0.84 * step, height),
                fill,
                Pen.NONE,
                tags);
    }

    private void label(String text, double x, double y, Anchor anchor) {
        canvas.text(text, x, y, anchor, SMALL * em, Colours.MUTED, Map.of());
    }
}
