package dev.floret.io.result;

import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.io.Decimals;
import dev.floret.io.frame.Column;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.JsonText;
import dev.floret.io.table.row.CsvCells;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table with a row for each of some values, built a column at a time. People see its cells rounded, and a data frame
 * holds them in full. {@link #shownAs}, {@link #right}, {@link #grouped} and {@link #named} change the latest column.
 *
 * <pre>{@code
 * ResultTable.of("arcs", arcs).text("variable", Arc::child).grouped().text("parent", Arc::parent)
 * }</pre>
 */
public final class ResultTable<T> {
    private static final int CHARACTERS_PER_WRITE = 1 << 14;

    private final class Field {
        final String header;
        final BiFunction<String, List<T>, Column> values;
        final Function<T, String> csv;
        String name;
        Function<T, List<String>> shown;
        boolean right;

        @Nullable
        Function<T, ?> group;

        Field(
                String header,
                Function<T, List<String>> shown,
                Function<T, String> csv,
                BiFunction<String, List<T>, Column> values) {
            this.header = header;
            this.name = header;
            this.shown = shown;
            this.csv = csv;
            this.values = values;
        }
    }

    private final String name;
    private final Iterable<T> rows;
    private final List<Field> fields = new ArrayList<>();

    private ResultTable(String name, Iterable<T> rows) {
        this.name = name;
        this.rows = rows;
    }

    /** A table with no columns yet. The name is that of its data frame. */
    public static <T> ResultTable<T> of(String name, Iterable<T> rows) {
        return new ResultTable<>(name, rows);
    }

    public ResultTable<T> text(String header, Function<T, String> text) {
        return lines(header, row -> List.of(text.apply(row)));
    }

    /** Text of several lines to a cell, which programs get joined with spaces. */
    public ResultTable<T> lines(String header, Function<T, List<String>> lines) {
        Function<T, String> joined = lines.andThen(cell -> cell.size() == 1 ? cell.get(0) : String.join(" ", cell));
        return add(header, lines, joined.andThen(CsvCells::cell), (name, all) -> {
            Map<String, Integer> places = new LinkedHashMap<>();
            int[] codes = all.stream()
                    .map(joined)
                    .mapToInt(text -> places.computeIfAbsent(text, unseen -> places.size()))
                    .toArray();
            return Column.text(name, places.keySet().toArray(String[]::new), codes);
        });
    }

    /** Labels whose order means something. */
    public ResultTable<T> factor(String header, List<String> levels, Function<T, String> label) {
        Map<String, Integer> places = Names.places(levels);
        return coded(header, levels, row -> Objects.requireNonNull(places.get(label.apply(row))));
    }

    /** As {@link #factor}, from each row's place in the levels. A negative one leaves the cell blank. */
    public ResultTable<T> coded(String header, List<String> levels, ToIntFunction<T> code) {
        return coded(header, levels, false, code);
    }

    /** The same for a variable's outcomes, which a data frame keeps as a scale if it is ordinal. */
    public ResultTable<T> coded(String header, Variable variable, ToIntFunction<T> outcome) {
        return coded(header, variable.labels(), variable.ordinal(), outcome);
    }

    private ResultTable<T> coded(String header, List<String> levels, boolean ordered, ToIntFunction<T> code) {
        String[] cells = levels.stream().map(CsvCells::cell).toArray(String[]::new);
        return add(
                header,
                row -> List.of(code.applyAsInt(row) < 0 ? "" : levels.get(code.applyAsInt(row))),
                row -> code.applyAsInt(row) < 0 ? "" : cells[code.applyAsInt(row)],
                (name, all) -> {
                    String[] labels = levels.toArray(String[]::new);
                    int[] codes = all.stream().mapToInt(code).toArray();
                    return ordered ? Column.ordered(name, labels, codes) : Column.factor(name, labels, codes);
                });
    }

    /** Numbers, shown with every digit. */
    public ResultTable<T> number(String header, ToDoubleFunction<T> value) {
        return number(header, value, JsonText::of);
    }

    /** Numbers, shown in some format. NaN stands for none: it is shown as "-", and is blank in CSV. */
    public ResultTable<T> number(String header, ToDoubleFunction<T> value, DoubleFunction<String> format) {
        return add(
                header,
                row -> List.of(spell(value.applyAsDouble(row), format, "-")),
                row -> spell(value.applyAsDouble(row), JsonText::of, ""),
                (name, all) ->
                        Column.numbers(name, all.stream().mapToDouble(value).toArray()));
    }

    /** Numbers to so many decimals, aligned right. */
    public ResultTable<T> fixed(String header, ToDoubleFunction<T> value, int decimals) {
        return number(header, value, number -> Decimals.fixed(number, decimals)).right();
    }

    /** Probabilities to so many significant digits. */
    public ResultTable<T> probability(String header, ToDoubleFunction<T> value, int digits) {
        return number(header, value, number -> Decimals.probability(number, digits));
    }

    /** Counts with thousands marked, aligned right. */
    public ResultTable<T> count(String header, ToDoubleFunction<T> value) {
        return number(header, value, Decimals::count).right();
    }

    /** Shows people this text in place of the value. */
    public ResultTable<T> shownAs(Function<T, String> text) {
        latest().shown = row -> List.of(text.apply(row));
        return this;
    }

    public ResultTable<T> right() {
        latest().right = true;
        return this;
    }

    /** Shows a cell only where it differs from the one above. */
    public ResultTable<T> grouped() {
        return groupedBy(latest().shown);
    }

    /** Shows a cell only where a row's key differs from that of the row above. */
    public ResultTable<T> groupedBy(Function<T, ?> key) {
        latest().group = key;
        return this;
    }

    /** Gives the column another name than its header in a data frame. */
    public ResultTable<T> named(String columnName) {
        latest().name = columnName;
        return this;
    }

    public String name() {
        return name;
    }

    /**
     * Writes the rows as they come, with every digit and no cell that a spreadsheet would run. If making a row fails,
     * the output ends at a whole line, or is empty if that row is the first.
     */
    public void writeCsv(Writer target) throws IOException {
        Iterator<T> rest = rows.iterator();
        boolean more = rest.hasNext();
        StringBuilder lines = new StringBuilder(
                CsvCells.line(fields.stream().map(field -> field.name).toList()));
        try {
            for (; more; more = rest.hasNext()) {
                T row = rest.next();
                for (int column = 0; column < fields.size(); column++) {
                    lines.append(fields.get(column).csv.apply(row)).append(column + 1 < fields.size() ? ',' : '\n');
                }
                if (lines.length() > CHARACTERS_PER_WRITE) {
                    target.append(lines);
                    lines.setLength(0);
                }
            }
        } finally {
            target.append(lines).flush();
        }
    }

    public DataFrame frame() {
        List<T> all = new ArrayList<>();
        rows.forEach(all::add);
        return new DataFrame(fields.stream()
                .map(field -> field.values.apply(field.name, all))
                .toList());
    }

    List<String> headers() {
        return fields.stream().map(field -> field.header).toList();
    }

    boolean isRightAligned(int column) {
        return fields.get(column).right;
    }

    /** Gives each row as its cells, and each cell as its lines. */
    void forEachShownRow(Consumer<List<List<String>>> action) {
        T above = null;
        for (T row : rows) {
            List<List<String>> cells = new ArrayList<>();
            for (Field field : fields) {
                boolean repeats = above != null
                        && field.group != null
                        && field.group.apply(row).equals(field.group.apply(above));
                cells.add(repeats ? List.of() : field.shown.apply(row));
            }
            action.accept(cells);
            above = row;
        }
    }

    private ResultTable<T> add(
            String header,
            Function<T, List<String>> shown,
            Function<T, String> csv,
            BiFunction<String, List<T>, Column> values) {
        fields.add(new Field(header, shown, csv, values));
        return this;
    }

    private Field latest() {
        return fields.get(fields.size() - 1);
    }

    private static String spell(double number, DoubleFunction<String> format, String none) {
        return Double.isNaN(number) ? none : format.apply(number);
    }
}
