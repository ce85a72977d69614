package dev.floret.staging;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The best partition, by runs or by subsets where that can be proved, and else by polishing: see {@link StagingSearch#optimal}. */
final class OptimalStaging implements StagingSearch {
    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        if (maxSteps == 0) {
            return start;
        }
        Pool pool = new Pool(problem, Partition.separate(problem.cells()));
        pool.joinLossless(Integer.MAX_VALUE);
        Partition pooled = pool.partition();
        StagingProblem distinct = problem.coarsen(pooled);
        int lineLevel = distinct.lineLevel();
        if (lineLevel >= 0 && problem.objective().isPlainLikelihood()) {
            return pooled.then(BestRuns.of(distinct, lineLevel)).provedOptimal();
        }
        if (distinct.cells() <= BestSubsets.MOST_CELLS) {
            return pooled.then(BestSubsets.of(distinct)).provedOptimal();
        }
        List<Partition> starts = new ArrayList<>();
        starts.add(Partition.together(distinct.cells()));
        if (lineLevel >= 0) {
            starts.add(BestRuns.of(distinct, lineLevel));
        }
        starts.add(new BackwardMerging(false).run(distinct, Partition.separate(distinct.cells()), Integer.MAX_VALUE));
        List<Partition> results = new ArrayList<>(problem.workers()
                .map(starts.size(), i -> pooled.then(Polishing.of(distinct, starts.get(i), maxSteps))));
        if (start.stages() > 1 && start.stages() < start.cells()) {
            results.add(Polishing.of(problem, start, maxSteps));
        }
        return results.stream().max(Comparator.comparingDouble(problem::score)).orElseThrow();
    }
}
