package dev.floret.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** Builds, greedily, few cases in which any two choices of different features meet, unless they clash. */
final class Pairwise {
    private record Pair(int feature, String choice, int later, String ofLater) {
        static Pair of(int one, String ofOne, int other, String ofOther) {
            return one < other ? new Pair(one, ofOne, other, ofOther) : new Pair(other, ofOther, one, ofOne);
        }
    }

    private Pairwise() {}

    /** Each feature needs a choice that clashes with nothing. */
    static List<List<String>> cover(List<List<String>> features, BiPredicate<String, String> clash, long seed) {
        Set<Pair> unmet = new LinkedHashSet<>();
        for (int first = 0; first < features.size(); first++) {
            for (int second = first + 1; second < features.size(); second++) {
                for (String one : features.get(first)) {
                    for (String other : features.get(second)) {
                        unmet.add(new Pair(first, one, second, other));
                    }
                }
            }
        }
        unmet.removeIf(pair -> clash.test(pair.choice, pair.ofLater));
        Random random = new Random(seed);
        List<List<String>> cases = new ArrayList<>();
        while (!unmet.isEmpty()) {
            Pair next = unmet.iterator().next();
            unmet.remove(next);
            Map<Integer, String> chosen = new TreeMap<>(Map.of(next.feature, next.choice, next.later, next.ofLater));
            for (int feature = 0; feature < features.size(); feature++) {
                if (!chosen.containsKey(feature)) {
                    List<String> open = new ArrayList<>(features.get(feature));
                    open.removeIf(choice -> chosen.values().stream().anyMatch(other -> clash.test(choice, other)));
                    Collections.shuffle(open, random);
                    choose(feature, open, chosen, unmet);
                }
            }
            cases.add(List.copyOf(chosen.values()));
        }
        return cases;
    }

    private static void choose(int feature, List<String> open, Map<Integer, String> chosen, Set<Pair> unmet) {
        String best = Collections.max(
                open,
                Comparator.comparingLong(choice -> chosen.keySet().stream()
                        .filter(other -> unmet.contains(Pair.of(feature, choice, other, chosen.get(other))))
                        .count()));
        chosen.forEach((other, choice) -> unmet.remove(Pair.of(feature, best, other, choice)));
        chosen.put(feature, best);
    }
}
