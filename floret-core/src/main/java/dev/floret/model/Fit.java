package dev.floret.model;

import java.util.Optional;

/**
 * What a model was fitted to, and how. It holds no clock, so equal runs give equal models.
 *
 * @param sampleSize the number of observations
 * @param dataHash the data's {@linkplain dev.floret.data.Dataset#fingerprint fingerprint}
 * @param orderSearch the search that found the order, or "given"
 * @param search the searches that found the stages, with their settings
 * @param target the variable that the model was learnt to predict
 * @param optimal whether it is proved that no staging scores better: in any order if the order search
 *     was "best", and else in this one
 */
public record Fit(
        double sampleSize,
        double logLikelihood,
        String dataHash,
        Estimator estimator,
        String orderSearch,
        String start,
        String search,
        String score,
        Optional<String> target,
        long seed,
        boolean optimal) {}
