package dev.floret.staging;

import com.carrotsearch.hppc.IntArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Joins the best pair of stages again and again. Each stage remembers its best partner, and looks
 * for another only when that pair comes up and the partner has gone, so a step costs about one pass
 * over the stages. Stages with equal tallies are one <em>kind</em>, and are tried once. Among equal
 * pairs, the one whose kinds came first wins.
 */
final class Agglomeration {
    private static final int KINDS_PER_TASK = 8_192;

    /** What makes a pair good to join. */
    interface Criterion {
        /** What {@link #gain} needs to know of a tally. */
        double[] summarise(double[] tally);

        /** Higher is better. Symmetric in its two summaries. */
        double gain(double[] first, double[] second);

        boolean accepts(double gain);

        /** A level such that the best pair are always neighbours in the order of its proportion, or -1. */
        int lineLevel();
    }

    private record Pair(double gain, Kind owner, Kind partner) implements Comparable<Pair> {
        @Override
        public int compareTo(Pair other) {
            int order = Double.compare(other.gain, gain);
            order = order != 0 ? order : Integer.compare(earlier(), other.earlier());
            return order != 0 ? order : Integer.compare(later(), other.later());
        }

        int earlier() {
            return Math.min(owner.number, partner.number);
        }

        int later() {
            return Math.max(owner.number, partner.number);
        }
    }

    private static final class Kind {
        final int number;
        final double[] summary;
        final double position;
        final IntArrayDeque stages = new IntArrayDeque(1);
        int place;

        @Nullable
        Pair best;

        Kind(int number, double[] summary, double position) {
            this.number = number;
            this.summary = summary;
            this.position = position;
        }

        boolean canJoin(Kind other) {
            return !other.stages.isEmpty() && stages.size() > (other.number == number ? 1 : 0);
        }
    }

    private final StagingProblem problem;
    private final Pool pool;
    private final Criterion criterion;
    private final int lineLevel;
    private final Tallies distinct;
    private final List<Kind> kinds = new ArrayList<>();
    private final List<Kind> live = new ArrayList<>();
    private final NavigableSet<Kind> line = new TreeSet<>(
            Comparator.<Kind>comparingDouble(kind -> kind.position).thenComparingInt(kind -> kind.number));
    private final PriorityQueue<Pair> pairs = new PriorityQueue<>();

    private Agglomeration(StagingProblem problem, Pool pool, Criterion criterion) {
        this.problem = problem;
        this.pool = pool;
        this.criterion = criterion;
        this.lineLevel = criterion.lineLevel();
        this.distinct = new Tallies(problem.tally(0).length);
    }

    /** Joins the pool's stages until no pair is accepted, or it has made {@code maxJoins} joins in all. */
    static void run(StagingProblem problem, Pool pool, Criterion criterion, int maxJoins) {
        new Agglomeration(problem, pool, criterion).run(maxJoins);
    }

    private void run(int maxJoins) {
        for (int stage : pool.stages()) {
            enter(stage);
        }
        findFirstPartners();
        while (pool.joins() < maxJoins && !pairs.isEmpty()) {
            Pair pair = pairs.remove();
            Kind owner = pair.owner;
            if (!pair.equals(owner.best) || owner.stages.isEmpty()) {
                continue;
            }
            if (owner.canJoin(pair.partner)) {
                Kind joined = enter(pool.join(leave(owner), leave(pair.partner)));
                pairs.add(pair);
                if (joined.stages.size() <= 2) {
                    findPartner(joined);
                }
                problem.workers().step();
            } else {
                findPartner(owner);
            }
        }
    }

    /** Each pair need be seen from one side only, so a kind first looks among those before it. */
    private void findFirstPartners() {
        if (lineLevel >= 0) {
            live.forEach(this::findPartner);
            return;
        }
        int stride = live.size() < 256 ? 1 : 64;
        problem.workers().forEach(stride, offset -> {
            for (int i = offset; i < live.size(); i += stride) {
                live.get(i).best = bestAmong(live.get(i), live, 0, i + 1);
                problem.workers().checkpoint();
            }
        });
        live.forEach(kind -> offer(kind, kind.best));
    }

    private void findPartner(Kind kind) {
        if (lineLevel >= 0) {
            List<Kind> near = new ArrayList<>(List.of(kind));
            for (Kind neighbour : new @Nullable Kind[] {line.lower(kind), line.higher(kind)}) {
                if (neighbour != null) {
                    near.add(neighbour);
                }
            }
            offer(kind, bestAmong(kind, near, 0, near.size()));
            return;
        }
        int tasks = 1 + live.size() / KINDS_PER_TASK;
        @Nullable Pair[] found = new Pair[tasks];
        problem.workers()
                .forEach(
                        tasks,
                        task -> found[task] =
                                bestAmong(kind, live, task * KINDS_PER_TASK, (task + 1) * KINDS_PER_TASK));
        Pair best = null;
        for (Pair pair : found) {
            best = best == null || (pair != null && pair.compareTo(best) < 0) ? pair : best;
        }
        offer(kind, best);
    }

    private @Nullable Pair bestAmong(Kind kind, List<Kind> others, int from, int to) {
        Kind best = null;
        double bestGain = Double.NEGATIVE_INFINITY;
        for (int i = from, end = Math.min(to, others.size()); i < end; i++) {
            Kind other = others.get(i);
            double gain = criterion.gain(kind.summary, other.summary);
            if (gain >= bestGain
                    && (best == null || gain > bestGain || other.number < best.number)
                    && kind.canJoin(other)) {
                best = other;
                bestGain = gain;
            }
        }
        return best != null && criterion.accepts(bestGain) ? new Pair(bestGain, kind, best) : null;
    }

    private void offer(Kind kind, @Nullable Pair best) {
        kind.best = best;
        if (best != null) {
            pairs.add(best);
        }
    }

    private Kind enter(int stage) {
        double[] tally = pool.tally(stage);
        int number = distinct.numberOf(tally);
        if (number == kinds.size()) {
            kinds.add(new Kind(number, criterion.summarise(tally), problem.proportion(tally, Math.max(0, lineLevel))));
        }
        Kind kind = kinds.get(number);
        if (kind.stages.isEmpty()) {
            kind.place = live.size();
            live.add(kind);
            if (lineLevel >= 0) {
                line.add(kind);
            }
        }
        kind.stages.addLast(stage);
        return kind;
    }

    private int leave(Kind kind) {
        int stage = kind.stages.removeFirst();
        if (kind.stages.isEmpty()) {
            Kind moved = live.remove(live.size() - 1);
            if (moved.number != kind.number) {
                moved.place = kind.place;
                live.set(kind.place, moved);
            }
            line.remove(kind);
        }
        return stage;
    }
}
