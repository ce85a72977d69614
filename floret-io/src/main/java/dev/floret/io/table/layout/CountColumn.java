package dev.floret.io.table.layout;

import dev.floret.data.check.Names;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.row.Numbers;
import dev.floret.remedy.Option;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Recognises a table's column of counts by its name, and the columns that were worked out from it. */
public final class CountColumn {
    private static final Set<String> NAMES = Set.of("freq", "count");
    private static final Pattern NAME_OF_DERIVED =
            Pattern.compile("(?is).*(%|percent|proportion).*|(.*[^\\p{L}])?(perc|pct|prop|share)([^\\p{L}].*)?"
                    + "|(cum(ul|ulative)?|rel(ative)?|row|col)[ ._]*(freq(uency)?|count|n|perc|pct|prop)");

    private CountColumn() {}

    public static boolean isName(String name) {
        return NAMES.contains(name.toLowerCase(Locale.ROOT));
    }

    /** The one among some cells that holds counts, or {@link ColumnRoles#NONE}. */
    static int find(
            Header header, Location location, ReadOptions options, List<Integer> cells, IntPredicate isVariable) {
        if (!options.findsCountColumn || cells.size() < 2) {
            return ColumnRoles.NONE;
        }
        List<String> names = header.names();
        List<Integer> found = cells.stream()
                .filter(cell -> isName(names.get(cell)) && !isVariable.test(cell))
                .filter(cell -> isMostlyNumeric(header, cell, options))
                .toList();
        if (found.size() > 1) {
            throw location.onLine(header.line())
                    .error(
                            "any of "
                                    + Names.list(found.stream().map(names::get).toList())
                                    + " could hold the counts; choose one with ",
                            Option.COUNT);
        }
        return found.isEmpty() ? ColumnRoles.NONE : found.get(0);
    }

    /** Whether a column follows the counts, and is named as their percentages or running totals are. */
    static boolean isDerived(Header header, int cell, int countCell) {
        return countCell != ColumnRoles.NONE
                && cell > countCell
                && NAME_OF_DERIVED.matcher(header.names().get(cell)).matches()
                && header.sample().stream()
                        .allMatch(row -> row.uncheckedText(cell).matches("[\\d.,eE% -]*|NA|NaN"));
    }

    /** One mistyped count must be reported, and must not quietly turn the counts into a variable. */
    private static boolean isMostlyNumeric(Header header, int cell, ReadOptions options) {
        List<String> values = header.sample().stream()
                .map(row -> row.text(cell))
                .filter(value -> !options.isMissing(value))
                .toList();
        long numbers = values.stream().filter(Numbers::looksNumeric).count();
        return numbers > 0 && 2 * numbers >= values.size();
    }
}
