package dev.floret.staging;

import java.util.SplittableRandom;

/** Tries to join random pairs of stages: see {@link StagingSearch#randomMerging}. */
final class RandomMerging implements StagingSearch {
    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        Pool pool = new Pool(problem, start);
        SplittableRandom random = problem.random();
        int[] stages = pool.stages();
        int left = stages.length;
        for (int step = 0; step < maxSteps && left > 1; step++) {
            int first = random.nextInt(left);
            int second = (first + 1 + random.nextInt(left - 1)) % left;
            if (pool.gain(stages[first], stages[second]) >= 0) {
                stages[first] = pool.join(stages[first], stages[second]);
                stages[second] = stages[--left];
            }
            problem.workers().step();
        }
        return pool.partition();
    }
}
