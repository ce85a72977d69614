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

/** A column of numbers whose cut points are the reader's to choose. */
public final class Measurement {
    private static final int MOST_FINE_RANGES = 5_000;
    private static final int MOST_DIGITS = 15;

    final String name;
    final Histogram numbers;
    private final double observations;
    private final int bins;
    private final List<Double> bounds;

    /**
     * @param bins the number that the user asked for, if it is over {@link ReadOptions#ROUND_CUTS}
     * @param bounds where a question needs round ranges to start
     */
    Measurement(String name, Histogram numbers, double observations, int bins, List<Double> bounds) {
        this.bounds = bounds;
        this.name = name;
        this.numbers = numbers;
        this.observations = observations;
        this.bins = bins;
    }

    /** Ranges of which none holds numbers from both below a threshold and at or above it. */
    Bins ranges(Collection<Double> thresholds) {
        return bins > ReadOptions.ROUND_CUTS
                ? CutPoints.atQuantiles(numbers, bins, thresholds)
                : CutPoints.round(numbers, observations, Lists.union(bounds, List.copyOf(thresholds)));
    }

    /** Where the finest ranges start: at each value, rounded down to as many digits as leave few enough of them. */
    double[] fineStarts() {
        double[] starts = roundedDown(1);
        for (int digits = 2; digits <= MOST_DIGITS && starts.length < numbers.size(); digits++) {
            double[] finer = roundedDown(digits);
            if (finer.length > MOST_FINE_RANGES) {
                break;
            }
            starts = finer;
        }
        return starts;
    }

    private double[] roundedDown(int digits) {
        MathContext rounding = new MathContext(digits, RoundingMode.FLOOR);
        return Arrays.stream(numbers.values)
                .map(value -> BigDecimal.valueOf(value).round(rounding).doubleValue())
                .distinct()
                .toArray();
    }
}
