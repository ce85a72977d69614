package dev.floret.learn;

import dev.floret.model.Estimator;
import dev.floret.model.StageMap;
import dev.floret.model.Stratum;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Turns a draft's counts into the probabilities of its stages. */
final class Estimation {
    private Estimation() {}

    static Stratum of(Draft draft, Estimator estimator) {
        StageMap map = draft.stageMap();
        int arity = draft.arity();
        double[] counts = draft.counts(map);
        if (estimator.kind() == Estimator.Kind.SHRINKAGE) {
            return Stratum.of(map, counts, shrunk(draft, map));
        }
        double[] overall = new double[arity];
        for (int i = 0; i < counts.length; i++) {
            overall[i % arity] += counts[i];
        }
        double[] priorMass = priorMass(map, estimator);
        double[] probabilities = new double[counts.length];
        for (int stage = 0; stage < map.size(); stage++) {
            int[] outcomes = map.outcomes(stage);
            double each = priorMass[stage] / outcomes.length;
            // A stage with neither data nor a prior takes the variable's overall distribution, or failing that a
            // uniform.
            boolean fitted = normalise(counts, stage * arity, each, outcomes, probabilities, stage * arity)
                    || (estimator.parameter() == 0 && normalise(overall, 0, 0, outcomes, probabilities, stage * arity));
            if (!fitted) {
                normalise(new double[arity], 0, 1, outcomes, probabilities, stage * arity);
            }
        }
        return Stratum.of(map, counts, probabilities);
    }

    /** A stage's estimate is the mean of its cells', weighted by their rows. */
    private static double[] shrunk(Draft draft, StageMap map) {
        ShrunkCells cells = new ShrunkCells(draft);
        int arity = draft.arity();
        double[] tallies = draft.recount(cells.tallies()).counts(map);
        for (int stage = 0; stage < map.size(); stage++) {
            if (!normalise(tallies, stage * arity, 0, map.outcomes(stage), tallies, stage * arity)) {
                normalise(cells.overall(map.floret(stage)), 0, 0, map.outcomes(stage), tallies, stage * arity);
            }
        }
        return tallies;
    }

    private static double[] priorMass(StageMap map, Estimator estimator) {
        return switch (estimator.kind()) {
            case LAMBDA, SHRINKAGE ->
                IntStream.range(0, map.size())
                        .mapToDouble(stage -> estimator.parameter() * map.edges(stage))
                        .toArray();
            case BDEU ->
                Arrays.stream(map.logShares())
                        .map(logShare -> estimator.parameter() * Math.exp(logShare))
                        .toArray();
        };
    }

    /** Writes the proportions of some counts, each raised by {@code added}, unless they sum to 0. */
    private static boolean normalise(double[] counts, int from, double added, int[] outcomes, double[] target, int to) {
        double total = 0;
        for (int outcome : outcomes) {
            total += counts[from + outcome] + added;
        }
        if (total == 0) {
            return false;
        }
        for (int outcome : outcomes) {
            target[to + outcome] = (counts[from + outcome] + added) / total;
        }
        return true;
    }
}
