package dev.floret.staging;

/** A criterion for a pool's stages that sees only their tallies, so stages with equal ones are one kind. */
abstract class TallyCriterion implements Agglomeration.Criterion<double[]> {
    final StagingProblem problem;
    final Pool pool;
    private final Tallies distinct;

    TallyCriterion(StagingProblem problem, Pool pool) {
        this.problem = problem;
        this.pool = pool;
        this.distinct = new Tallies(problem.tally(0).length);
    }

    /** Joins the pool's stages until no pair is accepted, or it has made {@code maxJoins} joins in all. */
    final Partition agglomerate(int maxJoins) {
        Agglomeration.run(pool.stages(), this, maxJoins - pool.joins(), problem.workers());
        return pool.partition();
    }

    @Override
    public final int kindOf(int stage, int unused) {
        return distinct.numberOf(pool.tally(stage));
    }

    @Override
    public final int join(int first, int second) {
        return pool.join(first, second);
    }
}
