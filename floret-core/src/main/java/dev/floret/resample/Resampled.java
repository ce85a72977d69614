package dev.floret.resample;

import dev.floret.infer.Interval;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;

/** A figure from the model of all the data, and from the model of each replicate. It is NaN where undefined. */
public final class Resampled {
    // Keeps rounding from moving a rank that is a whole number.
    private static final double SLACK = 1e-9;

    private final double estimate;
    private final double[] values;
    private final double[] unshrunk;

    Resampled(double estimate, double[] values, double[] unshrunk) {
        this.estimate = estimate;
        this.values = values;
        this.unshrunk = unshrunk;
    }

    public double estimate() {
        return estimate;
    }

    public DoubleStream values() {
        return Arrays.stream(values);
    }

    /** The number of replicates in which the figure is undefined, as when the evidence was not drawn. */
    public long undefined() {
        return values().filter(Double::isNaN).count();
    }

    /**
     * The percentile interval over the n replicates in which the figure is defined, if there are any. Each
     * bound has the rank (n + 1)(1 - level) / 2 from its end, rounded outward, and the interval is
     * stretched if need be to hold the estimate.
     *
     * <p>Shrinkage pulls every replicate of a small group the same way, so where the learner shrinks, the
     * interval also spans that of the replicates' plain proportions.
     */
    public Optional<Interval> interval(double level) {
        double tail = (1 - Interval.requireLevel(level)) / 2;
        double[] bounds = DoubleStream.concat(bounds(values, tail), bounds(unshrunk, tail))
                .sorted()
                .toArray();
        return bounds.length == 0 || Double.isNaN(estimate)
                ? Optional.empty()
                : Optional.of(new Interval(bounds[0], bounds[bounds.length - 1]).including(estimate));
    }

    /** The difference from another figure of the same run, replicate by replicate: of two risks, the risk difference. */
    public Resampled minus(Resampled other) {
        return combine(other, (a, b) -> a - b);
    }

    /** The ratio to another figure of the same run. It is infinite where only the other is 0. */
    public Resampled over(Resampled other) {
        return combine(other, (a, b) -> a / b);
    }

    private Resampled combine(Resampled other, DoubleBinaryOperator operator) {
        if (other.values.length != values.length) {
            throw new IllegalArgumentException("the two figures come from different runs");
        }
        return new Resampled(
                operator.applyAsDouble(estimate, other.estimate),
                combine(values, other.values, operator),
                combine(unshrunk, other.unshrunk, operator));
    }

    private static double[] combine(double[] first, double[] second, DoubleBinaryOperator operator) {
        double[] combined = new double[first.length];
        Arrays.setAll(combined, i -> operator.applyAsDouble(first[i], second[i]));
        return combined;
    }

    private static DoubleStream bounds(double[] values, double tail) {
        double[] sorted = Arrays.stream(values)
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
        int outside = Math.max(0, (int) ((sorted.length + 1) * tail + SLACK) - 1);
        return sorted.length == 0
                ? DoubleStream.empty()
                : DoubleStream.of(sorted[outside], sorted[sorted.length - 1 - outside]);
    }
}
