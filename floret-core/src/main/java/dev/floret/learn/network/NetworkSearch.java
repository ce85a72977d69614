package dev.floret.learn.network;

import dev.floret.learn.count.SparseRows;
import dev.floret.learn.network.FamilyScores.Family;
import dev.floret.learn.run.LearningRun;
import dev.floret.learn.run.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Hill-climbing over Bayesian networks, by adding, deleting and reversing arcs. At a peak it goes on
 * downhill for a while, never undoing its latest moves (tabu), and keeps the best network seen.
 * Among equal moves, an arc from an earlier column to a later one wins.
 */
public final class NetworkSearch {
    private static final int TABU_MOVES = 15;
    private static final int PATIENCE = 60;
    private static final int PATIENCE_AFTER_PERTURBATION = 5;
    private static final int IDLE_PERTURBATIONS_PER_VARIABLE = 2;
    // In cells of the data table, counted once for each family scored and each scan for a move.
    private static final long MOST_PERTURBING_WORK = 150_000_000;

    private final FamilyScores families;
    private final List<BitSet> candidates;
    private final LearningRun run;
    private final long workPerFamily;
    private final List<Family> current;
    private final Map<Key, Family> scored = new ConcurrentHashMap<>();
    private final Ancestors ancestors;
    private long scans;

    private record Key(int child, BitSet parents) {}

    /** Toggles the arc from {@code parent} to {@code child}, and for a reversal the opposite arc too. */
    private record Move(int parent, int child, boolean reverses) {
        boolean joins(int first, int second) {
            return (parent == first && child == second) || (parent == second && child == first);
        }
    }

    /**
     * Prepares to choose each variable's parents among its candidates.
     *
     * @param seeds parents to start from, which form no cycle; a variable with too many starts with none
     */
    public NetworkSearch(
            SparseRows rows, List<BitSet> candidates, List<int[]> seeds, FamilyScores.Scorer scorer, LearningRun run) {
        this.families = new FamilyScores(rows, scorer, run, run.options().maxParents);
        this.candidates = candidates;
        this.run = run;
        this.workPerFamily = (long) rows.size() * rows.variables();
        this.ancestors = new Ancestors(rows.variables());
        this.current =
                new ArrayList<>(run.workers().map(rows.variables(), v -> family(v, families.seed(v, seeds.get(v)))));
    }

    public List<BitSet> parents() {
        return current.stream().map(family -> family.parents).toList();
    }

    double score(int child) {
        return current.get(child).score;
    }

    public NetworkSearch climb(int maxMoves) {
        climb(maxMoves, PATIENCE);
        return this;
    }

    /** Iterated local search: removes the arcs at one variable after another and climbs again, which frees wrongly directed arcs. */
    public NetworkSearch perturb() {
        long limit = work() + MOST_PERTURBING_WORK;
        int idle = 0;
        for (int v = 0;
                idle < IDLE_PERTURBATIONS_PER_VARIABLE * current.size() && work() < limit;
                v = (v + 1) % current.size()) {
            List<Family> before = List.copyOf(current);
            for (int child = 0; child < current.size(); child++) {
                if (current.get(child).parents.get(v)) {
                    toggle(v, child);
                }
            }
            current.set(v, family(v, new BitSet()));
            climb(Step.UNLIMITED, PATIENCE_AFTER_PERTURBATION);
            idle = run.isBetter(total(current), total(before)) ? 0 : idle + 1;
            if (idle > 0) {
                restore(before);
            }
        }
        return this;
    }

    private void climb(int maxMoves, int patience) {
        // With few variables a long memory would soon forbid every pair.
        long tenure = Math.min(TABU_MOVES, (long) current.size() * (current.size() - 1) / 4);
        Deque<Move> tabu = new ArrayDeque<>();
        List<Family> best = List.copyOf(current);
        double aboveBest = 0;
        for (int made = 0, idle = 0; made < maxMoves && idle < patience; made++, idle++) {
            Move move = bestMove(tabu, aboveBest);
            if (move == null) {
                break;
            }
            // A gain that is foreseen is rounded otherwise than its undoing, and a cycle of those could seem to climb.
            aboveBest += toggle(move.parent, move.child);
            if (move.reverses) {
                aboveBest += toggle(move.child, move.parent);
            }
            tabu.addFirst(move);
            if (tabu.size() > tenure) {
                tabu.removeLast();
            }
            if (run.isBetter(aboveBest, 0)) {
                best = List.copyOf(current);
                aboveBest = 0;
                idle = -1;
            }
            run.workers().step();
        }
        restore(best);
    }

    private @Nullable Move bestMove(Deque<Move> tabu, double aboveBest) {
        scans++;
        ancestors.update(parents());
        Move best = null;
        double bar = Double.NEGATIVE_INFINITY;
        for (int child = current.size() - 1; child >= 0; child--) {
            Family family = current.get(child);
            BitSet own = family.parents;
            for (int parent = family.nextAbove(0, bar); parent >= 0; parent = family.nextAbove(parent + 1, bar)) {
                double gain = family.gains[parent];
                if (run.isBetter(gain, bar)
                        && candidates.get(child).get(parent)
                        && (own.get(parent) || !ancestors.hasPath(child, parent))
                        && isAllowed(parent, child, tabu, aboveBest + gain)) {
                    best = new Move(parent, child, false);
                    bar = gain;
                }
            }
            for (int parent = own.nextSetBit(0); parent >= 0; parent = own.nextSetBit(parent + 1)) {
                double gain = family.gains[parent] + current.get(parent).gains[child];
                if (run.isBetter(gain, bar)
                        && isOnlyPath(parent, own)
                        && isAllowed(parent, child, tabu, aboveBest + gain)) {
                    best = new Move(parent, child, true);
                    bar = gain;
                }
            }
        }
        return best;
    }

    /** A recent move may be undone only if that beats the best network so far. */
    private boolean isAllowed(int parent, int child, Deque<Move> tabu, double aboveBest) {
        return run.isBetter(aboveBest, 0) || tabu.stream().noneMatch(recent -> recent.joins(parent, child));
    }

    private boolean isOnlyPath(int parent, BitSet coparents) {
        return coparents.stream().noneMatch(other -> ancestors.hasPath(parent, other));
    }

    /** Returns the change of the score. */
    private double toggle(int parent, int child) {
        Family before = current.get(child);
        BitSet changed = (BitSet) before.parents.clone();
        changed.flip(parent);
        current.set(child, family(child, changed));
        return current.get(child).score - before.score;
    }

    private Family family(int child, BitSet parents) {
        Key key = new Key(child, parents);
        Family known = scored.get(key);
        if (known == null) {
            known = families.of(child, parents, candidates.get(child));
            scored.put(key, known);
        }
        return known;
    }

    private void restore(List<Family> saved) {
        IntStream.range(0, saved.size()).forEach(v -> current.set(v, saved.get(v)));
    }

    private long work() {
        return scored.size() * workPerFamily + scans * current.size() * current.size();
    }

    private static double total(List<Family> network) {
        return network.stream().mapToDouble(family -> family.score).sum();
    }
}
