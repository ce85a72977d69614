package dev.floret.staging;

/** Joins the best pair of stages again and again: see {@link StagingSearch#backwardMerging}. */
final class BackwardMerging implements StagingSearch {
    private final boolean strict;

    /** With {@code strict}, a join that leaves the score unchanged is not made. */
    BackwardMerging(boolean strict) {
        this.strict = strict;
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        Pool pool = new Pool(problem, start);
        pool.joinLossless(maxSteps);
        return new ScoreGain(problem, pool, strict).agglomerate(maxSteps);
    }
}
