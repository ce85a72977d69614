package dev.floret.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shortens a union of disjoint contexts. */
final class Contexts {
    private Contexts() {}

    /** Joins contexts that differ in one variable alone, until no two do. The result stays disjoint. */
    static List<Context> merge(List<Context> contexts) {
        List<Integer> variables = contexts.stream()
                .flatMap(context -> Arrays.stream(context.constrained()).boxed())
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
        List<Context> merged = contexts;
        int before = Integer.MAX_VALUE;
        while (merged.size() > 1 && merged.size() < before) {
            before = merged.size();
            for (int variable : variables) {
                merged = mergeOn(variable, merged);
            }
        }
        return merged;
    }

    private static List<Context> mergeOn(int variable, List<Context> contexts) {
        Map<Context, BitSet> outcomesOfRest = new LinkedHashMap<>();
        for (Context context : contexts) {
            outcomesOfRest
                    .computeIfAbsent(context.with(variable, new BitSet()), rest -> new BitSet())
                    .or(context.outcomes(variable));
        }
        if (outcomesOfRest.size() == contexts.size()) {
            return contexts;
        }
        return outcomesOfRest.entrySet().stream()
                .map(rest -> rest.getKey().with(variable, rest.getValue()))
                .toList();
    }
}
