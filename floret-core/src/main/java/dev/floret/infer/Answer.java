package dev.floret.infer;

import dev.floret.support.LogSpace;

/**
 * A probability, how much of it the data has no say in, and whether it is exact.
 *
 * @param logProbability the natural log, which stays finite where the probability itself underflows
 * @param throughUnobserved the part of the probability on paths through a stage that had no data
 * @param logStandardError the natural log of the {@link #standardError}
 */
public record Answer(double logProbability, double throughUnobserved, double logStandardError) {
    /** An exact answer. */
    public Answer(double logProbability, double throughUnobserved) {
        this(logProbability, throughUnobserved, LogSpace.ZERO);
    }

    public double probability() {
        return Math.exp(logProbability);
    }

    /** Whether the probability was estimated by sampling, because the exact sum was too large. */
    public boolean isSampled() {
        return logStandardError != LogSpace.ZERO;
    }

    /** How far sampling may have put the probability from the model's own: 0 if it is exact. */
    public double standardError() {
        return Math.exp(logStandardError);
    }
}
