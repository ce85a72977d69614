package dev.floret.io.table.layout;

import dev.floret.data.check.Names;
import dev.floret.io.table.row.Location;
import dev.floret.remedy.Option;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a header's cells by the names that users give them. */
final class ColumnNames {
    private final Header header;
    private final Location location;
    private final List<String> names;
    private final Map<String, Integer> firstCell;

    ColumnNames(Header header, Location location) {
        this.header = header;
        this.location = location;
        names = header.names();
        firstCell = Names.places(names);
    }

    String get(int cell) {
        return names.get(cell);
    }

    List<Integer> namedCells() {
        return IntStream.range(0, names.size())
                .filter(cell -> !names.get(cell).isEmpty())
                .boxed()
                .toList();
    }

    boolean isUnique(int cell) {
        return firstCell.size() == names.size() || names.indexOf(get(cell)) == names.lastIndexOf(get(cell));
    }

    /** Refuses a name that no column has. */
    int cellOf(String name) {
        String normal = Normalizer.normalize(name, Normalizer.Form.NFC);
        Integer exact = firstCell.get(normal);
        if (exact != null && !normal.isEmpty()) {
            return exact;
        }
        List<String> choices =
                names.stream().filter(choice -> !choice.isEmpty()).distinct().toList();
        return names.indexOf(choices.get(location.indexOf(normal, choices, "column")));
    }

    int cellIfAny(@Nullable String name) {
        return name == null ? ColumnRoles.NONE : cellOf(name);
    }

    /** Passes over the names that no column has. */
    Set<Integer> cellsAmong(List<String> wanted) {
        return Arrays.stream(Names.match(wanted, names))
                .filter(cell -> cell >= 0)
                .boxed()
                .collect(Collectors.toSet());
    }

    /**
     * Refuses cells that cannot be told apart by name, and what may be two tables.
     *
     * @param chosen whether the user named the columns
     */
    void requireOneTable(int[] cells, boolean chosen) {
        Set<Integer> seen = new HashSet<>();
        for (int cell : cells) {
            String name = names.get(cell);
            if (!seen.add(cell)) {
                throw location.error("the column " + Names.quote(name) + " is asked for twice");
            }
            if (!isUnique(cell)) {
                throw location.onLine(header.line())
                        .error("columns " + (cell + 1) + " and " + (names.lastIndexOf(name) + 1) + " are both named "
                                + Names.quote(name) + "; the file needs one header row of distinct names");
            }
        }
        for (int cell = header.firstNamed(); cell < header.lastNamed() && !chosen; cell++) {
            if (header.isAmongRows() && isSpacer(cell)) {
                throw location.onLine(header.line())
                        .error(
                                "column " + (cell + 1) + " is empty, so there may be two tables side by side;"
                                        + " delete it, or name the columns to read with ",
                                Option.ORDER);
            }
        }
    }

    private boolean isSpacer(int cell) {
        return names.get(cell).isEmpty() && header.sample().stream().allMatch(row -> row.isBlank(cell));
    }
}
