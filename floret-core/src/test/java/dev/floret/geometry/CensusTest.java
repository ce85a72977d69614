package dev.floret.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.floret.geometry.Census.Scope;
import dev.floret.geometry.Census.Tally;
import dev.floret.model.WrittenTree;
import dev.floret.model.WrittenTree.Vertex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The counts come from a separate program that tested balance, regularity and linearity one by one. */
class CensusTest {
    @ParameterizedTest
    @CsvSource({
        "222, LEVEL, 30, 17, 18", "223, LEVEL, 30, 17, 18",
        "232, LEVEL, 406, 208, 209", "233, LEVEL, 406, 208, 209",
        "322, LEVEL, 1015, 250, 284", "323, LEVEL, 1015, 250, 284",
        "332, LEVEL, 105735, 21761, 21876", "333, LEVEL, 105735, 21761, 21876",
        "2222, LEVEL, 124200, 5482, 6690", "22, ANYWHERE, 5, 2, 3",
        "222, ANYWHERE, 877, 17, 50", "232, ANYWHERE, 1754, 208, 219",
        "322, ANYWHERE, 21147, 250, 1137"
    })
    void symmetricTrees(String arities, Scope scope, long stagings, long simple, long regular) {
        assertThat(Census.ofLevels(
                                arities.chars().mapToObj(digit -> digit - '0').toList(), scope)
                        .tally())
                .isEqualTo(new Tally(stagings, simple, regular));
    }

    @ParameterizedTest
    @CsvSource({
        "2, 3, 25, 6, 7", "2, 4, 210, 20, 22", "2, 5, 2184, 76, 88", "2, 6, 26796, 304, 352",
        "2, 7, 376233, 1297, 1554", "3, 3, 183, 74, 75", "3, 4, 3000, 632, 638", "3, 5, 60545, 6034, 6109",
        "3, 6, 1433380, 61920, 62810"
    })
    void allOrderedTrees(int mostEdges, int inner, long stagings, long simple, long regular) {
        assertThat(trees(inner, mostEdges).parallelStream()
                        .map(root -> Census.of(WrittenTree.of(root).graph(), Scope.ANYWHERE)
                                .tally())
                        .reduce(Tally::plus))
                .contains(new Tally(stagings, simple, regular));
    }

    @Test
    void stagingsAreListedWithTheirVerdicts() {
        assertThat(Census.ofLevels(List.of(2, 2), Scope.ANYWHERE).stagings())
                .containsExactly(
                        new Census.Staging(List.of(1, 1, 1), false, true),
                        new Census.Staging(List.of(1, 1, 2), false, false),
                        new Census.Staging(List.of(1, 2, 1), false, false),
                        new Census.Staging(List.of(1, 2, 2), true, true),
                        new Census.Staging(List.of(1, 2, 3), true, true));
    }

    @Test
    void largeTreesAreRefused() {
        assertThatThrownBy(() -> Census.ofLevels(Collections.nCopies(5, 2), Scope.LEVEL))
                .hasMessageContaining("stagings, and the limit");
        assertThatThrownBy(() -> Census.ofLevels(Collections.nCopies(99, 9), Scope.LEVEL))
                .hasMessageContaining("leaves, and the limit");
    }

    private static List<Vertex> trees(int inner, int mostEdges) {
        List<Vertex> trees = new ArrayList<>();
        for (int edges = 2; edges <= mostEdges; edges++) {
            String[] labels = Stream.of("0", "1", "2").limit(edges).toArray(String[]::new);
            hang(Vertex.of("s" + edges, labels), 0, inner - 1, mostEdges, trees);
        }
        return trees;
    }

    /** Shares so many inner vertices, in every way, among a vertex's edges from one on. */
    private static void hang(Vertex vertex, int edge, int left, int mostEdges, List<Vertex> trees) {
        if (left == 0) {
            trees.add(vertex);
        } else if (edge < vertex.edges().size()) {
            hang(vertex, edge + 1, left, mostEdges, trees);
            for (int size = 1; size <= left; size++) {
                for (Vertex below : trees(size, mostEdges)) {
                    hang(vertex.then(String.valueOf(edge), below), edge + 1, left - size, mostEdges, trees);
                }
            }
        }
    }
}
