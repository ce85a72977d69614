package dev.floret.draw;

import dev.floret.draw.Mark.Anchor;
import dev.floret.draw.Style.Label;
import dev.floret.infer.Interval;
import dev.floret.io.Decimals;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Draws a table for each variable: a row for each stage, with where it applies and a bar for each level. */
final class BarsPainter {
    static final String MORE = "or elsewhere";

    private static final int LEVELS_PER_BAND = 4;
    private static final int MOST_LINES = 4;
    private static final double SMALL = 0.9;

    // In units of the font size.
    private static final double WHERE = 27;
    private static final double BARS = 38;
    private static final double LINE = 1.15;

    private final Style style;
    private final Canvas canvas;
    private final NodePainter nodes;
    private final double em;

    /** A stage, the lines that say where it applies, and its intervals by level. */
    record Row(StageView stage, List<String> where, Map<String, Interval> intervals) {}

    /** Where the parts of a panel's rows stand. */
    private record Grid(double key, double where, double size, double bars, double cell, double number) {}

    BarsPainter(Style style) {
        this.style = style;
        this.canvas = new Canvas(style.typeface());
        this.nodes = new NodePainter(canvas, style);
        this.em = style.fontSize();
    }

    /** The number of rows that a stage with so many levels takes. */
    static int bands(int levels) {
        return (levels + LEVELS_PER_BAND - 1) / LEVELS_PER_BAND;
    }

    Canvas canvas() {
        return canvas;
    }

    void panel(String variable, List<Row> rows) {
        List<String> levels = rows.stream()
                .sorted(Comparator.comparingInt(row -> -row.stage.levels().size()))
                .flatMap(row -> row.stage.levels().stream())
                .distinct()
                .toList();
        int bands = bands(levels.size());
        int across = (levels.size() + bands - 1) / bands;
        Grid grid = grid(rows, across);
        for (int first = 0; first < levels.size(); first += across) {
            List<String> band = levels.subList(first, Math.min(levels.size(), first + across));
            double y = head(first == 0 ? variable : variable + ", continued", band, rows, grid);
            for (Row row : rows) {
                y = row(variable, row, first == 0, band, grid, y);
            }
        }
    }

    private Grid grid(List<Row> rows, int across) {
        double key =
                rows.stream().mapToDouble(row -> nodes.width(key(row))).max().orElseThrow();
        double size = widest(rows.stream().map(this::size));
        double number = widest(
                rows.stream().flatMap(row -> row.stage.probabilities().stream()).map(this::number));
        double where = Canvas.MARGIN + key + 0.7 * em;
        boolean described = rows.stream().anyMatch(row -> !row.where.isEmpty());
        double bars = Math.max(Canvas.MARGIN + (described ? WHERE + 9 : 18) * em, where + size + 12 * em);
        double cell = Math.max(BARS * em / Math.max(2, across), number + 6 * em);
        return new Grid(key, where, size, bars, cell, Math.max(number, canvas.width("0.00000", SMALL * em)));
    }

    /** Draws the names over a band, and returns where its rows start. */
    private double head(String variable, List<String> band, List<Row> rows, Grid grid) {
        double top = canvas.bottom() == 0 ? Canvas.MARGIN : canvas.bottom() + 1.4 * em;
        List<List<String>> names = band.stream()
                .map(level -> canvas.wrap(style.shows(Label.LEVELS) ? Canvas.name(level) : "", em, grid.cell - em))
                .toList();
        List<String> heading = canvas.wrap(
                style.shows(Label.HEADINGS) ? Canvas.name(variable) : "",
                1.15 * em,
                grid.bars - grid.size - Canvas.MARGIN - 2 * em);
        int lines = names.stream().mapToInt(List::size).reduce(Math.max(1, heading.size()), Math::max);
        double rule = top + lines * 1.3 * em + 0.2 * em;
        stack(heading, Canvas.MARGIN, rule, 1.15 * em);
        for (int i = 0; i < band.size(); i++) {
            stack(names.get(i), grid.bars + i * grid.cell, rule, em);
        }
        if (rows.stream().anyMatch(row -> !size(row).isEmpty())) {
            canvas.text("n", grid.bars - em, rule - 0.8 * em, Anchor.END, em, Colours.INK, Map.of());
        }
        double end = grid.bars + Math.max(BARS * em, band.size() * grid.cell);
        canvas.line(Canvas.MARGIN, rule, end, rule, Pen.solid(Colours.INK, 0.6));
        return rule + 0.2 * em;
    }

    private void stack(List<String> lines, double x, double rule, double size) {
        for (int i = 0; i < lines.size(); i++) {
            canvas.text(lines.get(i), x, rule - (0.8 + 1.3 * (lines.size() - 1 - i)) * em, size, Colours.INK);
        }
    }

    /** Draws one stage from a height down, and returns where it ends. */
    private double row(String variable, Row row, boolean described, List<String> band, Grid grid, double top) {
        Diagram.Node key = key(row);
        List<String> where = described ? where(row, grid.bars - 2 * em - grid.size - grid.where) : List.of();
        double height = Math.max(nodes.height(key), where.size() * LINE * em) + 0.5 * em;
        double y = top + height / 2;
        Map<String, String> tags = Map.of("stage", row.stage.name());
        nodes.paint(key, Canvas.MARGIN + grid.key / 2, y, nodes.width(key), nodes.height(key));
        for (int i = 0; i < where.size(); i++) {
            double middle = y + (i - (where.size() - 1) / 2.0) * LINE * em;
            canvas.text(where.get(i), grid.where, middle, Anchor.START, SMALL * em, Colours.INK, tags);
        }
        canvas.text(size(row), grid.bars - em, y, Anchor.END, SMALL * em, Colours.MUTED, tags);
        for (int i = 0; i < band.size(); i++) {
            int rank = row.stage.levels().indexOf(band.get(i));
            if (rank >= 0) {
                bar(variable, row, rank, grid.bars + i * grid.cell, y, grid.cell - grid.number - 1.4 * em);
            }
        }
        return top + height;
    }

    /** The contexts that fit, each of them whole, since half of one would claim too much. */
    private List<String> where(Row row, double room) {
        List<String> lines = new ArrayList<>();
        for (String context : row.where) {
            List<String> wrapped = canvas.wrap(context, SMALL * em, room);
            if (lines.size() + wrapped.size() > MOST_LINES) {
                lines.add(lines.isEmpty() ? "(too long to describe here)" : MORE);
                break;
            }
            lines.addAll(wrapped);
        }
        return lines;
    }

    private void bar(String variable, Row row, int rank, double x, double y, double length) {
        StageView stage = row.stage;
        Map<String, String> tags = stage.tags(variable, rank);
        double probability = stage.weight(rank);
        int fill = stage.role() == StageView.Role.STAGE ? style.colour(stage) : Colours.LINE;
        canvas.figure(new Rectangle2D.Double(x, y - em / 2, length, em), Colours.FAINT, Pen.NONE, tags);
        canvas.figure(
                new Rectangle2D.Double(x, y - em / 2, length * probability, em),
                fill,
                probability > 0 ? Pen.solid(Colours.forLine(fill), 0.4) : Pen.NONE,
                tags);
        Interval interval = row.intervals.get(stage.levels().get(rank));
        if (interval != null) {
            double low = x + length * interval.lower();
            double high = x + length * interval.upper();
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
