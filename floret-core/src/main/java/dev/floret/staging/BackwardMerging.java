package dev.floret.staging;

import java.util.Arrays;

/**
 * Joins the pair of stages that scores best, until every join would make the score worse. A step is
 * one join. For m stages it takes O(m log m) time with two levels under BIC or AIC, and about O(m²)
 * otherwise.
 */
public final class BackwardMerging implements StagingSearch {
    private final boolean strict;

    /** With {@code strict}, a join that leaves the score unchanged is not made. */
    public BackwardMerging(boolean strict) {
        this.strict = strict;
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        Pool pool = new Pool(problem, start);
        pool.joinLossless(maxSteps);
        Agglomeration.run(problem, pool, new ScoreGain(problem, strict), maxSteps);
        return pool.partition();
    }

    /** A summary is a tally followed by its score. */
    private record ScoreGain(StagingProblem problem, boolean strict) implements Agglomeration.Criterion {
        @Override
        public double[] summarise(double[] tally) {
            double[] summary = Arrays.copyOf(tally, tally.length + 1);
            summary[tally.length] = problem.objective().of(tally);
            return summary;
        }

        @Override
        public double gain(double[] first, double[] second) {
            int last = first.length - 1;
            return problem.round(problem.objective().of(first, 1, second) - (first[last] + second[last]));
        }

        @Override
        public boolean accepts(double gain) {
            return strict ? gain > 0 : gain >= 0;
        }

        /** If b lies between a and c, it is no farther from one of them than their joint mean is. */
        @Override
        public int lineLevel() {
            return problem.objective().isPlainLikelihood() ? problem.lineLevel() : -1;
        }
    }
}
