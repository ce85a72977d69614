package dev.floret.staging;

/** Joins the closest pair of stages again and again: see {@link StagingSearch#closestMerging}. */
final class ClosestMerging implements StagingSearch {
    private final Ruler ruler;
    private final double threshold;

    ClosestMerging(Distance distance, double threshold) {
        if (!(threshold >= 0)) {
            throw new IllegalArgumentException("the threshold must be 0 or more, not " + threshold);
        }
        this.ruler = new Ruler(distance);
        // However small a threshold is, equal stages are below it.
        this.threshold = Math.max(Grid.DISTANCES.round(threshold), Math.min(threshold, Grid.DISTANCES.step()));
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        return new Closeness(problem, new Pool(problem, start)).agglomerate(maxSteps);
    }

    private final class Closeness extends TallyCriterion {
        Closeness(StagingProblem problem, Pool pool) {
            super(problem, pool);
        }

        @Override
        public double[] summarise(int stage) {
            return ruler.point(problem.probabilities(pool.tally(stage)));
        }

        @Override
        public double gain(double[] first, double[] second) {
            return -Grid.DISTANCES.round(ruler.between(first, second));
        }

        @Override
        public boolean accepts(double gain) {
            return -gain < threshold;
        }

        @Override
        public boolean isLinear() {
            return problem.levels() == 2 && ruler.distance() instanceof StandardDistance;
        }

        @Override
        public double position(double[] point) {
            return point[0];
        }
    }
}
