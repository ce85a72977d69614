package dev.floret.io.table.raw;

import dev.floret.data.check.Bins;
import dev.floret.data.check.Spelling;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses where to cut a column of numbers. */
final class CutPoints {
    private static final int FEWEST_RANGES = 3;
    private static final int MOST_RANGES = 18;
    private static final int FEWEST_OBSERVATIONS = 5;
    // A range may hold from an eighth of an equal share of the rows to two shares.
    private static final double LEAST_SHARES = 0.125;
    private static final double MOST_SHARES = 2;
    private static final double THIN_SHARES = 0.5;
    private static final int SHORT_DIGITS = 4;
    private static final int NEIGHBOURS = 5;
    private static final Pattern LIKE_A_CODE = Pattern.compile("-[1-9]|-?(9+[6-9]|77+|88+)(\\.9+)?");

    private final Histogram numbers;
    private final double share;
    private final double least;
    private final double finestStep;
    private final Set<Double> cuts = new TreeSet<>();

    private CutPoints(Histogram numbers, double observations) {
        this.numbers = numbers;
        // The cube root is the rate at which a histogram's bins should grow in number (Scott 1979).
        share = numbers.total() / Math.max(FEWEST_RANGES, Math.min(MOST_RANGES, Math.cbrt(observations)));
        least = Math.max(LEAST_SHARES * share, FEWEST_OBSERVATIONS * numbers.total() / observations);
        finestStep = numbers.isWhole() ? 1 : 0;
    }

    /**
     * Cuts at the multiples of a round step, and again where rows crowd. Equal widths keep a straight-line
     * effect straight across the ranges, and resolve the tails, where quantiles would pool unlike risks. Likely codes for
     * a gap get a range of their own. There is a cut at each threshold.
     */
    static double[] round(Histogram all, double observations, Collection<Double> thresholds) {
        Histogram numbers = withoutCodes(all);
        CutPoints points = new CutPoints(numbers, observations);
        points.cutEvenly();
        if (numbers.size() > 1 && numbers.weight(0) > MOST_SHARES * points.share) {
            // Those with none at all differ in kind from those with a little.
            points.cuts.add(shortestAbove(numbers.values[0], numbers.values[1]));
        }
        List<Double> kept = points.withoutSparseRanges();
        List<Double> wanting =
                thresholds.stream().filter(point -> !kept.contains(point)).toList();
        kept.removeIf(cut -> !thresholds.contains(cut) && crowds(cut, wanting, all, points.share));
        kept.addAll(wanting);
        if (numbers.least() > all.least()) {
            double code = all.values[all.placeOf(numbers.least()) - 1];
            kept.add(code < 0 && numbers.least() >= 0 ? 0 : shortestAbove(code, numbers.least()));
        }
        if (numbers.greatest() < all.greatest()) {
            kept.add(shortestAbove(numbers.greatest(), all.values[all.placeOf(numbers.greatest()) + 1]));
        }
        if (kept.isEmpty()) {
            kept.add(all.values[Math.min(all.size() - 1, Math.max(1, all.reaching(all.total() / 2)))]);
        }
        return kept.stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** Cuts at the quantiles, and just below each threshold. */
    static Bins atQuantiles(Histogram numbers, int bins, Collection<Double> thresholds) {
        double share = numbers.total() / bins;
        // No cut is made at the largest value, since the bin above it would be empty.
        List<Double> starts = IntStream.range(1, bins)
                .map(cut -> numbers.reaching(cut * numbers.total() / bins) + 1)
                .mapToObj(place -> numbers.values[Math.min(numbers.size() - 1, place)])
                .toList();
        List<Double> wanting = thresholds.stream()
                .filter(point -> !dividesLike(point, starts, numbers))
                .toList();
        return Bins.endingAt(Stream.concat(
                        starts.stream()
                                .filter(start -> dividesLike(start, thresholds, numbers)
                                        || !crowds(start, wanting, numbers, share)),
                        wanting.stream())
                .mapToDouble(start -> endBefore(start, numbers))
                .toArray());
    }

    /** Where a range ends if the next has some start: the value below, or the shortest number that divides the rows alike. */
    static double endBefore(double start, Histogram numbers) {
        int place = Math.max(0, numbers.placeOf(start) - 1);
        double value = numbers.values[place];
        return place + 1 == numbers.size()
                        || value == Math.rint(value)
                        || BigDecimal.valueOf(value).precision() <= SHORT_DIGITS
                ? value
                : shortestAbove(Math.nextDown(value), Math.nextDown(numbers.values[place + 1]));
    }

    /** Whether a cut would leave a thin range beside one of some that are to be added. */
    private static boolean crowds(double cut, List<Double> added, Histogram numbers, double share) {
        return added.stream()
                .anyMatch(
                        point -> Math.abs(numbers.weightBelow(point) - numbers.weightBelow(cut)) < THIN_SHARES * share);
    }

    private static boolean dividesLike(double point, Collection<Double> others, Histogram numbers) {
        return others.stream().anyMatch(other -> numbers.placeOf(other) == numbers.placeOf(point));
    }

    /** The numbers less those at either end that look like codes for a gap, such as -99 or 999, and stand apart. */
    static Histogram withoutCodes(Histogram numbers) {
        double[] values = numbers.values;
        int from = 0;
        int to = values.length;
        while (from < to && values[from] < 0 && isLikeCode(values[from])) {
            from++;
        }
        while (from < to && isLikeCode(values[to - 1])) {
            to--;
        }
        if (to - from <= NEIGHBOURS) {
            return numbers;
        }
        boolean low = from > 0 && standsApart(values[from - 1], values[from], values[from + NEIGHBOURS]);
        boolean high = to < values.length && standsApart(values[to], values[to - 1], values[to - 1 - NEIGHBOURS]);
        return numbers.slice(low || (values[from] >= 0 && from == 1) ? from : 0, high ? to : values.length);
    }

    private static boolean isLikeCode(double value) {
        return LIKE_A_CODE.matcher(Spelling.plain(value)).matches();
    }

    private static boolean standsApart(double code, double nearest, double further) {
        return Math.abs(code - nearest) >= Math.abs(nearest - further);
    }

    private void cutEvenly() {
        double low = numbers.values[numbers.reaching(least)];
        double high = numbers.values[numbers.reaching(numbers.total() - least)];
        double width = (high - low) * share / numbers.total();
        if (!(width > 0 && Double.isFinite(width))) {
            return;
        }
        BigDecimal step = roundStep(Math.max(finestStep, width));
        BigDecimal start =
                BigDecimal.valueOf(low).divide(step, 0, RoundingMode.FLOOR).multiply(step);
        IntStream.rangeClosed(1, 2 * MOST_RANGES)
                .mapToDouble(steps ->
                        start.add(step.multiply(BigDecimal.valueOf(steps))).doubleValue())
                .takeWhile(point -> point <= high)
                .forEach(cuts::add);
        int from = 0;
        for (double cut : List.copyOf(cuts)) {
            halve(numbers.slice(from, numbers.placeOf(cut)));
            from = numbers.placeOf(cut);
        }
        halve(numbers.slice(from, numbers.size()));
    }

    /** Cuts a crowded range at the roundest number near its median, which follows a skewed column into its bulk. */
    private void halve(Histogram range) {
        // No cut can part equal values.
        double tied = IntStream.range(0, range.size())
                .mapToDouble(range::weight)
                .max()
                .orElse(0);
        if (range.total() - tied <= MOST_SHARES * share) {
            return;
        }
        int low = Math.min(range.size() - 2, range.reaching(range.total() / 4));
        int high = Math.max(low + 1, range.reaching(3 * range.total() / 4));
        double cut = shortestAbove(range.values[low], range.values[high]);
        cuts.add(cut);
        halve(range.slice(0, range.placeOf(cut)));
        halve(range.slice(range.placeOf(cut), range.size()));
    }

    private List<Double> withoutSparseRanges() {
        List<Double> kept = new ArrayList<>();
        double reached = 0;
        for (double cut : cuts) {
            double below = numbers.weightBelow(cut);
            if (below - reached >= least && numbers.total() - below >= least) {
                kept.add(cut);
                reached = below;
            }
        }
        return kept;
    }

    /** The least of 1, 2 and 5 times a power of ten that is at least four fifths of a width. */
    private static BigDecimal roundStep(double width) {
        int power = (int) Math.floor(Math.log10(width));
        double digit = 0.8 * width / Math.pow(10, power);
        int round = digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10;
        return BigDecimal.valueOf(round, -power);
    }

    /** The roundest number that is over one bound and up to another: a multiple of 10, 5, 1, 0.5 and so on. */
    static double shortestAbove(double low, double high) {
        BigDecimal top = BigDecimal.valueOf(high);
        BigDecimal larger = top.abs().max(BigDecimal.valueOf(low).abs());
        for (int scale = larger.scale() - larger.precision(); ; scale++) {
            for (int digit : new int[] {5, 1}) {
                BigDecimal step = BigDecimal.valueOf(digit, scale);
                double multiple =
                        top.divide(step, 0, RoundingMode.FLOOR).multiply(step).doubleValue();
                if (multiple > low || multiple == high) {
                    return multiple;
                }
            }
        }
    }
}
