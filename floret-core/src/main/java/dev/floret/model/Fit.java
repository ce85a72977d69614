package dev.floret.model;

/**
 * What a model was fitted to, and how. It holds no clock, so equal runs give equal models.
 *
 * @param sampleSize the number of observations
 * @param dataHash the data's {@linkplain dev.floret.data.Dataset#fingerprint fingerprint}
 * @param search the searches that found the stages, with their settings
 * @param optimal whether no staging of these cells is proved to score better
 */
public record Fit(
        double sampleSize,
        double logLikelihood,
        String dataHash,
        Estimator estimator,
        String start,
        String search,
        String score,
        long seed,
        boolean optimal) {}
