package dev.floret.model;

/** The information criteria of a fitted tree of any kind. Lower is better. */
final class Criteria {
    private Criteria() {}

    static double aic(double logLikelihood, double df) {
        return -2 * logLikelihood + 2 * df;
    }

    static double bic(double logLikelihood, double df, double sampleSize) {
        return -2 * logLikelihood + df * Math.log(sampleSize);
    }
}
