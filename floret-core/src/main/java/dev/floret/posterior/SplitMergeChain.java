package dev.floret.posterior;

import dev.floret.support.LogSpace;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ArraySampler;

/**
 * A Markov chain over stagings. A sweep draws each cell's stage given the others (Neal 2000, algorithm 3), and then
 * proposes to split a stage or merge two, allocating their cells one by one (Dahl and Newcomb 2022).
 */
final class SplitMergeChain {
    private static final int CELLS_PER_PROPOSAL = 8;

    private final PartitionModel model;
    private final SplittableRandom random;
    private final List<List<int[]>> linesThrough;
    private final List<Group> stages = new ArrayList<>();
    private final Group[] stageOf;
    private final double[] scratch;

    /** A stage, or a part of one that is being split. */
    private final class Group {
        final BitSet members = new BitSet();
        final double[] tally = new double[model.arity()];
        int size;
        int floret;
        double logWeight;

        Group add(int cell) {
            return change(cell, 1);
        }

        Group change(int cell, int sign) {
            members.flip(cell);
            size += sign;
            floret = model.floret(cell);
            Vectors.add(tally, sign, model.counts(cell));
            logWeight = size == 0 ? 0 : model.logWeight(size, tally, cell);
            return this;
        }

        /** What one more cell would add to the log weight. */
        double gain(int cell) {
            System.arraycopy(tally, 0, scratch, 0, scratch.length);
            Vectors.add(scratch, model.counts(cell));
            return model.logWeight(size + 1, scratch, cell) - logWeight;
        }

        boolean keepsRuns() {
            return model.lines().stream().allMatch(line -> PartitionModel.isRun(line, members::get));
        }
    }

    /** Starts with every cell apart, or with as many together as may be. */
    SplitMergeChain(PartitionModel model, boolean apart, SplittableRandom random) {
        this.model = model;
        this.random = random;
        this.scratch = new double[model.arity()];
        this.stageOf = new Group[model.cells()];
        this.linesThrough = IntStream.range(0, model.cells())
                .mapToObj(cell -> model.lines().stream()
                        .filter(line -> Arrays.stream(line).anyMatch(member -> member == cell))
                        .toList())
                .toList();
        for (int cell = 0; cell < model.cells(); cell++) {
            int next = cell;
            put(
                    cell,
                    stages.stream()
                            .filter(stage -> !apart && accepts(stage, next))
                            .findFirst()
                            .orElseGet(Group::new));
        }
    }

    void sweep() {
        for (int cell = 0; cell < model.cells(); cell++) {
            redraw(cell);
        }
        for (int made = 0; made <= model.cells() / CELLS_PER_PROPOSAL; made++) {
            int first = random.nextInt(model.cells());
            int second = random.nextInt(model.cells());
            if (first != second && model.floret(first) == model.floret(second)) {
                splitOrMerge(first, second);
            }
        }
    }

    int stageCount() {
        return stages.size();
    }

    double logWeight() {
        return stages.stream().mapToDouble(stage -> stage.logWeight).sum();
    }

    void addTo(StageOdds odds, double probability) {
        stages.forEach(stage -> odds.addStage((BitSet) stage.members.clone(), probability));
        odds.addCount(stages.size(), probability);
    }

    private void redraw(int cell) {
        Group own = stageOf[cell];
        if (!keepsRunsIfFlipped(own, cell)) {
            return;
        }
        if (own.change(cell, -1).size == 0) {
            stages.remove(own);
        }
        // The largest log weight, after adding Gumbel noise to each, is a draw in proportion to the weights.
        Group chosen = new Group();
        double highest = chosen.gain(cell) + gumbel();
        for (Group stage : stages) {
            double key = accepts(stage, cell) ? stage.gain(cell) + gumbel() : LogSpace.ZERO;
            if (key > highest) {
                highest = key;
                chosen = stage;
            }
        }
        put(cell, chosen);
    }

    private void splitOrMerge(int first, int second) {
        Group one = stageOf[first];
        Group other = stageOf[second];
        boolean splitting = one.equals(other);
        BitSet union = (BitSet) one.members.clone();
        union.or(other.members);
        double logUnion = model.logWeight(union);
        double bar = logUniform();
        // The chance of the reverse split can only count against a merge, so most are refused without it.
        if (!splitting && bar >= logUnion - one.logWeight - other.logWeight) {
            return;
        }
        Group left = new Group().add(first);
        Group right = new Group().add(second);
        double logProposal = 0;
        for (int cell : shuffled(union)) {
            if (cell != first && cell != second) {
                double toLeft = left.gain(cell);
                double toRight = right.gain(cell);
                double logTotal = LogSpace.add(toLeft, toRight);
                boolean goesLeft = splitting ? logUniform() < toLeft - logTotal : one.members.get(cell);
                logProposal += (goesLeft ? toLeft : toRight) - logTotal;
                (goesLeft ? left : right).add(cell);
            }
        }
        double forSplit = left.logWeight + right.logWeight - logUnion - logProposal;
        if (splitting && bar < forSplit && left.keepsRuns() && right.keepsRuns()) {
            stages.remove(one);
            for (Group part : List.of(left, right)) {
                stages.add(part);
                part.members.stream().forEach(cell -> stageOf[cell] = part);
            }
        } else if (!splitting && bar < -forSplit) {
            stages.remove(other);
            other.members.stream().forEach(cell -> put(cell, one));
        }
    }

    private void put(int cell, Group stage) {
        if (stage.size == 0) {
            stages.add(stage);
        }
        stageOf[cell] = stage.add(cell);
    }

    private boolean accepts(Group stage, int cell) {
        return stage.floret == model.floret(cell) && keepsRunsIfFlipped(stage, cell);
    }

    private boolean keepsRunsIfFlipped(Group stage, int cell) {
        for (int[] line : linesThrough.get(cell)) {
            if (!PartitionModel.isRun(line, other -> stage.members.get(other) != (other == cell))) {
                return false;
            }
        }
        return true;
    }

    private int[] shuffled(BitSet cells) {
        return ArraySampler.shuffle(random::nextLong, cells.stream().toArray());
    }

    private double logUniform() {
        return -random.nextExponential();
    }

    private double gumbel() {
        return -Math.log(random.nextExponential());
    }
}
