package dev.floret.io.table.layout;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.row.Numbers;
import dev.floret.io.table.row.RawRow;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Notices a table of counts whose column of them has some other name: whole numbers beside combinations that never repeat. */
public final class UndeclaredCounts {
    /** What other programs call that column. The last two are from pandas. */
    public static final Pattern NAME =
            Pattern.compile("(?i)_?(n|nn|counts?|freq|frequency|cases|number|total|size|0)_?");

    private static final Pattern WHOLE = Pattern.compile("\\d{1,15}(\\.0)?");
    private static final int FEWEST_ROWS = 4;
    private static final int MANY_COUNTS = 20;

    private UndeclaredCounts() {}

    /**
     * Refuses the table if the column is the last, and either its name agrees or it has many values beside every combination
     * of the others. Otherwise gives a warning if the layout is plain enough.
     */
    public static Optional<Note> check(Header header, ColumnRoles roles, ReadOptions options, Location location) {
        List<RawRow> rows = header.sample();
        int last = header.lastNamed();
        int counts = IntStream.rangeClosed(header.firstNamed(), last)
                .filter(cell -> NAME.matcher(header.names().get(cell)).matches())
                .filter(cell -> areWhole(rows, cell))
                .max()
                .orElse(last);
        // Numbers that follow the counts, such as percentages, are usually worked out from them.
        int[] others = IntStream.rangeClosed(header.firstNamed(), last)
                .filter(cell ->
                        cell < counts || !rows.stream().allMatch(row -> Numbers.looksNumeric(row.uncheckedText(cell))))
                .filter(cell -> cell != counts)
                .toArray();
        if (!options.findsCountColumn
                || roles.countCell() != ColumnRoles.NONE
                || roles.isSpokenFor(counts)
                || others.length == 0
                || rows.size() < 2
                || !areWhole(rows, counts)
                || rows.stream().allMatch(row -> Numbers.count(row, counts) <= 2)
                || distinct(rows, others) < rows.size()) {
            return Optional.empty();
        }
        long[] levels =
                IntStream.of(others).mapToLong(cell -> distinct(rows, cell)).toArray();
        double combinations = 1;
        for (long count : levels) {
            if (count == rows.size() && (levels.length > 1 || count >= Header.SAMPLE_ROWS / 10)) {
                // An ID is what keeps the rows from repeating.
                return Optional.empty();
            }
            combinations *= count;
        }
        boolean crossed = 2 * rows.size() > combinations;
        String name = header.names().get(counts);
        Note doubt = location.say(
                Names.quote(name)
                        + " may count the observations, since no two rows agree in the other columns; if so, add ",
                Option.COUNT.set(name),
                ", and if it is a variable, add ",
                Option.COUNT.set("none"));
        if (NAME.matcher(name).matches() && (crossed || isSorted(rows, others[0], levels[0], counts))) {
            if (counts == last) {
                throw new FloretException(doubt);
            }
            return Optional.of(doubt);
        }
        long values = distinct(rows, counts);
        if (rows.size() == combinations && levels.length > 1 && values > MANY_COUNTS) {
            throw new FloretException(doubt);
        }
        return Optional.of(doubt)
                .filter(note -> crossed
                        && rows.size() >= FEWEST_ROWS
                        && values > Math.min(rows.size() / 2, MANY_COUNTS)
                        && levels.length > 1);
    }

    private static boolean areWhole(List<RawRow> rows, int cell) {
        return rows.stream()
                .allMatch(row -> WHOLE.matcher(row.uncheckedText(cell)).matches());
    }

    /** Whether the rows are grouped by the first column, or run from the largest count down. */
    private static boolean isSorted(List<RawRow> rows, int first, long levels, int counts) {
        long changes = IntStream.range(1, rows.size())
                .filter(row -> !rows.get(row).matches(first, rows.get(row - 1), first))
                .count();
        return changes < levels
                || IntStream.range(1, rows.size())
                        .allMatch(row ->
                                Numbers.count(rows.get(row), counts) <= Numbers.count(rows.get(row - 1), counts));
    }

    private static long distinct(List<RawRow> rows, int... cells) {
        return rows.stream()
                .map(row -> IntStream.of(cells).mapToObj(row::uncheckedText).toList())
                .distinct()
                .count();
    }
}
