package dev.floret.staging.merge;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.StagingSearch;
import dev.floret.staging.score.Workload;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Adds context-specific independences. It joins all stages met as one earlier variable ranges over its
 * levels while the others stay fixed, each time making the join that improves the score most. A step is
 * one such join, after which only the slices through the new stage are tried again, so m cells take at
 * most about O(m²) time. Among equal joins the later variable wins, and then the first cell.
 */
public final class ContextMerging implements StagingSearch {
    @Override
    public double expectedSeconds(Workload workload) {
        return 3e-9 * (workload.levels() + 8) * Math.pow(Math.min(workload.forks(), workload.stages()), 2);
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        List<int[]> slices = ContextSlices.of(problem);
        return slices.isEmpty() ? start : new Merging(problem, start, slices).run(maxSteps);
    }

    /** A stage's best slice, as it was when the stage looked. */
    private record Offer(double gain, int slice, int stage) {}

    private static final class Merging {
        final StagingProblem problem;
        final MergedStages merged;
        // The stages on each slice, which may since have joined others.
        final List<int[]> slices;
        final IntArrayList[] slicesThrough;
        final Offer[] latest;
        final PriorityQueue<Offer> offers = new PriorityQueue<>(
                Comparator.comparingDouble((Offer offer) -> -offer.gain).thenComparingInt(Offer::slice));
        final double[] sum;
        final int[] firstSliceTo;

        Merging(StagingProblem problem, Partition start, List<int[]> slicesOfCells) {
            this.problem = problem;
            this.merged = new MergedStages(problem, start);
            this.slices = slicesOfCells;
            this.slicesThrough = new IntArrayList[start.stages()];
            this.latest = new Offer[start.stages()];
            this.sum = new double[problem.tally(0).length];
            this.firstSliceTo = new int[start.stages()];
            Arrays.setAll(slicesThrough, stage -> new IntArrayList());
            for (int slice = 0; slice < slices.size(); slice++) {
                int[] cells = slices.get(slice);
                Arrays.setAll(cells, i -> start.stageOf(cells[i]));
                for (int stage : stagesOn(slice)) {
                    slicesThrough[stage].add(slice);
                }
            }
        }

        /** A slice's gain was last worked out by the stage on it that changed last, so the top offer is never too low. */
        Partition run(int maxSteps) {
            Arrays.stream(merged.stages()).forEach(this::look);
            for (int steps = 0; steps < maxSteps && !offers.isEmpty(); ) {
                Offer offer = offers.remove();
                if (!merged.isLeft(offer.stage) || !offer.equals(latest[offer.stage])) {
                    continue;
                }
                int[] stages = stagesOn(offer.slice);
                if (stages.length > 1 && gain(stages) == offer.gain && merged.canJoin(stages)) {
                    look(Arrays.stream(stages).reduce(this::join).orElseThrow());
                    steps++;
                    problem.workers().step();
                } else {
                    look(offer.stage);
                }
            }
            return merged.partition();
        }

        int join(int first, int second) {
            boolean firstHasMore = slicesThrough[first].size() >= slicesThrough[second].size();
            IntArrayList more = slicesThrough[firstHasMore ? first : second];
            more.addAll(slicesThrough[firstHasMore ? second : first]);
            slicesThrough[Math.max(first, second)] = new IntArrayList(0);
            slicesThrough[Math.min(first, second)] = more;
            return merged.join(first, second);
        }

        /** Offers a stage's best slice, and forgets those that have nothing more to add. */
        void look(int stage) {
            IntArrayList through = slicesThrough[stage];
            int kept = 0;
            int bestSlice = -1;
            double bestGain = 0;
            for (int i = 0; i < through.size(); i++) {
                int slice = through.get(i);
                int[] stages = stagesOn(slice);
                if (stages.length == 1) {
                    continue;
                }
                int place = stages.length == 2 ? placeOfTwin(through, kept, stages, stage) : kept;
                through.set(place, place < kept ? Math.min(slice, through.get(place)) : slice);
                kept = Math.max(kept, place + 1);
                double gain = gain(stages);
                if ((gain > bestGain || (gain == bestGain && slice < bestSlice)) && merged.canJoin(stages)) {
                    bestGain = gain;
                    bestSlice = slice;
                }
            }
            through.resize(kept);
            latest[stage] = new Offer(bestGain, bestSlice, stage);
            if (problem.improves(bestGain)) {
                offers.add(latest[stage]);
            }
            problem.workers().checkpoint();
        }

        /** Where a slice between the same two stages stands among those kept so far; {@code kept} if none does. */
        int placeOfTwin(IntArrayList through, int kept, int[] pair, int stage) {
            int other = pair[0] + pair[1] - stage;
            int place = firstSliceTo[other];
            if (place >= kept || !Arrays.equals(slices.get(through.get(place)), pair)) {
                firstSliceTo[other] = kept;
            }
            return firstSliceTo[other];
        }

        /** The distinct stages on a slice, ascending. */
        int[] stagesOn(int slice) {
            int[] stages = slices.get(slice);
            boolean current = true;
            for (int i = 0; i < stages.length; i++) {
                stages[i] = merged.find(stages[i]);
                current &= i == 0 || stages[i - 1] < stages[i];
            }
            if (!current) {
                Arrays.sort(stages);
                int distinct = 1;
                for (int stage : stages) {
                    if (stage != stages[distinct - 1]) {
                        stages[distinct++] = stage;
                    }
                }
                slices.set(slice, Arrays.copyOf(stages, distinct));
            }
            return slices.get(slice);
        }

        double gain(int[] stages) {
            if (stages.length == 2) {
                return merged.gain(stages[0], stages[1]);
            }
            Arrays.fill(sum, 0);
            double apart = 0;
            for (int stage : stages) {
                Vectors.add(sum, merged.tally(stage));
                apart += merged.score(stage);
            }
            return problem.round(problem.objective().of(sum) - apart);
        }
    }
}
