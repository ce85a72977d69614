package dev.floret.data;

import dev.floret.data.check.Names;
import dev.floret.support.Lists;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What is done to a table's values and rows before anything is counted. It is part of a {@link Reading}. Cut points are
 * not here, since a variable's levels spell them out.
 *
 * @param missing by column, the codes that mean "not recorded" there
 * @param recodes by column, the new value of each old one
 * @param where the conditions that a row must meet, all of them
 * @param decimalMark "." or "," if the other separates thousands, or else empty
 */
public record Cleaning(
        Map<String, List<String>> missing,
        Map<String, Map<String, String>> recodes,
        List<Filter> where,
        String decimalMark) {
    public static final Cleaning NONE = new Cleaning(Map.of(), Map.of(), List.of(), "");

    /**
     * A condition on one column.
     *
     * @param relation = or != with any values, or an inequality with one number
     */
    public record Filter(String column, String relation, List<String> values) {
        public Filter {
            values = List.copyOf(values);
            if (!relation.matches("!?=|[<>]=?") || values.isEmpty()) {
                throw new FloretException("a condition needs one of =, !=, <, <=, > and >=, and a value");
            }
        }

        @Override
        public String toString() {
            return column + relation + String.join("|", values);
        }
    }

    public Cleaning {
        missing = Collections.unmodifiableMap(new LinkedHashMap<>(missing));
        recodes = Collections.unmodifiableMap(new LinkedHashMap<>(recodes));
        where = List.copyOf(where);
    }

    public Cleaning withMissing(String column, List<String> codes) {
        Map<String, List<String>> all = new LinkedHashMap<>(missing);
        all.put(column, Lists.union(all.getOrDefault(column, List.of()), codes));
        return new Cleaning(all, recodes, where, decimalMark);
    }

    /** Adds a recode, or throws an {@link IllegalArgumentException} if the old value has another new one. */
    public Cleaning withRecode(String column, String old, String value) {
        Map<String, Map<String, String>> all = new LinkedHashMap<>(recodes);
        Map<String, String> ofColumn = new LinkedHashMap<>(all.getOrDefault(column, Map.of()));
        String earlier = ofColumn.putIfAbsent(old, value);
        if (earlier != null && !earlier.equals(value)) {
            throw new IllegalArgumentException(Names.quote(old) + " in " + Names.quote(column) + " is recoded as both "
                    + Names.quote(earlier) + " and " + Names.quote(value));
        }
        all.put(column, Collections.unmodifiableMap(ofColumn));
        return new Cleaning(missing, all, where, decimalMark);
    }

    public Cleaning withFilter(Filter filter) {
        return new Cleaning(missing, recodes, Lists.union(where, List.of(filter)), decimalMark);
    }

    public Cleaning withDecimalMark(String mark) {
        return new Cleaning(missing, recodes, where, mark);
    }

    /** This on top of a model's own. Codes add up, and a column's recodes or conditions replace the model's. */
    public Cleaning over(Cleaning recorded) {
        Map<String, Map<String, String>> allRecodes = new LinkedHashMap<>(recorded.recodes);
        allRecodes.putAll(recodes);
        List<String> filtered = where.stream().map(Filter::column).toList();
        List<Filter> inherited = recorded.where.stream()
                .filter(filter -> Names.find(filter.column, filtered) < 0)
                .toList();
        Cleaning both = new Cleaning(
                recorded.missing,
                allRecodes,
                Lists.union(inherited, where),
                decimalMark.isEmpty() ? recorded.decimalMark : decimalMark);
        for (Map.Entry<String, List<String>> codes : missing.entrySet()) {
            both = both.withMissing(codes.getKey(), codes.getValue());
        }
        return both;
    }
}
