package dev.floret.staging.merge;

import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.StagingSearch;
import dev.floret.staging.bound.Ceilings;
import dev.floret.staging.score.Workload;
import java.util.Arrays;
import java.util.Optional;

/**
 * Joins the pair of stages that scores best, until every join would make the score worse. A step is
 * one join. For m stages it takes O(m log m) time with two levels under BIC or AIC and no ordinal variable, and about O(m²)
 * otherwise.
 */
public final class BackwardMerging implements StagingSearch {
    private final boolean strict;

    public BackwardMerging() {
        this(false);
    }

    private BackwardMerging(boolean strict) {
        this.strict = strict;
    }

    /** The search that makes no join which leaves the score unchanged. */
    public static BackwardMerging strict() {
        return new BackwardMerging(true);
    }

    @Override
    public double expectedSeconds(Workload workload) {
        return workload.isLinear() ? 0 : (workload.isPlain() ? 6e-9 : 35e-9) * workload.pairsOfStages();
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        MergedStages merged = new MergedStages(problem, start);
        merged.joinLossless(maxSteps);
        return new ScoreGain(problem, merged).agglomerate(maxSteps);
    }

    /** Judges a join by the change of score. A summary is a tally followed by its score. */
    private final class ScoreGain extends TallyCriterion {
        private final int sortingLevel;

        ScoreGain(StagingProblem problem, MergedStages merged) {
            super(problem, merged);
            this.sortingLevel = problem.objective().isPlainLikelihood() ? problem.sortingLevel() : -1;
        }

        @Override
        public double[] summarise(int stage) {
            double[] summary = Arrays.copyOf(merged.tally(stage), merged.tally(stage).length + 1);
            summary[summary.length - 1] = merged.score(stage);
            return summary;
        }

        @Override
        public double gain(double[] first, double[] second) {
            int last = first.length - 1;
            return problem.round(problem.objective().of(first, 1, second) - (first[last] + second[last]));
        }

        @Override
        public double leastGain() {
            return strict ? Double.MIN_VALUE : 0;
        }

        @Override
        public Optional<Ceilings<double[]>> ceilings(int slots) {
            return problem.ceilings(slots);
        }

        /** With two levels, the pair whose join loses least likelihood is adjacent in the order of their proportions. */
        @Override
        public boolean isLinear() {
            return sortingLevel >= 0;
        }

        @Override
        public double position(double[] summary) {
            return problem.proportion(summary, sortingLevel);
        }
    }
}
