package dev.floret.infer;

import dev.floret.data.check.Bins;
import dev.floret.model.Context;
import dev.floret.model.TooLargeException;
import dev.floret.model.tree.EventTree;
import dev.floret.support.Bits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Something that may happen, in the names of variables and levels. Immutable. */
public final class Event {
    /** The event that always happens. */
    public static final Event ALWAYS = new Event(List.of());

    private static final int MOST_CONTEXTS = 4_096;

    // The event is that all of these hold.
    private final List<Clause> clauses;

    /** A condition in words, the variables that it names, and the disjoint contexts of a tree in which it holds. */
    private record Clause(String text, List<String> variables, Function<EventTree, List<Context>> contexts) {}

    private Event(List<Clause> clauses) {
        this.clauses = clauses;
    }

    /** A variable takes any one of some levels. */
    public static Event of(String variable, String... levels) {
        return of(variable, List.of(levels));
    }

    public static Event of(String variable, List<String> levels) {
        if (levels.isEmpty()) {
            throw new IllegalArgumentException("an event needs at least one level of " + variable);
        }
        List<String> allowed = List.copyOf(levels);
        List<String> runs = Bins.inRuns(allowed);
        String text = variable + " = " + (runs.size() == 1 ? runs.get(0) : "(" + String.join(" or ", runs) + ")");
        return of(new Clause(text, List.of(variable), tree -> {
            int index = tree.indexOf(variable);
            int[] outcomes =
                    allowed.stream().mapToInt(tree.variable(index)::outcome).toArray();
            return List.of(Context.of(tree.variables(), Map.of(index, Bits.of(outcomes))));
        }));
    }

    public Event and(String variable, String... levels) {
        return and(of(variable, levels));
    }

    public Event and(Event other) {
        return new Event(Stream.concat(clauses.stream(), other.clauses.stream()).toList());
    }

    public Event or(Event other) {
        return of(new Clause("(" + this + " or " + other + ")", and(other).names(), tree -> {
            List<Context> contexts = new ArrayList<>(contexts(tree));
            contexts.addAll(intersect(outside(contexts, tree), other.contexts(tree)));
            return contexts;
        }));
    }

    /** This event not happening. */
    public Event not() {
        return of(new Clause("not (" + this + ")", names(), tree -> outside(contexts(tree), tree)));
    }

    /** Whether the event states no condition. */
    public boolean isAlways() {
        return clauses.isEmpty();
    }

    @Override
    public String toString() {
        return isAlways() ? "always" : clauses.stream().map(Clause::text).collect(Collectors.joining(" and "));
    }

    /** The disjoint, non-empty contexts in which the event happens. */
    @SuppressWarnings("exports")
    public List<Context> contexts(EventTree tree) {
        List<Context> contexts = List.of(Context.any(tree.variables()));
        for (Clause clause : clauses) {
            contexts = intersect(contexts, clause.contexts.apply(tree));
        }
        return contexts;
    }

    /** Each of the conditions that must all hold. */
    List<Event> conditions() {
        return clauses.stream().map(Event::of).toList();
    }

    /** The event without the clauses that name a variable at or after a place in the order. */
    Event before(EventTree tree, int end) {
        return new Event(clauses.stream()
                .filter(clause -> of(clause).variables(tree).length() <= end)
                .toList());
    }

    /** The places in a tree of the variables that the event names. */
    @SuppressWarnings("exports")
    public BitSet variables(EventTree tree) {
        return Bits.of(names().stream().mapToInt(tree::indexOf).toArray());
    }

    private static Event of(Clause clause) {
        return new Event(List.of(clause));
    }

    private List<String> names() {
        return clauses.stream().flatMap(clause -> clause.variables.stream()).toList();
    }

    private static List<Context> intersect(List<Context> first, List<Context> second) {
        List<Context> both = first.stream()
                .flatMap(one -> second.stream().map(one::and))
                .filter(context -> !context.isEmpty())
                .limit(MOST_CONTEXTS + 1)
                .toList();
        if (both.size() > MOST_CONTEXTS) {
            throw new TooLargeException(
                    "the event falls into more than " + MOST_CONTEXTS + " separate cases, the limit");
        }
        return both;
    }

    /** Splits what lies outside each context by the first of its conditions that fails. */
    private static List<Context> outside(List<Context> contexts, EventTree tree) {
        List<Context> outsideAll = List.of(Context.any(tree.variables()));
        for (Context context : contexts) {
            List<Context> failures = new ArrayList<>();
            Context holdsSoFar = Context.any(tree.variables());
            for (int variable : context.constrained()) {
                BitSet others = context.outcomes(variable);
                others.flip(0, tree.variable(variable).arity());
                failures.add(holdsSoFar.with(variable, others));
                holdsSoFar = holdsSoFar.with(variable, context.outcomes(variable));
            }
            outsideAll = intersect(outsideAll, failures);
        }
        return outsideAll;
    }
}
