package dev.floret.staging.optimise;

import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.merge.BackwardMerging;
import dev.floret.support.Vectors;
import java.util.Arrays;

/** Improves a partition by moves of cells, joins of stages and splits of stages, until none of them helps. */
final class LocalSearch {
    private LocalSearch() {}

    static Partition of(StagingProblem problem, Partition start, int maxRounds) {
        Partition current = problem.contiguity().enforce(start);
        double score = problem.score(current);
        for (int round = 0; round < maxRounds; round++) {
            Partition joined = BackwardMerging.strict().run(problem, moveCells(problem, current), Integer.MAX_VALUE);
            Partition next = splitStages(problem, joined);
            double nextScore = problem.score(next);
            if (!problem.improves(nextScore - score)) {
                break;
            }
            current = next;
            score = nextScore;
        }
        return current;
    }

    /** Sweeps over the cells, sending each to its best stage, until none moves. */
    private static Partition moveCells(StagingProblem problem, Partition start) {
        CellMoves stages = new CellMoves(problem, start.toArray());
        for (boolean moved = true; moved; problem.workers().step()) {
            moved = false;
            for (int cell = 0; cell < problem.cells(); cell++) {
                double leaving = stages.leaving(cell);
                int target = stages.bestTarget(cell, -leaving);
                if (problem.improves(leaving + stages.entering(cell, target))) {
                    stages.move(cell, target);
                    moved = true;
                }
            }
        }
        return stages.partition();
    }

    private static Partition splitStages(StagingProblem problem, Partition start) {
        int[] labels = new int[start.cells()];
        int used = 0;
        for (int[] cells : start.members()) {
            StagingProblem stage = problem.restrict(cells);
            Partition whole = Partition.together(cells.length);
            Partition split = cells.length == 1
                    ? whole
                    : moveCells(stage, stage.contiguity().enforce(bestCut(stage)));
            Partition better = problem.improves(stage.score(split) - stage.score(whole)) ? split : whole;
            for (int i = 0; i < cells.length; i++) {
                labels[cells[i]] = used + better.stageOf(i);
            }
            used += better.stages();
        }
        return Partition.of(labels.length, cell -> labels[cell]);
    }

    /** The best division of the cells in two, by a threshold on one level's proportion. */
    private static Partition bestCut(StagingProblem problem) {
        int[] cells = new int[problem.cells()];
        Arrays.setAll(cells, cell -> cell);
        double[] whole = problem.tallies(Partition.together(cells.length))[0];
        int[] bestOrder = cells;
        int bestCut = 1;
        double bestScore = Double.NEGATIVE_INFINITY;
        for (int level = 0; level < problem.levels(); level++) {
            int[] order = BestRuns.sortedByProportion(problem, cells, level);
            double[] below = new double[whole.length];
            for (int cut = 1; cut < order.length; cut++) {
                Vectors.add(below, problem.tally(order[cut - 1]));
                double score =
                        problem.objective().of(below) + problem.objective().of(whole, -1, below);
                if (score > bestScore) {
                    bestScore = score;
                    bestOrder = order;
                    bestCut = cut;
                }
            }
        }
        int[] side = new int[cells.length];
        Arrays.stream(bestOrder, bestCut, cells.length).forEach(cell -> side[cell] = 1);
        return Partition.of(side.length, cell -> side[cell]);
    }
}
