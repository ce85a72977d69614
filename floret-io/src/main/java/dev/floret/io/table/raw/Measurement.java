package dev.floret.io.table.raw;

import dev.floret.data.check.Bins;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.support.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** A column of numbers whose cut points are the reader's to choose. */
public final class Measurement {
    private static final int MOST_FINE_RANGES = 5_000;
    private static final int MOST_DIGITS = 15;

    final String name;
    final Histogram numbers;
    private final double observations;
    private final int bins;
    // Where the question needs round ranges to start, and where to end.
    private final List<Double> starts;
    private final List<Double> ends;

    /**
     * @param bins the number that the user asked for, if it is over {@link ReadOptions#ROUND_CUTS}
     * @param question the conditions that the table is read for
     */
    Measurement(String name, Histogram numbers, double observations, int bins, List<String> question) {
        this.name = name;
        this.numbers = numbers;
        this.observations = observations;
        this.bins = bins;
        starts = bounds(question, ">=|<");
        ends = bounds(question, "<=|>");
    }

    /** Ranges of which none holds numbers from both below a threshold and at or above it. */
    Bins ranges(Collection<Double> thresholds) {
        if (bins > ReadOptions.ROUND_CUTS) {
            return CutPoints.atQuantiles(numbers, bins, thresholds);
        }
        // Ranges hold either their starts or their ends, so a question can have its way with only one kind of bound.
        if (ends.isEmpty() || !starts.isEmpty()) {
            return Bins.startingAt(round(starts, thresholds));
        }
        List<Double> justAbove = ends.stream().map(Math::nextUp).toList();
        return Bins.endingAt(Arrays.stream(round(justAbove, thresholds))
                .map(start -> justAbove.contains(start) ? Math.nextDown(start) : CutPoints.endBefore(start, numbers))
                .toArray());
    }

    /** Where the finest ranges start: at each value, rounded down to as many digits as leave few enough of them. */
    double[] fineStarts() {
        double[] fine = roundedDown(1);
        for (int digits = 2; digits <= MOST_DIGITS && fine.length < numbers.size(); digits++) {
            double[] finer = roundedDown(digits);
            if (finer.length > MOST_FINE_RANGES) {
                break;
            }
            fine = finer;
        }
        return fine;
    }

    private double[] round(List<Double> bounds, Collection<Double> thresholds) {
        return CutPoints.round(numbers, observations, Lists.union(bounds, List.copyOf(thresholds)));
    }

    private List<Double> bounds(List<String> question, String signs) {
        Pattern bound = Pattern.compile("(?i)(?:^|,| or | and )\\s*" + Pattern.quote(name) + "\\s*(?:" + signs
                + ")\\s*(-?\\d{1,15}(?:\\.\\d+)?)");
        // Adding 0 turns -0 into 0.
        return question.stream()
                .flatMap(text -> bound.matcher(text).results())
                .map(found -> Double.parseDouble(found.group(1)) + 0.0)
                .toList();
    }

    private double[] roundedDown(int digits) {
        MathContext rounding = new MathContext(digits, RoundingMode.FLOOR);
        return Arrays.stream(numbers.values)
                .map(value -> BigDecimal.valueOf(value).round(rounding).doubleValue())
                .distinct()
                .toArray();
    }
}
