package dev.floret.gaps.em;

import static dev.floret.gaps.em.Lattice.BOOST;
import static dev.floret.gaps.em.Lattice.FROM;
import static dev.floret.gaps.em.Lattice.SLOTS;
import static dev.floret.gaps.em.Lattice.TO;

import com.carrotsearch.hppc.DoubleArrayList;
import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Builds a row's {@link Lattice}. A layer with too many states is thinned: the likely ones stay, and
 * the others are sampled and reweighted (Fearnhead and Clifford 2003), so that the row's probability stays unbiased.
 */
final class LatticeBuilder {
    private static final long HASH_BASE = 0x9e3779b97f4a7c15L;

    private final Slots slots;
    private final GapDependence dependence;
    private final double[] logProbabilities;
    private final double[][] skipOdds;
    private final SplittableRandom random;
    private final IntArrayList code = new IntArrayList();
    private final IntArrayList edges = new IntArrayList();
    private final DoubleArrayList logWeights = new DoubleArrayList();
    private boolean thinned;

    // The states that the next layer leaves: the outcomes of the live gaps in each, its weight, and the first's number.
    private int[] live = new int[0];
    private List<int[]> states = List.of();
    private double[] weights = new double[0];
    private int firstState;

    LatticeBuilder(
            Slots slots,
            GapDependence dependence,
            double[] logProbabilities,
            double[][] skipOdds,
            SplittableRandom random) {
        this.skipOdds = skipOdds;
        this.slots = slots;
        this.dependence = dependence;
        this.logProbabilities = logProbabilities;
        this.random = random;
    }

    /** Whether any layer so far was thinned. */
    boolean hasThinned() {
        return thinned;
    }

    /** The most that a lattice grows with each state that its layers may have. */
    long lengthPerState(int[] gaps) {
        long length = 0;
        for (int gap : gaps) {
            length +=
                    (long) slots.arity(gap) * (SLOTS + dependence.settledBy(gap).size());
        }
        return length;
    }

    /** The code of a lattice with at most {@code width} states to a layer, or null if no path gets through. */
    int @Nullable [] build(int[] row, int[] gaps, int width) {
        int[] history = row.clone();
        code.elementsCount = 0;
        live = new int[0];
        states = List.of(live);
        weights = new double[] {1};
        firstState = 0;
        for (int gap : gaps) {
            int[] stillLive = stillLive(gap);
            List<int[]> reached = branch(gap, history, stillLive);
            if (reached.isEmpty()) {
                return null;
            }
            live = stillLive;
            emit(gap, reached, width);
        }
        return code.toArray();
    }

    private int[] stillLive(int gap) {
        int[] still = new int[live.length + 1];
        int count = 0;
        for (int i = 0; i <= live.length; i++) {
            still[count] = i < live.length ? live[i] : gap;
            count += dependence.mattersAfter(still[count], gap) ? 1 : 0;
        }
        return Arrays.copyOf(still, count);
    }

    /** Lists the possible edges of one layer, and returns the states that they reach. */
    private List<int[]> branch(int gap, int[] history, int[] stillLive) {
        edges.elementsCount = 0;
        logWeights.elementsCount = 0;
        List<int[]> reached = new ArrayList<>();
        // Paths can meet only where some gap stops mattering.
        LongIntHashMap numbers = stillLive.length > live.length ? null : new LongIntHashMap();
        for (int state = 0; state < states.size(); state++) {
            for (int i = 0; i < live.length; i++) {
                history[live[i]] = states.get(state)[i];
            }
            double logWeight = Math.log(weights[state]);
            for (int outcome = 0; outcome < slots.arity(gap); outcome++) {
                history[gap] = outcome;
                int start = edges.size();
                edges.add(firstState + state, 0);
                edges.add(history[gap], 0);
                double log = logWeight + settle(gap, history);
                if (log == Double.NEGATIVE_INFINITY) {
                    edges.elementsCount = start;
                } else {
                    logWeights.add(skipOdds[gap][outcome] == 1 ? log : log + Math.log(skipOdds[gap][outcome]));
                    edges.set(start + TO, stateOf(history, stillLive, reached, numbers));
                }
            }
        }
        return reached;
    }

    private double settle(int gap, int[] history) {
        IntArrayList steps = dependence.settledBy(gap);
        double log = 0;
        for (int i = 0; i < steps.size() && log != Double.NEGATIVE_INFINITY; i++) {
            int slot = slots.of(steps.get(i), history);
            log += slot == Slots.IMPOSSIBLE ? Double.NEGATIVE_INFINITY : logProbabilities[slot];
            edges.add(slot);
        }
        return log;
    }

    private static int stateOf(int[] history, int[] gaps, List<int[]> reached, @Nullable LongIntHashMap numbers) {
        int[] outcomes = new int[gaps.length];
        long hash = 0;
        for (int i = 0; i < gaps.length; i++) {
            outcomes[i] = history[gaps[i]];
            hash = Long.rotateLeft((hash + outcomes[i] + 1) * HASH_BASE, 29);
        }
        if (numbers != null
                && !numbers.putIfAbsent(hash, reached.size())
                && Arrays.equals(reached.get(numbers.get(hash)), outcomes)) {
            return numbers.get(hash);
        }
        reached.add(outcomes);
        return reached.size() - 1;
    }

    /** Adds the listed edges to the code, without those to states that thinning leaves out. */
    private void emit(int gap, List<int[]> reached, int width) {
        int length = SLOTS + dependence.settledBy(gap).size();
        double[] arriving = arriving(reached.size(), length);
        double[] boosts = thin(arriving, width);
        firstState += states.size();
        states = new ArrayList<>();
        weights = new double[reached.size()];
        int[] numbers = new int[reached.size()];
        for (int state = 0; state < numbers.length; state++) {
            if (boosts[state] > 0) {
                numbers[state] = firstState + states.size();
                weights[states.size()] = arriving[state] * boosts[state];
                states.add(reached.get(state));
            }
        }
        int header = code.size();
        code.add(gap, 0);
        code.add(length, firstState + states.size());
        for (int edge = 0; edge < edges.size(); edge += length) {
            int to = edges.get(edge + TO);
            if (boosts[to] > 0) {
                edges.set(edge + TO, numbers[to]);
                double boost = boosts[to] * skipOdds[gap][edges.get(edge + Lattice.OUTCOME)];
                edges.set(edge + BOOST, Float.floatToIntBits((float) boost));
                code.add(edges.buffer, edge + FROM, length);
                code.buffer[header + Lattice.EDGES]++;
            }
        }
    }

    private double[] arriving(int reached, int length) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int edge = 0; edge < logWeights.size(); edge++) {
            largest = Math.max(largest, logWeights.get(edge));
        }
        double[] arriving = new double[reached];
        for (int edge = 0; edge < logWeights.size(); edge++) {
            // A floor keeps a state that is merely very unlikely from passing for impossible.
            arriving[edges.get(edge * length + TO)] += Math.max(1e-30, Math.exp(logWeights.get(edge) - largest));
        }
        return arriving;
    }

    /** For each state, 0 if it is left out, and otherwise one over its chance of staying. */
    private double[] thin(double[] arriving, int width) {
        double[] boosts = new double[arriving.length];
        if (arriving.length <= width) {
            Arrays.fill(boosts, 1);
            return boosts;
        }
        thinned = true;
        double bar = bar(arriving, width);
        double position = random.nextDouble();
        for (int state = 0; state < boosts.length; state++) {
            double chance = Math.min(1, arriving[state] / bar);
            position += chance;
            if (position >= 1) {
                position--;
                boosts[state] = 1 / chance;
            }
        }
        return boosts;
    }

    /** The weight from which a state is sure to stay, if {@code width} are to stay in all. */
    private static double bar(double[] arriving, int width) {
        double[] sorted = arriving.clone();
        Arrays.sort(sorted);
        int unsure = sorted.length - width + 1;
        double sum = Arrays.stream(sorted, 0, unsure).sum();
        int places = 1;
        for (; unsure < sorted.length && sorted[unsure] < sum / places; places++) {
            sum += sorted[unsure++];
        }
        return sum / places;
    }
}
