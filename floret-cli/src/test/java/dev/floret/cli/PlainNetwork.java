package dev.floret.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A witness that shares no code with Floret: it picks the rows out of a tidy BIF file, and sums their products. */
final class PlainNetwork {
    private final Map<String, List<String>> levels = new HashMap<>();
    private final Map<String, List<String>> parents = new HashMap<>();
    // By the variable and then its parents' levels.
    private final Map<List<String>, double[]> rows = new HashMap<>();

    PlainNetwork(String bif) {
        matches("variable (\\S+) \\{[^{]*\\{([^}]*)}", bif)
                .forEach(variable -> levels.put(variable.group(1), words(variable.group(2))));
        for (MatchResult block : matches("probability \\( (\\S+) \\|?([^)]*)\\) \\{([^}]*)}", bif)) {
            parents.put(block.group(1), words(block.group(2)));
            for (MatchResult row : matches("(?:table()|\\(([^)]*)\\))([^;]*);", block.group(3))) {
                double[] values = words(row.group(3)).stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray();
                double sum = Arrays.stream(values).sum();
                rows.put(
                        words(block.group(1) + " " + Objects.requireNonNullElse(row.group(2), "")),
                        Arrays.stream(values).map(value -> value / sum).toArray());
            }
        }
    }

    /** Enumerates the ancestors in order, forgetting each level once nothing later depends on it. */
    double probability(Map<String, String> evidence) {
        Set<String> ancestors = new LinkedHashSet<>();
        evidence.keySet().stream().sorted().forEach(variable -> addAfterParents(variable, ancestors));
        List<String> left = new ArrayList<>(ancestors);
        Map<Map<String, String>, Double> masses = Map.of(Map.of(), 1.0);
        while (!left.isEmpty()) {
            String variable = left.remove(0);
            List<String> needed =
                    left.stream().flatMap(later -> at(parents, later).stream()).toList();
            Map<Map<String, String>, Double> after = new HashMap<>();
            masses.forEach((known, mass) -> {
                List<String> key = new ArrayList<>(List.of(variable));
                at(parents, variable).forEach(parent -> key.add(at(known, parent)));
                for (int i = 0; i < at(levels, variable).size(); i++) {
                    String level = at(levels, variable).get(i);
                    if (evidence.getOrDefault(variable, level).equals(level)) {
                        Map<String, String> longer = new HashMap<>(known);
                        longer.put(variable, level);
                        longer.keySet().retainAll(needed);
                        after.merge(longer, mass * at(rows, key)[i], Double::sum);
                    }
                }
            });
            masses = after;
        }
        return at(masses, Map.of());
    }

    private void addAfterParents(String variable, Set<String> found) {
        if (!found.contains(variable)) {
            at(parents, variable).forEach(parent -> addAfterParents(parent, found));
            found.add(variable);
        }
    }

    private static <K, V> V at(Map<K, V> map, K key) {
        return Objects.requireNonNull(map.get(key));
    }

    private static List<MatchResult> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().toList();
    }

    private static List<String> words(String text) {
        return matches("[^\\s,]+", text).stream().map(MatchResult::group).toList();
    }
}
