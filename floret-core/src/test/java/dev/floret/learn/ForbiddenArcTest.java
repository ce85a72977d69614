package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.Tables;
import dev.floret.compare.DependenceGraph;
import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.infer.Predictor;
import dev.floret.model.StagedTree;
import dev.floret.staging.Score;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ForbiddenArcTest {
    private static final Learner USUAL = Learner.defaults();

    private static List<String> parents(StagedTree model, String variable) {
        return Variable.names(DependenceGraph.of(model).parents(variable));
    }

    /** Fair coins X0, X1, ..., and Y with some chance given them. */
    private static Dataset coins(int count, ToDoubleFunction<int[]> chance) {
        Random random = new Random(1);
        List<Variable> variables = IntStream.rangeClosed(0, count)
                .mapToObj(v -> Variable.of(v < count ? "X" + v : "Y", "0", "1"))
                .toList();
        return Dataset.of(
                variables,
                rows -> IntStream.range(0, 3_000).forEach(i -> {
                    int[] row = random.ints(count + 1, 0, 2).toArray();
                    row[count] = random.nextDouble() < chance.applyAsDouble(row) ? 1 : 0;
                    rows.accept(row, 1);
                }));
    }

    @Test
    void noWayOfLearningUsesAForbiddenArc() {
        Dataset complete = Tables.titanic();
        for (Learner learner : List.of(
                USUAL,
                USUAL.withScore(Score.bic()),
                USUAL.withTarget("Sex"),
                USUAL.withOrderSearch(OrderSearch.auto()),
                USUAL.withOrderSearch(OrderSearch.best()),
                USUAL.withSearch(Search.network()),
                USUAL.withSearch(Search.network().then(Search.backwardMerging())))) {
            for (Dataset data : List.of(complete, Tables.withGaps(complete, 0.05, 1))) {
                StagedTree model = learner.withForbiddenArcs(List.of("sex:Survived", "Survived -> Sex"))
                        .learn(data);
                assertThat(parents(model, "Survived")).doesNotContain("Sex");
                assertThat(parents(model, "Sex")).doesNotContain("Survived");
                assertThat(DependenceGraph.of(model).arcs()).isNotEmpty();
            }
        }
    }

    @Test
    void itGetsNoPoints() {
        Dataset data = coins(
                8, row -> 1 / (1 + Math.exp(2.5 - 0.6 * Arrays.stream(row, 0, 8).sum() - 0.8 * row[0] * row[1])));
        assertThat(parents(USUAL.learn(data), "Y")).contains("X0");
        StagedTree model = USUAL.withForbiddenArcs(List.of("X0:Y")).learn(data);
        assertThat(model.stratum(8).hasPoints()).isTrue();
        assertThat(parents(model, "Y")).contains("X1").doesNotContain("X0");
    }

    @Test
    void itDoesNotEnterAsOneOfAPair() {
        Dataset parity = coins(3, row -> row[0] == row[1] ? 0.9 : 0.1);
        assertThat(parents(USUAL.learn(parity), "Y")).containsExactly("X0", "X1");
        assertThat(parents(USUAL.withForbiddenArcs(List.of("X1:Y")).learn(parity), "Y"))
                .isEmpty();
    }

    @Test
    void aVariableThatIsBarredFromTheTargetHasNoSayInItsPrediction() {
        Dataset data = Tables.titanic().select(List.of("Survived", "Class", "Sex", "Age"));
        Learner barred = USUAL.withTarget("Survived").withForbiddenArcs(List.of("Sex:Survived"));
        for (Learner learner :
                List.of(barred, barred.withSearch(Search.network()), barred.withOrderSearch(OrderSearch.auto()))) {
            Predictor predictor = Predictor.of(learner.learn(data));
            for (String sex : List.of("Male", "Female")) {
                // 197 of the 319 adults in the first class survived.
                assertThat(predictor
                                .predict(Map.of("Class", "1st", "Age", "Adult", "Sex", sex))
                                .probability("Yes"))
                        .isCloseTo(197 / 319.0, within(0.02));
            }
        }
        assertThatThrownBy(() -> barred.withOrder("Sex", "Survived", "Class").learn(data))
                .hasMessageContaining("'Class' comes after 'Survived'");
    }

    @Test
    void whatCannotBeHonouredIsRefused() {
        Dataset data = Tables.titanic();
        assertThatThrownBy(() -> USUAL.withForbiddenArcs(List.of("Sex"))).hasMessageContaining("FROM:TO");
        assertThatThrownBy(() -> USUAL.withForbiddenArcs(List.of("Sex:Fare")).learn(data))
                .hasMessageContaining("Fare");
        assertThatThrownBy(() -> USUAL.withForbiddenArcs(List.of("Sex:Age"))
                        .withSearch(Search.backwardMerging())
                        .learn(data))
                .hasMessageContaining("auto or bn");
    }
}
