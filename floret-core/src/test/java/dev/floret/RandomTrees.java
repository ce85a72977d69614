package dev.floret;

import dev.floret.model.WrittenTree;
import dev.floret.model.WrittenTree.Vertex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Small hand-written trees of any shape, whose stages span depths and list their edges in any order. */
public final class RandomTrees {
    private static final List<String> LABELS = List.of("a", "b", "c");

    private RandomTrees() {}

    /** A tree with positive probabilities. If it names variables, its paths meet them in any order. */
    public static WrittenTree any(long seed, boolean named) {
        Random random = new Random(seed * 104_729);
        return withProbabilities(WrittenTree.of(vertex(0, 1 + random.nextInt(3), named, random)), random);
    }

    public static WrittenTree withProbabilities(WrittenTree tree, Random random) {
        Map<String, Map<String, Double>> probabilities = new HashMap<>();
        tree.stages().forEach(stage -> {
            int[] weights = random.ints(stage.labels().size(), 1, 10).toArray();
            Map<String, Double> row = new HashMap<>();
            stage.labels()
                    .forEach(label -> row.put(
                            label,
                            weights[row.size()] / (double) IntStream.of(weights).sum()));
            probabilities.put(stage.name(), row);
        });
        return tree.withProbabilities(probabilities);
    }

    /** The labels on the way to each leaf, with its probability, by brute force. */
    public static Map<List<String>, Double> leaves(WrittenTree tree) {
        Map<String, Map<String, Double>> probabilities = new HashMap<>();
        tree.stages().forEach(stage -> probabilities.put(stage.name(), stage.probabilities()));
        Map<List<String>, Double> leaves = new LinkedHashMap<>();
        walk(Optional.of(tree.root()), List.of(), 1, probabilities, leaves::put);
        return leaves;
    }

    private static void walk(
            Optional<Vertex> at,
            List<String> path,
            double mass,
            Map<String, Map<String, Double>> probabilities,
            BiConsumer<List<String>, Double> leaf) {
        if (at.isEmpty()) {
            leaf.accept(path, mass);
            return;
        }
        probabilities.getOrDefault(at.get().stage(), Map.of()).forEach((label, probability) -> {
            List<String> longer = new ArrayList<>(path);
            longer.add(label);
            walk(
                    at.get().edges().getOrDefault(label, Optional.empty()),
                    longer,
                    mass * probability,
                    probabilities,
                    leaf);
        });
    }

    private static Vertex vertex(int depth, int stages, boolean named, Random random) {
        int arity = depth > 0 && random.nextInt(10) == 0 ? 1 : random.nextInt(4) == 0 ? 3 : 2;
        List<String> labels = new ArrayList<>(LABELS.subList(0, arity));
        Collections.shuffle(labels, random);
        Vertex vertex = Vertex.of("s" + arity + random.nextInt(stages), labels.toArray(String[]::new));
        for (String label : labels) {
            if (random.nextInt(5) > depth) {
                vertex = vertex.then(label, vertex(depth + 1, stages, named, random));
            }
        }
        return named ? vertex.asking("V" + random.nextInt(4)) : vertex;
    }
}
