package dev.floret.report.section;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Split;
import dev.floret.data.Variable;
import dev.floret.evaluate.Methods;
import dev.floret.infer.Scorer;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.model.Fit;
import dev.floret.model.StagedTree;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * How much better than a Bayesian network the default search predicts rows that neither has seen. BIC cannot say, since it
 * charges in full for parameters that are shrunk.
 *
 * @param lead the mean difference of log-likelihood in a row; positive if the tree is better
 * @param standardError that of the lead, by the means of batches, which keep clusters whole
 */
record HeldOut(double lead, double standardError) {
    private static final int FOLDS = 5;
    private static final int BATCHES = 10;
    /** The 97.5% point of Student's t for the batches of one fold. */
    private static final double CLEAR = 2.26;
    /** Half a percent in the probability of a row. */
    private static final double NEGLIGIBLE = 0.005;

    private static final int FEWEST_ROWS = 100;
    // The work of learning is about the distinct rows times the square of the levels, and more with gaps or a target.
    private static final double WORK_OF_ALL_FOLDS = 1e7;
    private static final double MOST_WORK = 2e8;
    private static final double REPEATS = 10;

    /** Absent for another search, and where learning again would hold the page up. */
    static Optional<HeldOut> of(StagedTree model, Dataset data, int threads) {
        Fit fit = model.fit().orElseThrow();
        double levels = data.variables().stream().mapToInt(Variable::arity).sum();
        double work = data.distinctRows()
                * levels
                * levels
                * (data.isComplete() ? 1 : REPEATS)
                * (fit.provenance().target().isEmpty() ? 1 : REPEATS);
        if (!fit.provenance().search().equals(Search.auto().toString())
                || data.size() < FEWEST_ROWS
                || work > MOST_WORK) {
            return Optional.empty();
        }
        try {
            Learner learner = Learner.of(model).withThreads(threads);
            Methods methods = Methods.of(learner.withPreparation(learner.prepare(data)));
            double[] leads = Split.folds(data, FOLDS, learner.seed()).stream()
                    .limit((long) Math.max(1, WORK_OF_ALL_FOLDS / work))
                    .flatMapToDouble(split -> leads(methods, split, learner.seed()))
                    .toArray();
            double mean = Vectors.sum(leads) / leads.length;
            double squares = Arrays.stream(leads)
                    .map(lead -> (lead - mean) * (lead - mean))
                    .sum();
            return Optional.of(new HeldOut(mean, Math.sqrt(squares / (leads.length - 1) / leads.length)))
                    .filter(found -> Double.isFinite(found.standardError));
        } catch (FloretException | IllegalArgumentException e) {
            // There is no record of the search, or there are too few clusters.
            return Optional.empty();
        }
    }

    /** 1 if the tree is clearly better, -1 if the network is, and else 0. */
    int winner() {
        return Math.abs(lead) > Math.max(NEGLIGIBLE, CLEAR * standardError) ? (int) Math.signum(lead) : 0;
    }

    private static DoubleStream leads(Methods methods, Split split, long seed) {
        Scorer tree = Scorer.of(methods.named("auto").learn().apply(split.train()));
        Scorer network = Scorer.of(methods.named("bn").learn().apply(split.train()));
        return Split.folds(split.test(), BATCHES, seed).stream()
                .map(Split::test)
                .mapToDouble(batch ->
                        tree.score(batch).meanLogLik() - network.score(batch).meanLogLik());
    }
}
