package dev.floret.panel;

import dev.floret.infer.Interval;
import java.util.Arrays;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * Makes intervals from arrays that hold a number, and then rounds of the same without each group of people (Kott 2001).
 * Each round moves another part of the model by the same people, so the variance is that of the round where it is greatest.
 */
record Jackknife(int groups, double level) {

    /**
     * Wilson's interval, for the sample size at which a proportion would have the variance.
     *
     * @param rows how many observations the probability is a share of, which bounds that size
     */
    Estimate probability(double[] values, double rows) {
        double share = Math.max(0, Math.min(1, values[0]));
        if (groups < 2) {
            return new Estimate(share, 0, 1);
        }
        double variance = variance(values);
        double spread = share * (1 - share);
        double size = spread > 0 && variance > 0 ? Math.min(rows, spread / variance) : rows;
        Interval interval =
                Interval.wilson(share, size, Math.pow(quantile(), 2)).including(share);
        // Less than one observation's share may be nothing but smoothing, which no group of people accounts for.
        return new Estimate(
                share, share * rows < 1 ? 0 : interval.lower(), (1 - share) * rows < 1 ? 1 : interval.upper());
    }

    /** Student's interval, for a number from 0 to some bound. */
    Estimate mean(double[] values, double leastVariance, double most) {
        double margin = groups < 2 ? most : quantile() * Math.sqrt(Math.max(leastVariance, variance(values)));
        return new Estimate(values[0], Math.max(0, values[0] - margin), Math.min(most, values[0] + margin));
    }

    private double quantile() {
        return TDistribution.of(groups - 1).inverseSurvivalProbability((1 - level) / 2);
    }

    private double variance(double[] values) {
        double most = 0;
        for (int first = 1; first < values.length; first += groups) {
            double squares = Arrays.stream(values, first, first + groups)
                    .map(value -> Math.pow(value - values[0], 2))
                    .sum();
            most = Math.max(most, squares);
        }
        return most * (groups - 1) / groups;
    }
}
