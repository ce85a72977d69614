package dev.floret.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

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
 * @param em present if some values were not recorded. The log-likelihood is then that of the others,
 *     and a stage's counts sum to the observations that they are worth.
 * @param logMarginal present if the user gave priors, without which the counts cannot tell it
 * @param settings the learner's options, from which {@code Learner.of} repeats the search
 * @param coding how the table's tokens and blanks were read
 * @param edits what was done to the model by hand since the search, in order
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
        boolean optimal,
        Optional<Em> em,
        OptionalDouble logMarginal,
        Settings settings,
        Coding coding,
        List<String> edits) {

    public Fit {
        edits = List.copyOf(edits);
    }

    /** These numbers, for stages that one more edit made of those that another fit's search found. */
    public Fit after(Fit origin, String edit) {
        return new Fit(
                sampleSize,
                logLikelihood,
                dataHash,
                estimator,
                origin.orderSearch,
                origin.start,
                origin.search,
                origin.score,
                origin.target,
                origin.seed,
                false,
                em,
                logMarginal,
                origin.settings,
                origin.coding,
                Stream.concat(origin.edits.stream(), Stream.of(edit)).toList());
    }

    /**
     * How EM came to a model.
     *
     * @param round the round of searching that found its stages, from 1
     * @param iterations the steps that then fitted its probabilities
     * @param exact false if some rows' completions were sampled, so that the log-likelihood is an estimate
     */
    public record Em(int round, int iterations, boolean exact) {}

    /** A fit to data without gaps, with no record of its settings. */
    public Fit(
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
            boolean optimal) {
        this(
                sampleSize,
                logLikelihood,
                dataHash,
                estimator,
                orderSearch,
                start,
                search,
                score,
                target,
                seed,
                optimal,
                Optional.empty(),
                OptionalDouble.empty(),
                Settings.NONE,
                Coding.PLAIN,
                List.of());
    }
}
