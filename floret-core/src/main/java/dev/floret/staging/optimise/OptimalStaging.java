package dev.floret.staging.optimise;

import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.StagingSearch;
import dev.floret.staging.merge.BackwardMerging;
import dev.floret.staging.merge.MergedStages;
import dev.floret.staging.score.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the partition with the best score, and says whether that is proved. It is proved at any size
 * if at most two levels occur, under BIC or AIC without smoothing, and under any score for up to
 * 18 cells; those with equal proportions count once under the former scores. Otherwise the result is the
 * best of several polished starts, and no worse than the given start or backward merging. A step is one
 * round of polishing.
 *
 * <p>Where ordinal variables constrain the stages, it is proved for up to 18 cells, for any number along a single
 * ordinal variable, and if the proved optimum for two levels obeys the constraint anyway.
 */
public final class OptimalStaging implements StagingSearch {
    @Override
    public double expectedSeconds(Workload workload) {
        return workload.isLinear() ? 0 : (workload.isPlain() ? 25e-9 : 100e-9) * workload.pairsOfCells();
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        if (maxSteps == 0) {
            return start;
        }
        MergedStages merged = new MergedStages(problem, Partition.separate(problem.cells()));
        merged.joinLossless(Integer.MAX_VALUE);
        Partition pooled = merged.partition();
        StagingProblem distinct = problem.coarsen(pooled);
        int sortingLevel = distinct.sortingLevel();
        if (sortingLevel >= 0 && problem.objective().isPlainLikelihood()) {
            Partition runs = BestRuns.of(distinct, sortingLevel);
            if (distinct.contiguity().enforce(runs).equals(runs)) {
                return pooled.then(runs).provedOptimal();
            }
        }
        Optional<Partition> segments = BestSegments.of(distinct);
        if (segments.filter(Partition::isOptimal).isPresent()) {
            return pooled.then(segments.orElseThrow()).provedOptimal();
        }
        if (distinct.cells() <= BestSubsets.MOST_CELLS) {
            return pooled.then(BestSubsets.of(distinct)).provedOptimal();
        }
        List<Partition> starts = new ArrayList<>();
        starts.add(Partition.together(distinct.cells()));
        segments.ifPresent(starts::add);
        if (sortingLevel >= 0) {
            starts.add(BestRuns.of(distinct, sortingLevel));
        }
        starts.add(new BackwardMerging().run(distinct, Partition.separate(distinct.cells()), Integer.MAX_VALUE));
        List<Partition> results = new ArrayList<>(problem.workers()
                .map(starts.size(), i -> pooled.then(LocalSearch.of(distinct, starts.get(i), maxSteps))));
        if (start.stages() > 1 && start.stages() < start.cells()) {
            results.add(LocalSearch.of(problem, start, maxSteps));
        }
        return results.stream().max(Comparator.comparingDouble(problem::score)).orElseThrow();
    }
}
