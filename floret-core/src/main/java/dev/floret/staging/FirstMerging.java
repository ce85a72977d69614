package dev.floret.staging;

import com.carrotsearch.hppc.IntArrayList;

/** Joins the first pair of stages that will do: see {@link StagingSearch#firstMerging}. */
final class FirstMerging implements StagingSearch {
    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        Pool pool = new Pool(problem, start);
        // Ascending. No two of these will join, so only a stage that is new or has changed need be tried.
        IntArrayList settled = new IntArrayList();
        for (int next = 0; next < start.stages() && pool.joins() < maxSteps; next++) {
            int stage = next;
            int place = settled.size();
            for (int i = 0; i < settled.size() && pool.joins() < maxSteps; i++) {
                if (pool.gain(settled.get(i), stage) >= 0) {
                    stage = pool.join(settled.removeAt(i), stage);
                    place = Math.min(place, i);
                    i = -1;
                    problem.workers().step();
                }
            }
            settled.insert(place, stage);
            problem.workers().checkpoint();
        }
        return pool.partition();
    }
}
