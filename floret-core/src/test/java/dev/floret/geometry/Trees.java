package dev.floret.geometry;

import dev.floret.model.WrittenTree;
import dev.floret.model.WrittenTree.Vertex;
import java.util.Map;
import java.util.stream.Collectors;

/** The paper's trees. */
final class Trees {
    private Trees() {}

    /** The tree on three binary variables, with a digit for the stage of each vertex, breadth first. */
    static WrittenTree binary(String stages) {
        return WrittenTree.of(vertex(stages, 1));
    }

    static WrittenTree fair(WrittenTree tree) {
        return tree.withProbabilities(
                tree.stages().stream().collect(Collectors.toMap(s -> s.name(), s -> Map.of("a", 0.5, "b", 0.5))));
    }

    private static Vertex vertex(String stages, int number) {
        Vertex vertex = Vertex.of("s" + stages.charAt(number - 1), "a", "b");
        return 2 * number > stages.length()
                ? vertex
                : vertex.then("a", vertex(stages, 2 * number)).then("b", vertex(stages, 2 * number + 1));
    }
}
