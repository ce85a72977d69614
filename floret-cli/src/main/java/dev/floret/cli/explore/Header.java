package dev.floret.cli.explore;

import dev.floret.cli.options.DataOptions;
import dev.floret.io.table.TableRows;
import dev.floret.io.table.row.Numbers;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A table's columns as they stand in its file.
 *
 * @param values by column, the different ones in its first rows
 */
record Header(Map<String, List<String>> values) {
    static final Header NONE = new Header(Map.of());

    /** The options without which not even the columns can be found. */
    static final List<String> FORMAT = List.of("--sheet", "--delimiter", "--encoding");

    private static final int ROWS = 2_000;
    private static final int MOST_VALUES = 30;

    static Header of(DataFile file, Arguments arguments, Parser parser) {
        DataOptions format = parser.filled(new DataOptions(), arguments.only(FORMAT));
        try (TableRows rows =
                format.reader(parser.terminal()).withoutCountColumn().open(file.path())) {
            List<Set<String>> seen = Stream.<Set<String>>generate(LinkedHashSet::new)
                    .limit(rows.columns().size())
                    .toList();
            for (int row = 0; row < ROWS && rows.nextEvenIfEmpty(); row++) {
                for (int column = 0; column < seen.size(); column++) {
                    if (seen.get(column).size() < MOST_VALUES && !rows.isMissing(column)) {
                        seen.get(column).add(rows.value(column));
                    }
                }
            }
            Map<String, List<String>> values = new LinkedHashMap<>();
            for (int column = 0; column < seen.size(); column++) {
                values.put(rows.columns().get(column), List.copyOf(seen.get(column)));
            }
            return new Header(values);
        }
    }

    List<String> names() {
        return List.copyOf(values.keySet());
    }

    List<String> valuesOf(String column) {
        return values.getOrDefault(column, List.of());
    }

    /** Whether a column may have enough numbers to be cut. */
    boolean hasNumbers(String column) {
        return valuesOf(column).isEmpty()
                || valuesOf(column).stream().filter(Numbers::looksNumeric).count() > 2;
    }
}
