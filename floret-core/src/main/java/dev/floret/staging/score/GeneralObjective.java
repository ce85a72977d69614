package dev.floret.staging.score;

import dev.floret.data.FloretException;
import dev.floret.staging.Sample;
import dev.floret.staging.Score;
import dev.floret.staging.StageCounts;
import java.util.Arrays;

/** Any score. Tallies end in the prior share, as a multiple of the largest cell's, since shares themselves can underflow. */
public class GeneralObjective extends Objective {
    final int levels;
    private final Score score;
    private final Sample sample;
    final double logUnit;
    final double smallestShare;
    private final double[] shares;

    GeneralObjective(int levels, Score score, Sample sample, double[] logShares) {
        this.levels = levels;
        this.score = score;
        this.sample = sample;
        double largest = Arrays.stream(logShares).max().orElse(0);
        this.logUnit = largest;
        this.shares = Arrays.stream(logShares)
                .map(logShare -> Math.max(Double.MIN_NORMAL, Math.exp(logShare - largest)))
                .toArray();
        this.smallestShare = Arrays.stream(shares).min().orElse(1);
    }

    @Override
    public double[] tally(int cell, double[] counts) {
        double[] tally = Arrays.copyOf(counts, counts.length + 1);
        tally[counts.length] = shares[cell];
        return tally;
    }

    /** The tally of situations without data. */
    public final double[] emptyTally(double logShare) {
        double[] tally = new double[levels + 1];
        tally[levels] = Math.exp(logShare - logUnit);
        return tally;
    }

    public final double logShare(double[] tally) {
        return logUnit + Math.log(tally[levels]);
    }

    @Override
    public double of(double[] first, int sign, double[] second) {
        // Subtraction can round a little below the true least value.
        double[] counts = new double[levels];
        for (int level = 0; level < counts.length; level++) {
            counts[level] = Math.max(0, first[level] + sign * second[level]);
        }
        double value = score.of(new StageCounts(counts, logUnit + Math.log(share(first, sign, second)), sample));
        if (!Double.isFinite(value)) {
            throw new FloretException(
                    "the score gave " + value + " for a stage with counts " + Arrays.toString(counts));
        }
        return value;
    }

    @Override
    public double prior(double[] tally) {
        return sample.lambda();
    }

    final double share(double[] first, int sign, double[] second) {
        double share = first[levels] + sign * second[levels];
        return share > smallestShare ? share : smallestShare;
    }
}
