package dev.floret.io.table.raw;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Notices the columns of a raw file that hold survey weights, which describe the sample and not the people. */
final class UndeclaredWeights {
    // "weight" or "wt" alone is as often that of a body, unless there are sampling units too.
    private static final Pattern NAME = Pattern.compile("(?i)pw|pwt|perwt|hhwt|wt(mec|int|ss).*|.*(wgt|pweight).*"
            + "|(sampl(e|ing)|survey|svy|design|final|person|household|post|ps|ca?se)[ ._]?(weights?|wt)");
    private static final Pattern NAME_OF_UNITS = Pattern.compile("(?i).*psu");
    private static final double NEAR_ONE = 0.1;
    private static final double ROUNDING = 1e-4;

    private UndeclaredWeights() {}

    /** Those with a name that only weights have, those named w... with a mean of about 1, and their multiples. */
    static List<ColumnScan> among(List<ColumnScan> columns) {
        List<ColumnScan> amounts = columns.stream()
                .filter(column -> column.profile.words().isEmpty() && !column.hasGaps)
                .filter(column -> column.profile.histogram().size() > 1
                        && column.profile.histogram().least() >= 0)
                .toList();
        boolean hasDesign = columns.stream()
                .anyMatch(column -> NAME_OF_UNITS.matcher(column.name).matches());
        List<ColumnScan> named = amounts.stream()
                .filter(column -> isNamedSo(column) || (hasDesign && column.name.matches("(?i)weights?|wt")))
                .toList();
        return amounts.stream()
                .filter(column -> named.contains(column)
                        || named.stream().anyMatch(weights -> areProportional(weights.profile, column.profile)))
                .toList();
    }

    private static boolean isNamedSo(ColumnScan column) {
        Histogram numbers = column.profile.histogram();
        return NAME.matcher(column.name).matches()
                || (column.name.matches("(?i)w(?!age|aist|hr).*")
                        && numbers.size() > ColumnProfile.MANY
                        && numbers.greatest() > 2
                        && Arrays.stream(numbers.values)
                                .anyMatch(value -> BigDecimal.valueOf(value).scale() > 4)
                        && Math.abs(column.profile.mean() - 1) < NEAR_ONE);
    }

    private static boolean areProportional(ColumnProfile one, ColumnProfile other) {
        double ratio = other.mean() / one.mean();
        return other.distinct() > ColumnProfile.MANY
                && Math.abs(other.histogram().greatest() / one.histogram().greatest() / ratio - 1) < ROUNDING;
    }
}
