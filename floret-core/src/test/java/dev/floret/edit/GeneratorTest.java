package dev.floret.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.RandomModels;
import dev.floret.data.Variable;
import dev.floret.model.Network;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest {
    private static final Generator GENERATOR = Generator.defaults();
    private static final List<Variable> FOUR = Generator.variables(4, 3);

    @Test
    void joiningRunsFromTheFullTreeToIndependence() {
        assertThat(GENERATOR.tree(FOUR, 0).stageCount()).isEqualTo(1 + 3 + 9 + 27);
        assertThat(GENERATOR.tree(FOUR, 1).stageCount()).isEqualTo(4);
        // Each of 2,047 situations after the first founds a stage with chance 0.3: 615 on average, give or take 21.
        assertThat(GENERATOR.tree(Generator.variables(12, 2), 0.7).stages("X12"))
                .hasSizeBetween(550, 680);
        assertThatThrownBy(() -> GENERATOR.tree(Generator.variables(80, 2), 0.5))
                .isInstanceOf(TooLargeException.class);
    }

    @Test
    void theSeedAloneDecides() {
        assertThat(GENERATOR.withSeed(5).tree(FOUR, 0.5).paths().toList())
                .isEqualTo(GENERATOR.withSeed(5).tree(FOUR, 0.5).paths().toList())
                .isNotEqualTo(GENERATOR.withSeed(6).tree(FOUR, 0.5).paths().toList());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.001, 0.3, 1, 20})
    void probabilitiesHaveTheDirichletVariance(double concentration) {
        double variance =
                GENERATOR.withConcentration(concentration).tree(Generator.variables(9, 3), 0).stages("X9").stream()
                        .mapToDouble(stage -> Math.pow(stage.probability("2") - 1.0 / 3, 2))
                        .average()
                        .orElseThrow();
        assertThat(variance / (2.0 / 9 / (3 * concentration + 1))).isCloseTo(1, within(0.06));
    }

    @Test
    void aNetworkKeepsToItsBoundOnParents() {
        Network network = Network.behind(GENERATOR.network(Generator.variables(200, 2), 3))
                .orElseThrow();
        assertThat(network.nodes().stream()
                        .map(node -> network.parents(node).size())
                        .distinct())
                .containsExactlyInAnyOrder(0, 1, 2, 3);
    }

    @Test
    void anyModelLendsItsTree() {
        for (int seed = 0; seed < 100; seed++) {
            StagedTree start = RandomModels.any(seed);
            StagedTree drawn = GENERATOR.from(start, 0.5);
            assertThat(drawn.size().paths()).isEqualTo(start.size().paths());
            assertThat(drawn.df()).isLessThanOrEqualTo(start.df());
            assertThat(drawn.paths().mapToDouble(StagedTree.Path::probability).sum())
                    .isCloseTo(1, within(1e-12));
        }
    }
}
