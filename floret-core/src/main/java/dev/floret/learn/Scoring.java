package dev.floret.learn;

import dev.floret.data.FloretException;
import dev.floret.model.Estimator;
import dev.floret.model.Fit;
import dev.floret.model.StageMap;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.staging.Sample;
import dev.floret.staging.Score;
import dev.floret.staging.StageCounts;

/** Scores a fitted model from the counts that it holds. */
public final class Scoring {
    private Scoring() {}

    /** The sum of a score over all stages; higher is better. */
    public static double of(StagedTree model, Score score) {
        Fit fit = requireFit(model);
        double lambda = fit.estimator().kind() == Estimator.Kind.LAMBDA
                ? fit.estimator().parameter()
                : 0;
        Sample sample = Run.sample(model.variables(), fit.sampleSize(), lambda);
        return model.strata().stream()
                .mapToDouble(stratum -> of(stratum, score, sample))
                .sum();
    }

    /** The BDeu log marginal likelihood, with the model's own prior mass if it has one, and else the default. */
    public static double logMarginal(StagedTree model) {
        Estimator estimator = requireFit(model).estimator();
        return of(model, estimator.kind() == Estimator.Kind.BDEU ? Score.bdeu(estimator.parameter()) : Score.bdeu());
    }

    private static double of(Stratum stratum, Score score, Sample sample) {
        StageMap map = stratum.map();
        double[] logShares = map.logShares();
        double total = 0;
        for (int stage = 0; stage < map.size(); stage++) {
            int[] outcomes = map.outcomes(stage);
            double[] counts = new double[outcomes.length];
            for (int level = 0; level < counts.length; level++) {
                counts[level] = stratum.count(stage, outcomes[level]);
            }
            double value = counts.length == 1 ? 0 : score.of(new StageCounts(counts, logShares[stage], sample));
            total += value == 0 ? 0 : value * map.copies(stage).doubleValue();
        }
        return total;
    }

    private static Fit requireFit(StagedTree model) {
        return model.fit()
                .orElseThrow(() -> new FloretException("the model was not fitted to data, so it has no score"));
    }
}
