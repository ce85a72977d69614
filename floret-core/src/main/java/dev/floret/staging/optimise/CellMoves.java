package dev.floret.staging.optimise;

import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.bound.Candidates;
import dev.floret.staging.ordinal.ContiguousStages;
import dev.floret.staging.score.Objective;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.List;

/** Cells that move between stages, with what each move would do to the score. */
final class CellMoves {
    /** The target that stands for a stage not yet made. It loses ties. */
    static final int NEW_STAGE = Integer.MAX_VALUE;

    private final StagingProblem problem;
    private final Objective objective;
    private final int[] stageOfCell;
    private final ContiguousStages contiguous;
    private final List<Stage> stages = new ArrayList<>();
    // The stages that a cell may go to.
    private final Candidates<double[], Stage> targets;

    /** Its summary is its tally. */
    private static final class Stage extends Candidates.Candidate<double[]> {
        final int number;
        int cells;
        double score;

        Stage(int number, double[] tally) {
            super(tally);
            this.number = number;
        }
    }

    /** Starts from stages that are numbered from 0 without a gap. The array is not copied. */
    CellMoves(StagingProblem problem, int[] stageOfCell) {
        this.problem = problem;
        this.objective = problem.objective();
        this.stageOfCell = stageOfCell;
        this.contiguous = problem.contiguity().follow(this::stageOf);
        this.targets = new Candidates<>(problem::ceilings);
        for (int cell = 0; cell < stageOfCell.length; cell++) {
            while (stages.size() <= stageOfCell[cell]) {
                open();
            }
            Vectors.add(stages.get(stageOfCell[cell]).summary, problem.tally(cell));
            stages.get(stageOfCell[cell]).cells++;
        }
        for (Stage stage : stages) {
            stage.score = objective.of(stage.summary);
            targets.add(stage);
        }
    }

    int stageOf(int cell) {
        return stageOfCell[cell];
    }

    boolean isAlone(int cell) {
        return stages.get(stageOfCell[cell]).cells == 1;
    }

    boolean isEmpty(int stage) {
        return stages.get(stage).cells == 0;
    }

    /** A stage's tally, which changes as cells come and go. */
    double[] tally(int stage) {
        return stages.get(stage).summary;
    }

    /** Keeps a stage from being a target, until it is offered again. */
    void withhold(int stage) {
        targets.remove(stages.get(stage));
    }

    void offer(int stage) {
        targets.add(stages.get(stage));
    }

    /** The change of score when a cell leaves its stage; minus infinity if it may not. */
    double leaving(int cell) {
        if (!contiguous.canLeave(cell)) {
            return Double.NEGATIVE_INFINITY;
        }
        Stage stage = stages.get(stageOfCell[cell]);
        return problem.round(
                (stage.cells == 1 ? 0 : objective.of(stage.summary, -1, problem.tally(cell))) - stage.score);
    }

    /** The change of score when a cell enters a stage, whether or not it may. */
    double entering(int cell, int to) {
        double[] tally = problem.tally(cell);
        if (to == NEW_STAGE) {
            return problem.round(objective.of(tally));
        }
        Stage stage = stages.get(to);
        return problem.round(objective.of(stage.summary, 1, tally) - stage.score);
    }

    boolean canEnter(int cell, int to) {
        return !isEmpty(to) && contiguous.canEnter(cell, to);
    }

    /** Where a cell would best go from its own stage. If it gains less than {@code least} by entering, any target will do. */
    int bestTarget(int cell, double least) {
        int own = stageOfCell[cell];
        int best = NEW_STAGE;
        double alone = entering(cell, NEW_STAGE);
        double bestGain = alone;
        double bar = Math.max(alone, least);
        double[] ceilings = targets.ceilings(problem.tally(cell), targets.end());
        for (int slot = targets.end() - 1; slot >= 0; slot--) {
            Stage stage = alone + ceilings[slot] >= bar ? targets.at(slot) : null;
            if (stage != null && stage.number != own) {
                double gain = entering(cell, stage.number);
                if ((gain > bestGain || (gain == bestGain && stage.number < best)) && canEnter(cell, stage.number)) {
                    best = stage.number;
                    bestGain = gain;
                    bar = Math.max(gain, least);
                }
            }
        }
        return best;
    }

    /** Moves a cell, and returns its stage. */
    int move(int cell, int target) {
        double[] tally = problem.tally(cell);
        int from = stageOfCell[cell];
        int to = target == NEW_STAGE ? open() : target;
        change(stages.get(from), -1, tally);
        change(stages.get(to), 1, tally);
        stageOfCell[cell] = to;
        contiguous.move(cell, to);
        return to;
    }

    Partition partition() {
        return Partition.of(stageOfCell.length, this::stageOf);
    }

    private int open() {
        stages.add(new Stage(stages.size(), new double[problem.tally(0).length]));
        return stages.size() - 1;
    }

    private void change(Stage stage, int sign, double[] tally) {
        if (stage.cells > 0) {
            targets.remove(stage);
        }
        Vectors.add(stage.summary, sign, tally);
        stage.cells += sign;
        stage.score = stage.cells == 0 ? 0 : objective.of(stage.summary);
        if (stage.cells > 0) {
            targets.add(stage);
        }
    }
}
