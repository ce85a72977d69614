package dev.floret.model;

import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.model.cells.Total;
import dev.floret.support.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The histories in which each of some variables takes one of some outcomes: "Class = (1st or 2nd) and Sex = Male".
 * Where stages go by points, a context also has {@linkplain #bands bands}: "Sex = Male and total 12 to 15".
 */
public final class Context {
    // Past this, a condition is put by the levels that it leaves out, if they are much fewer.
    private static final int MOST_LEVELS_NAMED = 12;

    private final List<Variable> variables;
    private final SortedMap<Integer, BitSet> conditions;
    private final List<Band> bands;

    private Context(List<Variable> variables, SortedMap<Integer, BitSet> conditions, List<Band> bands) {
        this.bands = bands;
        this.variables = variables;
        this.conditions = conditions;
    }

    /** The context that holds every history. */
    public static Context any(List<Variable> variables) {
        return of(variables, Map.of());
    }

    /** The context with these allowed outcomes, by variable. */
    public static Context of(List<Variable> variables, Map<Integer, BitSet> conditions) {
        SortedMap<Integer, BitSet> binding = new TreeMap<>();
        conditions.forEach((variable, outcomes) -> {
            if (outcomes.cardinality() < variables.get(variable).arity()) {
                binding.put(variable, (BitSet) outcomes.clone());
            }
        });
        return new Context(variables, binding, List.of());
    }

    /** The context with these allowed levels, by name. Names match as in {@link Names#indexOf}. */
    public static Context named(List<Variable> variables, Map<String, ? extends Collection<String>> levels) {
        Map<Integer, BitSet> conditions = new TreeMap<>();
        levels.forEach((name, labels) -> {
            int index = Names.indexOf(name, Variable.names(variables), "variable");
            BitSet outcomes = new BitSet();
            labels.forEach(label -> outcomes.set(variables.get(index).outcome(label)));
            conditions.merge(index, outcomes, Bits::both);
        });
        return of(variables, conditions);
    }

    /** The histories that lie in both contexts. */
    public Context and(Context other) {
        SortedMap<Integer, BitSet> all = new TreeMap<>(conditions);
        other.conditions.forEach((variable, outcomes) -> all.merge(variable, outcomes, Bits::both));
        Context both = new Context(variables, all, bands);
        for (Band band : other.bands) {
            both = both.and(band);
        }
        return both;
    }

    /** The histories of this context that lie in a band. */
    public Context and(Band band) {
        return with(band(band.total())
                .map(own -> own.between(Math.max(own.from(), band.from()), Math.min(own.to(), band.to())))
                .orElse(band));
    }

    /** This context with its band of one total replaced. */
    Context with(Band band) {
        List<Band> changed = new ArrayList<>(bands);
        changed.removeIf(own -> own.total().equals(band.total()));
        if (band.hasLowerBound() || band.hasUpperBound()) {
            changed.add(band);
        }
        changed.sort(Comparator.comparing(Band::name));
        return new Context(variables, conditions, List.copyOf(changed));
    }

    /** The ranges in which totals must lie, at most one for each total. */
    public List<Band> bands() {
        return bands;
    }

    @SuppressWarnings("exports")
    public Optional<Band> band(Total total) {
        return bands.stream().filter(band -> band.total().equals(total)).findAny();
    }

    /** This context with its condition on one variable replaced. */
    public Context with(int variable, BitSet outcomes) {
        if (outcomes.equals(conditions.get(variable))) {
            return this;
        }
        SortedMap<Integer, BitSet> changed = new TreeMap<>(conditions);
        changed.remove(variable);
        changed.putAll(of(variables, Map.of(variable, outcomes)).conditions);
        return new Context(variables, changed, bands);
    }

    /** The variables of the tree, with a condition or not. */
    public List<Variable> variables() {
        return variables;
    }

    /** The variables that have a condition on their outcomes, ascending. */
    public int[] constrained() {
        return conditions.keySet().stream().mapToInt(Integer::intValue).toArray();
    }

    /** The outcomes that a variable may take. */
    public BitSet outcomes(int variable) {
        BitSet outcomes = conditions.get(variable);
        if (outcomes != null) {
            return (BitSet) outcomes.clone();
        }
        return Bits.below(variables.get(variable).arity());
    }

    /** The outcomes that a variable may take, ascending. */
    public int[] allowed(int variable) {
        return outcomes(variable).stream().toArray();
    }

    /** Whether a history meets every condition. A value that was not recorded meets none. */
    public boolean contains(int[] history) {
        for (Map.Entry<Integer, BitSet> condition : conditions.entrySet()) {
            int outcome = history[condition.getKey()];
            if (outcome < 0 || !condition.getValue().get(outcome)) {
                return false;
            }
        }
        return bands.isEmpty() || bands.stream().allMatch(band -> band.contains(history));
    }

    /** Whether the conditions contradict each other. A band does so only if it lies beyond the reach of its total. */
    public boolean isEmpty() {
        return conditions.values().stream().anyMatch(BitSet::isEmpty)
                || bands.stream().anyMatch(band -> !band.total().mayLieIn(band.from(), band.to(), this::allowed));
    }

    /** The allowed levels of each variable that has a condition, by name. */
    public Map<String, List<String>> levels() {
        Map<String, List<String>> levels = new LinkedHashMap<>();
        conditions.forEach((index, outcomes) -> {
            Variable variable = variables.get(index);
            levels.put(
                    variable.name(), outcomes.stream().mapToObj(variable::label).toList());
        });
        return Collections.unmodifiableMap(levels);
    }

    @Override
    public String toString() {
        if (conditions.isEmpty() && bands.isEmpty()) {
            return "always";
        }
        return Stream.concat(
                        conditions.entrySet().stream()
                                .map(condition -> inWords(variables.get(condition.getKey()), condition.getValue())),
                        bands.stream().map(Band::toString))
                .collect(Collectors.joining(" and "));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Context that
                && conditions.equals(that.conditions)
                && bands.equals(that.bands)
                && variables.equals(that.variables);
    }

    @Override
    public int hashCode() {
        // The map's own hash adds those of its entries, and collides badly on small bit sets.
        return 31 * Arrays.hashCode(conditions.entrySet().toArray()) + bands.hashCode();
    }

    /** The first history that has the allowed outcomes. It need not lie in the {@link #bands}. */
    public int[] firstHistory() {
        int[] history = new int[variables.size()];
        conditions.forEach((variable, outcomes) -> history[variable] = Math.max(0, outcomes.nextSetBit(0)));
        return history;
    }

    private static String inWords(Variable variable, BitSet outcomes) {
        List<String> levels = LevelRuns.of(variable, outcomes);
        if (levels.equals(List.of(Variable.DOES_NOT_APPLY))) {
            return variable.name() + " does not apply";
        }
        BitSet others = Bits.below(variable.arity());
        others.andNot(outcomes);
        boolean byOthers =
                levels.size() > MOST_LEVELS_NAMED && !others.isEmpty() && 2 * others.cardinality() < levels.size();
        return variable.name() + (byOthers ? " != " + anyOf(LevelRuns.of(variable, others)) : " = " + anyOf(levels));
    }

    private static String anyOf(List<String> levels) {
        List<String> words = levels.stream()
                .map(level -> level.equals(Variable.DOES_NOT_APPLY) ? "does not apply" : level)
                .toList();
        return words.size() == 1 ? words.get(0) : "(" + String.join(" or ", words) + ")";
    }
}
