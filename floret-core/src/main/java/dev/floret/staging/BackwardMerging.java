package dev.floret.staging;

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
        return new ScoreGain(problem, pool, strict).agglomerate(maxSteps);
    }
}
