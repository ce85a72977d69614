package dev.floret.draw.paint;

import dev.floret.data.FloretException;
import dev.floret.draw.Style.Label;
import dev.floret.draw.layout.Diagram;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Mark.Anchor;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Theme;
import dev.floret.infer.Interval;
import dev.floret.io.Decimals;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws a table for each variable: a row for each stage, with where it applies and a bar for each level. */
public final class BarsPainter {
    /** The most bars that stand beside a stage's description. More get bands of their own, below. */
    private static final int BESIDE = 4;

    private static final int PER_BAND = 6;
    private static final int MOST_LINES = 6;
    private static final double SMALL = 0.9;

    // In units of the font size.
    private static final double WHERE = 28;
    private static final double BARS = 31;
    private static final double LINE = 1.05;
    private static final double GUTTER = 1.4;

    private final Theme style;
    private final Canvas canvas;
    private final NodePainter nodes;
    private final double em;

    /** The probability that fills a bar, for the variables whose bars would otherwise all be too short to compare. */
    private final Map<String, Double> scales = new LinkedHashMap<>();

    /**
     * A stage, the contexts in which it applies, and its intervals by level.
     *
     * @param complete whether it has no other contexts
     * @param size its number of situations in words, for where no context fits
     */
    public record Row(
            StageView stage, List<String> where, boolean complete, String size, Map<String, Interval> intervals) {}

    /** Where the parts of a band's rows stand. Only the first band of a panel describes the stages. */
    private record Grid(
            boolean described,
            double key,
            double where,
            double size,
            double bars,
            double cell,
            double number,
            double end) {}

    public BarsPainter(Theme style) {
        this.style = style;
        this.canvas = new Canvas(style.font);
        this.nodes = new NodePainter(canvas, style);
        this.em = style.fontSize;
    }

    public Canvas canvas() {
        return canvas;
    }

    /** The exceptions to "a full bar stands for 1". */
    public String otherScales() {
        return scales.entrySet().stream()
                .map(scale -> ", but for " + scale.getValue() + " under " + scale.getKey())
                .collect(Collectors.joining());
    }

    public void panel(String variable, List<Row> rows) {
        if (!rows.get(0).stage.hasProbabilities()) {
            throw new FloretException("the model has no probabilities yet, so it has no bars");
        }
        List<String> levels = rows.stream()
                .sorted(Comparator.comparingInt(row -> -row.stage.levels().size()))
                .flatMap(row -> row.stage.levels().stream())
                .distinct()
                .toList();
        double highest = rows.stream()
                .flatMap(row -> Stream.concat(
                        row.stage.probabilities().stream(),
                        row.intervals.values().stream().map(Interval::upper)))
                .reduce(0.0, Math::max);
        Stream.of(0.01, 0.05, 0.1, 0.25)
                .filter(full -> full >= highest)
                .findFirst()
                .ifPresent(full -> scales.put(variable, full));
        boolean beside = levels.size() <= BESIDE;
        band(variable, variable, beside ? levels : List.of(), rows, grid(rows, true, beside ? levels.size() : 0));
        if (!beside) {
            int bands = (levels.size() + PER_BAND - 1) / PER_BAND;
            int across = (levels.size() + bands - 1) / bands;
            for (int first = 0; first < levels.size(); first += across) {
                List<String> band = levels.subList(first, Math.min(levels.size(), first + across));
                band(variable, "", band, rows, grid(rows, false, across));
            }
        }
    }

    private Grid grid(List<Row> rows, boolean described, int across) {
        double key =
                rows.stream().mapToDouble(row -> nodes.width(key(row))).max().orElseThrow();
        double size = widest(rows.stream().map(this::size));
        double number = widest(Stream.concat(
                Stream.of("0.000"),
                rows.stream().flatMap(row -> row.stage.probabilities().stream()).map(this::number)));
        double where = Canvas.MARGIN + key + 0.7 * em;
        double words = rows.stream().allMatch(row -> row.where.isEmpty()) ? 16 : WHERE;
        double end = Math.max(Canvas.MARGIN + words * em, where + size + 12 * em) + BARS * em;
        double bars = across == 0 ? end : described ? end - BARS * em : where;
        double cell = Math.max((end - bars) / Math.max(2, across), number + 5 * em);
        return new Grid(described, key, where, size, bars, cell, number, Math.max(end, bars + across * cell));
    }

    /** Draws some levels of each stage, under their names and a rule. */
    private void band(String variable, String title, List<String> levels, List<Row> rows, Grid grid) {
        double top = canvas.bottom() == 0 ? Canvas.MARGIN : canvas.bottom() + (grid.described ? 1.1 : 0.5) * em;
        List<List<String>> names = levels.stream()
                .map(level ->
                        canvas.wrap(style.shows(Label.LEVELS) ? Canvas.name(level) : "", em, grid.cell - 0.6 * em))
                .toList();
        List<String> heading = canvas.wrap(
                style.shows(Label.HEADINGS) ? Canvas.name(title) : "",
                1.15 * em,
                grid.bars - grid.size - Canvas.MARGIN - 3 * em);
        int lines = names.stream().mapToInt(List::size).reduce(Math.max(1, heading.size()), Math::max);
        double rule = top + lines * 1.3 * em + 0.2 * em;
        canvas.heading(heading, Canvas.MARGIN, rule, 1.15 * em);
        for (int i = 0; i < levels.size(); i++) {
            canvas.heading(names.get(i), grid.bars + i * grid.cell, rule, em);
        }
        if (grid.described && grid.size > 0) {
            canvas.text("n", grid.bars - GUTTER * em, rule - 0.75 * em, Anchor.END, em, Colours.MUTED, Map.of());
        }
        canvas.line(Canvas.MARGIN, rule, grid.end, rule, Pen.solid(grid.described ? Colours.INK : Colours.LINE, 0.6));
        double y = rule + 0.2 * em;
        for (Row row : rows) {
            y = row(variable, row, levels, grid, y);
        }
    }

    /** Draws one stage from a height down, and returns where it ends. */
    private double row(String variable, Row row, List<String> levels, Grid grid, double top) {
        Diagram.Node key = key(row);
        List<String> where =
                grid.described ? where(row, grid.bars - (GUTTER + 0.7) * em - grid.size - grid.where) : List.of();
        double height = Math.max(nodes.height(key), where.size() * LINE * em) + 0.4 * em;
        double y = top + height / 2;
        Map<String, String> tags = Map.of("stage", row.stage.name());
        nodes.paint(key, Canvas.MARGIN + grid.key / 2, y);
        for (int i = 0; i < where.size(); i++) {
            double middle = y + (i - (where.size() - 1) / 2.0) * LINE * em;
            canvas.text(where.get(i), grid.where, middle, Anchor.START, SMALL * em, Colours.INK, tags);
        }
        if (grid.described) {
            canvas.text(size(row), grid.bars - GUTTER * em, y, Anchor.END, SMALL * em, Colours.MUTED, tags);
        }
        for (int i = 0; i < levels.size(); i++) {
            int rank = row.stage.levels().indexOf(levels.get(i));
            if (rank >= 0) {
                bar(variable, row, rank, grid.bars + i * grid.cell, y, grid.cell - grid.number - 1.5 * em);
            }
        }
        return top + height;
    }

    /** The contexts that fit, each of them whole, since half of one would claim too much. */
    private List<String> where(Row row, double room) {
        List<String> lines = new ArrayList<>();
        boolean whole = row.complete;
        for (String context : row.where) {
            List<String> wrapped = canvas.wrap(context, SMALL * em, room);
            if (lines.size() + wrapped.size() > (row.complete ? MOST_LINES : MOST_LINES - 2)) {
                whole = false;
                break;
            }
            lines.addAll(wrapped);
        }
        if (!whole) {
            lines.add(lines.isEmpty() ? row.size : "(and in more contexts, not shown)");
        }
        return lines;
    }

    private void bar(String variable, Row row, int rank, double x, double y, double length) {
        StageView stage = row.stage;
        Map<String, String> tags = stage.tags(variable, rank);
        double probability = stage.weight(rank);
        double unit = length / scales.getOrDefault(variable, 1.0);
        int fill = stage.role() == StageView.Role.STAGE ? stage.colour(style) : Colours.LINE;
        canvas.figure(new Rectangle2D.Double(x, y - em / 2, length, em), Colours.FAINT, Pen.NONE, tags);
        canvas.figure(
                new Rectangle2D.Double(x, y - em / 2, unit * probability, em),
                fill,
                probability > 0 ? Pen.solid(Colours.forLine(fill), 0.4) : Pen.NONE,
                tags);
        Interval interval = row.intervals.get(stage.levels().get(rank));
        if (interval != null) {
            double low = x + unit * interval.lower();
            double high = x + unit * interval.upper();
            Pen pen = Pen.solid(Colours.INK, 0.7);
            // The whisker runs just under the bar, where a dark colour cannot hide it.
            double level = y + 0.75 * em;
            canvas.figure(new Line2D.Double(low, level, high, level), Colours.NONE, pen, tags);
            for (double end : List.of(low, high)) {
                canvas.figure(new Line2D.Double(end, level - 0.2 * em, end, level + 0.2 * em), Colours.NONE, pen, tags);
            }
        }
        canvas.text(number(probability), x + length + 0.4 * em, y, Anchor.START, SMALL * em, Colours.INK, tags);
    }

    private Diagram.Node key(Row row) {
        return Diagram.Node.plain(0, Diagram.Look.ROUND, row.stage.patch(style, "stage", Map.of()), row.stage.border());
    }

    private String size(Row row) {
        return style.shows(Label.COUNTS) && row.stage.sampleSize() > 0 ? Decimals.count(row.stage.sampleSize()) : "";
    }

    private String number(double probability) {
        return style.shows(Label.PROBABILITIES) ? style.probability(probability) : "";
    }

    private double widest(Stream<String> texts) {
        return texts.mapToDouble(text -> canvas.width(text, SMALL * em)).max().orElse(0);
    }
}
