package dev.floret.staging.merge;

import com.carrotsearch.hppc.IntArrayDeque;
import com.carrotsearch.hppc.cursors.IntCursor;
import dev.floret.staging.bound.Candidates;
import dev.floret.staging.bound.Ceilings;
import dev.floret.support.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Joins the best pair of stages again and again. Each stage remembers its best partner among those that came before it,
 * and looks for another only when that pair comes up and the partner has gone (Müllner 2011). So a step costs about one
 * pass over the stages, in which {@link Ceilings} rule out most. Interchangeable stages are one <em>kind</em>, and are
 * tried once. Among equal pairs, the one whose kinds came first wins.
 */
public final class Agglomeration<S> {
    /** Numbered stages, and what makes a pair of them good to join. */
    public interface Criterion<S> {
        /** What {@link #gain} needs to know of a stage. */
        S summarise(int stage);

        /** The number of the kind that a stage belongs to, which is {@code unused} if it is like none before. */
        default int kindOf(int stage, int unused) {
            return unused;
        }

        /** Higher is better. Symmetric in its two summaries. */
        double gain(S first, S second);

        /** No pair that gains less is joined. */
        double leastGain();

        /** Bounds on {@link #gain} for so many stages, if any are known. */
        default Optional<Ceilings<S>> ceilings(int slots) {
            return Optional.empty();
        }

        /** Whether {@link #allows} may refuse a pair. */
        boolean isConstrained();

        /** Whether two stages may be joined, which depends on those two alone. */
        boolean allows(int first, int second);

        /** Joins two stages, and returns the result. */
        int join(int first, int second);

        /** Whether, without a constraint, the best pair are always neighbours in the order of {@link #position}. */
        default boolean isLinear() {
            return false;
        }

        default double position(S summary) {
            return 0;
        }

        /** Whether a pair's gain stays the same as others join, and several can be worked out at once. */
        default boolean hasFixedGains() {
            return true;
        }
    }

    private final class Pair implements Comparable<Pair> {
        final double gain;
        final Kind owner;
        final Kind partner;

        Pair(double gain, Kind owner, Kind partner) {
            this.gain = gain;
            this.owner = owner;
            this.partner = partner;
        }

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

    private final class Kind extends Candidates.Candidate<S> {
        final int number;
        final double position;
        final IntArrayDeque stages = new IntArrayDeque(1);

        @Nullable
        Pair best;

        Kind(int number, S summary, double position) {
            super(summary);
            this.number = number;
            this.position = position;
        }

        boolean canJoin(Kind other) {
            return !other.stages.isEmpty()
                    && stages.size() > (other.number == number ? 1 : 0)
                    && (!constrained || allowedWith(other).length > 0);
        }

        /** The first stage of this kind and of another that may be joined; empty if no two may. */
        int[] allowedWith(Kind other) {
            for (IntCursor own : stages) {
                for (IntCursor partner : other.stages) {
                    if (own.value != partner.value && criterion.allows(own.value, partner.value)) {
                        return new int[] {own.value, partner.value};
                    }
                }
            }
            return new int[0];
        }
    }

    private final Criterion<S> criterion;
    private final Workers workers;
    private final boolean constrained;
    private final boolean linear;
    // Whether a join can change which other pairs are best, so that a kind must also look at those after it.
    private final boolean looksAhead;
    private final List<Kind> kinds = new ArrayList<>();
    private final Candidates<S, Kind> live;
    private final NavigableSet<Kind> line = new TreeSet<>(
            Comparator.<Kind>comparingDouble(kind -> kind.position).thenComparingInt(kind -> kind.number));
    private final PriorityQueue<Pair> pairs = new PriorityQueue<>();

    private Agglomeration(Criterion<S> criterion, Workers workers) {
        this.criterion = criterion;
        this.workers = workers;
        this.constrained = criterion.isConstrained();
        this.linear = criterion.isLinear() && !constrained;
        this.looksAhead = constrained || !criterion.hasFixedGains();
        this.live = new Candidates<>(criterion::ceilings);
    }

    /** Joins stages until no pair is accepted or it has made {@code maxJoins} joins, and returns how many it made. */
    public static <S> int run(int[] stages, Criterion<S> criterion, int maxJoins, Workers workers) {
        return maxJoins <= 0 ? 0 : new Agglomeration<>(criterion, workers).run(stages, maxJoins);
    }

    private int run(int[] stages, int maxJoins) {
        for (int stage : stages) {
            enter(stage);
        }
        findFirstPartners();
        int joins = 0;
        while (joins < maxJoins && !pairs.isEmpty()) {
            Pair pair = pairs.remove();
            Kind owner = pair.owner;
            if (!pair.equals(owner.best) || owner.stages.isEmpty()) {
                continue;
            }
            if (owner.canJoin(pair.partner)
                    && (criterion.hasFixedGains()
                            || criterion.gain(owner.summary, pair.partner.summary) >= pair.gain)) {
                int[] chosen = owner.allowedWith(pair.partner);
                Kind joined = enter(criterion.join(leave(owner, chosen[0]), leave(pair.partner, chosen[1])));
                pairs.add(pair);
                // Under a constraint, any new stage can open new pairs to its kind.
                if (constrained || joined.stages.size() <= 2) {
                    findPartner(joined);
                }
                joins++;
                workers.step();
            } else {
                findPartner(owner);
            }
        }
        return joins;
    }

    /** Each pair need be seen from one side only, so a kind first looks among those before it. */
    private void findFirstPartners() {
        List<Kind> all = live.all();
        if (linear) {
            all.forEach(this::findPartner);
            return;
        }
        int stride = all.size() >= 256 && criterion.hasFixedGains() && live.isThreadSafe() ? 64 : 1;
        workers.forEach(stride, offset -> {
            for (int i = offset; i < all.size(); i += stride) {
                all.get(i).best = bestBefore(all.get(i), i + 1);
            }
        });
        all.forEach(kind -> offer(kind, kind.best));
    }

    private void findPartner(Kind kind) {
        if (linear) {
            Pair best = better(null, kind, kind);
            best = better(best, kind, line.lower(kind));
            offer(kind, better(best, kind, line.higher(kind)));
        } else {
            offer(kind, bestBefore(kind, looksAhead ? live.end() : kind.slot() + 1));
        }
    }

    private @Nullable Pair bestBefore(Kind kind, int end) {
        double[] ceilings = live.ceilings(kind.summary, end);
        Pair best = null;
        double bar = criterion.leastGain();
        for (int slot = end - 1; slot >= 0; slot--) {
            if (ceilings[slot] >= bar) {
                best = better(best, kind, live.at(slot));
                bar = best == null ? bar : best.gain;
            }
        }
        workers.checkpoint();
        return best;
    }

    /** The better of a kind's best pair so far and its pair with another, if that one may be joined. */
    private @Nullable Pair better(@Nullable Pair best, Kind kind, @Nullable Kind other) {
        if (other == null) {
            return best;
        }
        double gain = criterion.gain(kind.summary, other.summary);
        boolean wins = best == null
                ? gain >= criterion.leastGain()
                : gain > best.gain || (gain == best.gain && other.number < best.partner.number);
        return wins && kind.canJoin(other) ? new Pair(gain, kind, other) : best;
    }

    private void offer(Kind kind, @Nullable Pair best) {
        kind.best = best;
        if (best != null) {
            pairs.add(best);
        }
    }

    private Kind enter(int stage) {
        int number = criterion.kindOf(stage, kinds.size());
        if (number == kinds.size()) {
            S summary = criterion.summarise(stage);
            kinds.add(new Kind(number, summary, linear ? criterion.position(summary) : 0));
        }
        Kind kind = kinds.get(number);
        if (kind.stages.isEmpty()) {
            live.add(kind);
            if (linear) {
                line.add(kind);
            }
        }
        kind.stages.addLast(stage);
        return kind;
    }

    private int leave(Kind kind, int stage) {
        if (kind.stages.getFirst() == stage) {
            kind.stages.removeFirst();
        } else {
            kind.stages.removeFirst(stage);
        }
        if (kind.stages.isEmpty()) {
            live.remove(kind);
            line.remove(kind);
        }
        return stage;
    }
}
