package dev.floret.staging;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Stages that are being joined, with their pooled tallies. A joined stage keeps the lower of the two numbers. */
final class Pool {
    private final StagingProblem problem;
    private final Partition start;
    private final double[][] tallies;
    private final int[] joinedInto;
    private int joins;

    Pool(StagingProblem problem, Partition start) {
        this.problem = problem;
        this.start = start;
        this.tallies = problem.tallies(start);
        this.joinedInto = IntStream.range(0, tallies.length).toArray();
    }

    /** The stages that are left, ascending. */
    int[] stages() {
        return IntStream.range(0, tallies.length).filter(this::isLeft).toArray();
    }

    boolean isLeft(int stage) {
        return joinedInto[stage] == stage;
    }

    int joins() {
        return joins;
    }

    /** A stage's tally, which changes when another stage joins it. */
    double[] tally(int stage) {
        return tallies[stage];
    }

    /** Joins two stages that are left, and returns the result. */
    int join(int first, int second) {
        int kept = Math.min(first, second);
        int gone = Math.max(first, second);
        Tallies.add(tallies[kept], 1, tallies[gone]);
        joinedInto[gone] = kept;
        joins++;
        return kept;
    }

    /**
     * Under a plain likelihood, makes the joins that lose none of it, up to a total of {@code
     * maxJoins}: stages with equal proportions, and empty stages with the largest one.
     */
    void joinLossless(int maxJoins) {
        if (!problem.objective().isPlainLikelihood()) {
            return;
        }
        Tallies distinct = new Tallies(problem.levels());
        IntArrayList firstWith = new IntArrayList();
        double[] proportions = new double[problem.levels()];
        int empty = -1;
        for (int stage : stages()) {
            double total = problem.total(tallies[stage]);
            Arrays.setAll(proportions, level -> total > 0 ? tallies[stage][level] / total : 0);
            int number = distinct.numberOf(proportions);
            if (number == firstWith.size()) {
                firstWith.add(stage);
                empty = total > 0 ? empty : stage;
            } else if (joins < maxJoins) {
                join(firstWith.get(number), stage);
            }
        }
        if (empty >= 0 && firstWith.size() > 1 && joins < maxJoins) {
            join(empty, largest());
        }
    }

    Partition partition() {
        // A stage only ever joins a lower one, so one ascending pass finds every root.
        int[] root = new int[joinedInto.length];
        for (int stage = 0; stage < root.length; stage++) {
            root[stage] = isLeft(stage) ? stage : root[joinedInto[stage]];
        }
        return Partition.of(start.cells(), cell -> root[start.stageOf(cell)]);
    }

    private int largest() {
        return Arrays.stream(stages())
                .reduce((best, stage) -> problem.total(tallies[stage]) > problem.total(tallies[best]) ? stage : best)
                .orElseThrow();
    }
}
