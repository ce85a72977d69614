package dev.floret.staging;

import dev.floret.staging.score.Workload;

/** A way to group the cells of one problem into stages. It must be deterministic, and safe for several threads. */
@FunctionalInterface
public interface StagingSearch {
    /** Improves on a start, in at most {@code maxSteps} steps. */
    Partition run(StagingProblem problem, Partition start, int maxSteps);

    /**
     * Roughly how many seconds its comparisons will take on one core, so that a long run can be announced at its start.
     * The built-in searches' figures are measured, and the pace of the run corrects them.
     */
    @SuppressWarnings("exports") // A search of the user's own need not say.
    default double expectedSeconds(Workload workload) {
        return 0;
    }
}
