package dev.floret.model;

import dev.floret.data.Variable;
import dev.floret.model.tree.StageMap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Situations of one variable whose next-step probabilities are equal. */
public final class Stage {
    private static final int CONTEXTS_IN_WORDS = 8;

    private final Stratum stratum;
    private final StageMap map;
    private final int index;

    /**
     * Where a stage applies, as disjoint contexts.
     *
     * @param complete false if the stage has more contexts than these
     */
    public record Description(List<Context> contexts, boolean complete) {
        /** A line for each context. */
        public List<String> lines() {
            List<String> lines = new ArrayList<>();
            contexts.forEach(context -> lines.add((lines.isEmpty() ? "" : "or ") + context));
            if (!complete) {
                lines.add("(and in more contexts, not listed)");
            }
            return List.copyOf(lines);
        }

        @Override
        public String toString() {
            return contexts.stream().map(Context::toString).collect(Collectors.joining("; "))
                    + (complete ? "" : "; and more");
        }
    }

    Stage(Stratum stratum, int index) {
        this.stratum = stratum;
        this.map = stratum.map();
        this.index = index;
    }

    public Variable variable() {
        return map.variable();
    }

    /** The variable's place in the order. */
    public int depth() {
        return map.index();
    }

    /** The possible levels. */
    public List<String> labels() {
        return Arrays.stream(map.outcomes(index)).mapToObj(variable()::label).toList();
    }

    /** The count of each possible level, summed over the {@linkplain StagedTree#partsOf parts} of a stage. */
    public static double[] pooledCounts(List<Stage> parts) {
        double[] counts = new double[parts.get(0).map.edges(parts.get(0).index)];
        for (Stage part : parts) {
            int[] outcomes = part.map.outcomes(part.index);
            for (int rank = 0; rank < counts.length; rank++) {
                counts[rank] += part.stratum.count(part.index, outcomes[rank]);
            }
        }
        return counts;
    }

    /** The effective sample size for the level at a rank among the possible ones: 1 / Σ w² / n, for parts' shares w and sizes n. */
    public static double pooledEffectiveSize(List<Stage> parts, int rank) {
        double total = parts.stream().mapToDouble(Stage::sampleSize).sum();
        double variance = parts.stream()
                .filter(part -> part.sampleSize() > 0)
                .mapToDouble(part -> Math.pow(part.sampleSize() / total, 2)
                        / part.stratum.effectiveSize(part.index, part.map.outcomes(part.index)[rank]))
                .sum();
        return total == 0 ? 0 : 1 / variance;
    }

    /** The stage's number within its variable, from 0. */
    public int index() {
        return index;
    }

    /** A name that is unique within the variable: the one given, or else "1", "2", ... or "unobserved". */
    public String name() {
        return stratum.name(index);
    }

    /** Whether this is the stage of the situations that the data never reached. */
    public boolean isUnobserved() {
        return map.isUnobserved(index);
    }

    /** Whether paths pass the variable by here. */
    public boolean isSkipped() {
        return map.isSkipped(index);
    }

    /** The number of observations in the stage. */
    public double sampleSize() {
        return stratum.sampleSize(index);
    }

    /** The unweighted number of people in the stage, which is its {@link #sampleSize} unless there is a survey design. */
    public double people() {
        return stratum.people(index);
    }

    /** The count of each possible level. */
    public Map<String, Double> counts() {
        return byLevel(outcome -> stratum.count(index, outcome));
    }

    /** The probability of each possible level. */
    public Map<String, Double> probabilities() {
        return byLevel(outcome -> stratum.probability(index, outcome));
    }

    public double probability(String level) {
        return stratum.probability(index, variable().outcome(level));
    }

    /** Says where the stage applies, in as few contexts as are easily found, and at most {@code limit}. */
    public Description describe(int limit) {
        return stratum.situations().describe(index, limit);
    }

    /** False if {@link #situationCount} is an estimate, because the stage goes by totals of too many values. */
    public boolean hasExactSituationCount() {
        return stratum.situations().countsExactly();
    }

    /** The number of situations in the stage. */
    public BigInteger situationCount() {
        return stratum.situations().count(index);
    }

    /** The paths from the root to the stage's situations, each as levels by variable, made lazily and in order. */
    public Stream<Map<String, String>> paths() {
        return stratum.situations().paths(index);
    }

    @Override
    public String toString() {
        String where = variable().name() + " stage " + name() + " (" + describe(CONTEXTS_IN_WORDS) + ")";
        return stratum.hasProbabilities() ? where + ": " + probabilities() : where;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Stage that && stratum.equals(that.stratum) && index == that.index;
    }

    @Override
    public int hashCode() {
        return 31 * map.index() + index;
    }

    private Map<String, Double> byLevel(IntToDoubleFunction value) {
        Map<String, Double> values = new LinkedHashMap<>();
        for (int outcome : map.outcomes(index)) {
            values.put(variable().label(outcome), value.applyAsDouble(outcome));
        }
        return Collections.unmodifiableMap(values);
    }
}
