package dev.floret.staging.optimise;

import com.carrotsearch.hppc.IntArrayDeque;
import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.StagingSearch;
import dev.floret.staging.bound.Candidates;
import dev.floret.staging.merge.TallyIndex;
import dev.floret.staging.score.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the best move of one cell to another stage or to a new one, while that strictly improves
 * the score. A step is one move, and costs about one pass over the distinct cells. Among equal moves, the
 * first cell wins, and goes to the first stage.
 */
public final class HillClimbing implements StagingSearch {
    @Override
    public double expectedSeconds(Workload workload) {
        return workload.isPlain() ? 35e-9 * workload.pairsOfCells() : 35e-9 * workload.cells() * workload.distinct();
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        Opening opening = Opening.of(problem, start, maxSteps);
        Climb climb = new Climb(problem, opening);
        for (int step = opening.moves(); step < maxSteps && climb.move(); step++) {
            problem.workers().step();
        }
        return climb.stages.partition();
    }

    /** Cells with one tally in one stage, which have the same moves. Its summary is that tally. */
    private static final class Group extends Candidates.Candidate<double[]> {
        final int kind;
        final int stage;
        final IntArrayDeque cells = new IntArrayDeque(1);
        // What one of them gains by entering a new stage.
        final double alone;
        double leaving;
        int target;
        double entering;
        // The target has got worse, so entering is now only an upper bound.
        boolean stale;

        Group(int kind, int stage, double[] tally, double alone) {
            super(tally);
            this.alone = alone;
            this.kind = kind;
            this.stage = stage;
        }

        int first() {
            return cells.getFirst();
        }
    }

    private record Queue(int kind, IntArrayDeque cells) {}

    private static final class Climb {
        final StagingProblem problem;
        final CellMoves stages;
        final Candidates<double[], Group> groups;
        final LongObjectHashMap<Group> groupOfKey = new LongObjectHashMap<>();
        // Equal cells that start alone are interchangeable, and the earlier wins a tie. So two of a kind take part
        // at a time, and the rest wait in a queue, which is found here by the stage of either of those two.
        final IntObjectHashMap<Queue> queueBehind = new IntObjectHashMap<>();

        Climb(StagingProblem problem, Opening opening) {
            this.problem = problem;
            this.stages = new CellMoves(problem, opening.stageOfCell());
            this.groups = new Candidates<>(problem::ceilings);
            TallyIndex distinct = new TallyIndex(problem.tally(0).length);
            List<Queue> queues = new ArrayList<>();
            for (int cell : opening.arrivals()) {
                int kind = distinct.numberOf(problem.tally(cell));
                if (kind == queues.size()) {
                    queues.add(new Queue(kind, new IntArrayDeque(1)));
                }
                if (problem.contiguity().binds(cell)) {
                    // Its place on a scale makes it a kind of its own.
                    enter(cell, problem.cells() + cell);
                } else if (stages.isAlone(cell)) {
                    queues.get(kind).cells.addLast(cell);
                } else {
                    enter(cell, kind);
                }
            }
            for (Queue queue : queues) {
                for (int i = 0; i < 2 && !queue.cells.isEmpty(); i++) {
                    enterNext(queue);
                }
                Arrays.stream(queue.cells.toArray()).map(stages::stageOf).forEach(stages::withhold);
            }
            groups.all().forEach(this::assess);
        }

        /** Makes the best move, if it improves the score. */
        boolean move() {
            Group best = best();
            if (best == null) {
                return false;
            }
            int cell = best.cells.removeFirst();
            int from = best.stage;
            int to = stages.move(cell, best.target);
            if (best.cells.isEmpty()) {
                groups.remove(best);
                groupOfKey.remove(key(best.kind, from));
            }
            Group arrived = enter(cell, best.kind);
            reconsider(from);
            reconsider(to);
            List<Group> fresh = new ArrayList<>(List.of(arrived));
            replace(from, fresh);
            replace(to, fresh);
            fresh.forEach(this::assess);
            return true;
        }

        /** Lets a waiting cell take the place of one whose stage has changed for the first time. */
        void replace(int changed, List<Group> fresh) {
            Queue queue = queueBehind.remove(changed);
            if (queue != null && !queue.cells.isEmpty()) {
                Group next = enterNext(queue);
                stages.offer(next.stage);
                fresh.add(next);
            }
        }

        Group enterNext(Queue queue) {
            Group group = enter(queue.cells.removeFirst(), queue.kind);
            queueBehind.put(group.stage, queue);
            return group;
        }

        /** The group with the best move that improves the score. A stale one is assessed only if it could be that. */
        @Nullable
        Group best() {
            Group best = null;
            double bar = 0;
            List<Group> doubtful = new ArrayList<>();
            for (int slot = 0; slot < groups.end(); slot++) {
                Group group = groups.at(slot);
                if (group == null || gain(group) < bar) {
                    continue;
                }
                if (group.stale) {
                    doubtful.add(group);
                } else if (beats(group, best)) {
                    best = group;
                    bar = gain(group);
                }
            }
            doubtful.sort(Comparator.comparingDouble(group -> -gain(group)));
            for (Group group : doubtful) {
                if (beats(group, best)) {
                    assess(group);
                    best = beats(group, best) ? group : best;
                }
            }
            return best;
        }

        boolean beats(Group group, @Nullable Group other) {
            return other == null
                    ? problem.improves(gain(group))
                    : gain(group) > gain(other) || (gain(group) == gain(other) && group.first() < other.first());
        }

        double gain(Group group) {
            return group.leaving + group.entering;
        }

        void assess(Group group) {
            group.leaving = stages.leaving(group.first());
            group.target = stages.bestTarget(group.first(), Double.NEGATIVE_INFINITY);
            group.entering = stages.entering(group.first(), group.target);
            group.stale = false;
            problem.workers().checkpoint();
        }

        /** Updates every group's moves out of a stage that has changed, or into it. */
        void reconsider(int changed) {
            double[] ceilings = stages.isEmpty(changed) ? null : groups.ceilings(stages.tally(changed), groups.end());
            for (int slot = 0; slot < groups.end(); slot++) {
                Group group = groups.at(slot);
                if (group == null) {
                    continue;
                }
                if (group.stage == changed) {
                    group.leaving = stages.leaving(group.first());
                } else if (ceilings != null && group.alone + ceilings[slot] >= group.entering) {
                    reconsider(group, changed);
                } else if (group.target == changed) {
                    group.stale = true;
                }
            }
        }

        void reconsider(Group group, int changed) {
            double entering = stages.canEnter(group.first(), changed)
                    ? stages.entering(group.first(), changed)
                    : Double.NEGATIVE_INFINITY;
            if (entering > group.entering || (entering == group.entering && !group.stale && changed < group.target)) {
                group.target = changed;
                group.entering = entering;
                group.stale = false;
            } else if (changed == group.target && entering < group.entering) {
                group.stale = true;
            }
        }

        Group enter(int cell, int kind) {
            int stage = stages.stageOf(cell);
            Group group = groupOfKey.get(key(kind, stage));
            if (group == null) {
                group = new Group(kind, stage, problem.tally(cell), stages.entering(cell, CellMoves.NEW_STAGE));
                groupOfKey.put(key(kind, stage), group);
                groups.add(group);
            }
            group.cells.addLast(cell);
            return group;
        }

        static long key(int kind, int stage) {
            return (long) kind << Integer.SIZE | stage;
        }
    }
}
