package dev.floret.staging.cluster;

import dev.floret.staging.Distance;
import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.StagingSearch;
import dev.floret.staging.StandardDistance;
import dev.floret.staging.bound.Ceilings;
import dev.floret.staging.merge.MergedStages;
import dev.floret.staging.merge.TallyCriterion;
import dev.floret.staging.score.RoundingGrid;
import dev.floret.staging.score.Workload;
import java.util.Optional;

/**
 * Joins the two stages whose fitted probabilities are closest and refits the result, while their
 * distance is below a threshold. A step is one join. For m stages it takes O(m log m) time with two
 * levels and a {@link StandardDistance}, and about O(m²) otherwise. Distances are compared to twelve
 * decimal places, and among equal pairs the earliest wins.
 */
public final class ClosestMerging implements StagingSearch {
    private final PairwiseDistance distances;
    private final double threshold;

    public ClosestMerging(Distance distance, double threshold) {
        if (!(threshold >= 0)) {
            throw new IllegalArgumentException("the threshold must be 0 or more, not " + threshold);
        }
        this.distances = new PairwiseDistance(distance);
        // However small a threshold is, equal stages are below it.
        this.threshold =
                Math.max(RoundingGrid.DISTANCES.round(threshold), Math.min(threshold, RoundingGrid.DISTANCES.step()));
    }

    @Override
    public double expectedSeconds(Workload workload) {
        return workload.levels() == 2 && !workload.isOrdinal() ? 0 : 5e-9 * workload.pairsOfStages();
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        return new Closeness(problem, new MergedStages(problem, start)).agglomerate(maxSteps);
    }

    private final class Closeness extends TallyCriterion {
        Closeness(StagingProblem problem, MergedStages merged) {
            super(problem, merged);
        }

        @Override
        public double[] summarise(int stage) {
            return distances.prepare(problem.probabilities(merged.tally(stage)));
        }

        @Override
        public double gain(double[] first, double[] second) {
            return -RoundingGrid.DISTANCES.round(distances.between(first, second));
        }

        @Override
        public double leastGain() {
            return Math.nextUp(-threshold);
        }

        @Override
        public Optional<Ceilings<double[]>> ceilings(int slots) {
            return distances.ceilings(problem.levels(), slots);
        }

        @Override
        public boolean isLinear() {
            return problem.levels() == 2 && distances.distance() instanceof StandardDistance;
        }

        @Override
        public double position(double[] vector) {
            return vector[0];
        }
    }
}
