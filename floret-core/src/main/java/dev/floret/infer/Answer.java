package dev.floret.infer;

/**
 * A probability, and how much of it the data has no say in.
 *
 * @param logProbability the natural log, which stays finite where the probability itself underflows
 * @param throughUnobserved the part of the probability on paths through a stage that had no data
 */
public record Answer(double logProbability, double throughUnobserved) {
    public double probability() {
        return Math.exp(logProbability);
    }
}
