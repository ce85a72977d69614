package dev.floret.staging.bound;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The stages that a search may choose among, in the order in which they came, with their {@link Ceilings}. One that
 * leaves empties its slot, and the slots are closed up now and then.
 */
public final class Candidates<S, C extends Candidates.Candidate<S>> {
    // Fewer are tried sooner than they are bounded.
    private static final int FEWEST_BOUNDED = 48;

    /** A stage, or several that are alike. */
    public static class Candidate<S> {
        public final S summary;
        int slot;

        public Candidate(S summary) {
            this.summary = summary;
        }

        /** Its place among the candidates, until one is added or removed. */
        public final int slot() {
            return slot;
        }
    }

    private final IntFunction<Optional<Ceilings<S>>> newCeilings;
    private final List<@Nullable C> slots = new ArrayList<>();
    // Made when they are first asked for, and again once the slots are full or have been closed up.
    private @Nullable Ceilings<S> ceilings;
    private boolean bounded;
    private int capacity;
    private int empty;

    /** Takes its bounds, if there are any, from a function of the number of slots. */
    public Candidates(IntFunction<Optional<Ceilings<S>>> newCeilings) {
        this.newCeilings = newCeilings;
    }

    /** The number of slots, empty ones included. */
    public int end() {
        return slots.size();
    }

    public @Nullable C at(int slot) {
        return slots.get(slot);
    }

    public List<C> all() {
        return slots.stream().filter(Objects::nonNull).toList();
    }

    public void add(C candidate) {
        candidate.slot = slots.size();
        slots.add(candidate);
        if (slots.size() > capacity) {
            ceilings = null;
        } else if (ceilings != null) {
            ceilings.set(candidate.slot, candidate.summary);
        }
    }

    public void remove(C candidate) {
        slots.set(candidate.slot, null);
        if (++empty > slots.size() / 4 + 16) {
            List<C> left = all();
            slots.clear();
            ceilings = null;
            empty = 0;
            left.forEach(this::add);
        }
    }

    /** The bounds on the gains of a stage with the slots below {@code end}, good until the next call. */
    public double[] ceilings(S stage, int end) {
        return prepared().of(stage, end);
    }

    /** Whether several threads may ask for {@link #ceilings} while no candidate changes. */
    public boolean isThreadSafe() {
        prepared();
        return !bounded;
    }

    private Ceilings<S> prepared() {
        if (ceilings == null) {
            capacity = slots.size() + slots.size() / 4 + 16;
            Optional<Ceilings<S>> bounds =
                    slots.size() - empty < FEWEST_BOUNDED ? Optional.empty() : newCeilings.apply(capacity);
            bounds.ifPresent(fresh -> all().forEach(candidate -> fresh.set(candidate.slot, candidate.summary)));
            bounded = bounds.isPresent();
            ceilings = bounded ? bounds.get() : Ceilings.none(capacity);
        }
        return ceilings;
    }
}
