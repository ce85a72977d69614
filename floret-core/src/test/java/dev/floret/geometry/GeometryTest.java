package dev.floret.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Variable;
import dev.floret.model.Network;
import dev.floret.model.WrittenTree;
import dev.floret.model.WrittenTree.Vertex;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GeometryTest {
    @Test
    void theColliderIsCurvedEvenWhereItsNumbersBalance() {
        Geometry collider = Geometry.of(Trees.fair(Trees.binary("1223456")).graph());
        assertThat(collider.verdicts().regularWitness()).hasValueSatisfying(witness -> {
            assertThat(witness.first().labels()).containsExactly("a");
            assertThat(witness.second().labels()).containsExactly("b");
            assertThat(witness.defect()).isEqualTo(Map.of("s3", 1, "s4", -1, "s5", -1, "s6", 1));
        });
        assertThat(collider.hullDimension()).isEqualTo(7);
        assertThat(collider.parameters().curvatureSquared()).isCloseTo(4, within(1e-12));
        assertThatThrownBy(() -> collider.parameters().minimalForm()).hasMessageContaining("curved");
    }

    @Test
    void aCoinTossedUntilItsFirstHeadHasEfronsCurvature() {
        Vertex toss = Vertex.of("coin", "a", "b");
        Geometry geometry =
                Geometry.of(Trees.fair(WrittenTree.of(toss.then("b", toss))).graph());
        assertThat(geometry.parameters().curvatureSquared()).isCloseTo(1 / 27.0, within(1e-15));
    }

    @Test
    void verticesWithOneEdgeAreContractedButStayInTheWitness() {
        Vertex last = Vertex.of("last", "a", "b");
        Vertex wait = Vertex.of("wait").then("on", last);
        Geometry same =
                Geometry.of(WrittenTree.of(Vertex.of("root").then("a", last).then("b", wait))
                        .graph());
        assertThat(same.verdicts().isSimple()).isTrue();
        assertThat(same.positionCount()).isEqualTo(2);
        Vertex longer = Vertex.of("wait").then("on", last.then("a", last));
        Geometry other =
                Geometry.of(WrittenTree.of(Vertex.of("root").then("a", last).then("b", longer))
                        .graph());
        assertThat(other.verdicts().simpleWitness().orElseThrow().second()).hasToString("(b, on)");
    }

    @Test
    void aZeroProbabilityStopsOnlyWhatNeedsItsLog() {
        WrittenTree coin = WrittenTree.of(Vertex.of("coin", "a", "b"));
        WrittenTree sure = coin.withProbabilities(Map.of("coin", Map.of("a", 1.0)));
        Geometry geometry = Geometry.of(sure.graph());
        assertThat(geometry.verdicts().isRegular()).isTrue();
        assertThat(geometry.parameters().mean()).containsExactly(1);
        assertThat(geometry.divergenceTo(Trees.fair(coin).graph())).isCloseTo(Math.log(2), within(1e-15));
        assertThat(Geometry.of(Trees.fair(coin).graph()).divergenceTo(sure.graph()))
                .isInfinite();
        assertThatThrownBy(() -> geometry.parameters().psi())
                .hasMessageStartingWith("'b' has probability 0 in stage 'coin', at the root");
        assertThatThrownBy(() -> Geometry.of(coin.graph()).parameters()).hasMessageContaining("no probabilities");
    }

    @Test
    void divergenceNeedsOneEventTree() {
        Geometry three = Geometry.of(Trees.fair(Trees.binary("1223456")).graph());
        assertThatThrownBy(
                        () -> three.divergenceTo(Trees.fair(Trees.binary("123")).graph()))
                .hasMessageContaining("different event trees")
                .hasMessageEndingWith("the other has a leaf");
    }

    @Test
    void aLongChainHasVerdictsButNoListOfCoordinates() {
        String arcs = IntStream.range(1, 200)
                .mapToObj(v -> "[X" + v + "|X" + (v - 1) + "]")
                .collect(Collectors.joining("", "[X0]", ""));
        List<Variable> variables = IntStream.range(0, 200)
                .mapToObj(v -> Variable.of("X" + v, "a", "b"))
                .toList();
        Geometry chain = Geometry.of(Network.parse(arcs).declare(variables));
        assertThat(chain.verdicts().isSimple()).isTrue();
        assertThat(chain.hullDimension()).isEqualTo(399);
        assertThat(chain.saturatedDimension()).isEqualTo(BigInteger.TWO.pow(200).subtract(BigInteger.ONE));
        assertThatThrownBy(chain::coordinates).hasMessageContaining("over 1e15 natural parameters");
    }
}
