package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import dev.floret.staging.Score;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OrderSearchTest {
    private static final Learner OPTIMAL = Learner.defaults().withSearch(Search.optimal());

    record Case(Learner learner, Score score, Dataset data) {
        double scoreOf(Learner ordered) {
            return Scoring.of(ordered.withScore(score).learn(data), score);
        }

        double bestOf(Predicate<List<String>> allowed) {
            return permutations(Variable.names(data.variables()))
                    .filter(allowed)
                    .mapToDouble(order -> scoreOf(learner.withOrder(order)))
                    .max()
                    .orElseThrow();
        }
    }

    static Stream<Case> cases() {
        return Stream.of(
                new Case(OPTIMAL, Score.bic(), Tables.random(1, 60, 2, 3, 2, 2)),
                new Case(OPTIMAL, Score.aic(), Tables.random(2, 400, 2, 2, 2, 2, 2)),
                new Case(OPTIMAL, Score.bdeu(), Tables.random(3, 50, 3, 2, 2, 2)),
                new Case(OPTIMAL.withLambda(1), Score.bic(), Tables.random(4, 80, 2, 2, 3, 2)),
                new Case(OPTIMAL.withUnobserved(Unobserved.KEEP), Score.bdeu(), Tables.random(5, 20, 2, 3, 2, 2)),
                new Case(OPTIMAL.withSearch(Search.contextMerging()), Score.bic(), Tables.random(6, 3_000, 2, 3, 2, 2)),
                new Case(OPTIMAL.withSearch(Search.network()), Score.bic(), Tables.random(7, 2_000, 2, 3, 2, 2)),
                new Case(
                        OPTIMAL.withSearch(Search.hillClimbing()).withStart(Start.independent()),
                        Score.bic(),
                        Tables.random(8, 3_000, 3, 2, 2, 2)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void bestEqualsTheBestOfAllOrders(Case test) {
        assertThat(test.scoreOf(test.learner.withOrderSearch(OrderSearch.best())))
                .isCloseTo(test.bestOf(order -> true), within(1e-7));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void bestKeepsToTiersAndTheLastVariable(Case test) {
        OrderSearch search =
                OrderSearch.best().withTiers(List.of(List.of("X3", "x1"))).withLast("X0");
        assertThat(test.scoreOf(test.learner.withOrderSearch(search)))
                .isCloseTo(
                        test.bestOf(order -> order.subList(0, 2).containsAll(List.of("X1", "X3"))
                                && order.indexOf("X0") == order.size() - 1),
                        within(1e-7));
    }

    @Test
    void greedyAppendsTheVariableThatCostsLeast() {
        Dataset data = Tables.random(9, 500, 3, 2, 2, 3, 2);
        List<String> order =
                OPTIMAL.withOrderSearch(OrderSearch.greedy()).learn(data).order();
        for (int chosen = 0; chosen < order.size(); chosen++) {
            double bic =
                    OPTIMAL.withOrder(order.subList(0, chosen + 1)).learn(data).bic();
            for (String other : order.subList(chosen, order.size())) {
                List<String> instead = new ArrayList<>(order.subList(0, chosen));
                instead.add(other);
                assertThat(bic)
                        .isLessThanOrEqualTo(
                                OPTIMAL.withOrder(instead).learn(data).bic() + 1e-7);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "greedy", "best"})
    void everyOrderSearchKeepsToItsConstraintsOnAnyThreads(String name) {
        OrderSearch free = name.equals("auto")
                ? OrderSearch.auto()
                : name.equals("best") ? OrderSearch.best() : OrderSearch.greedy();
        Learner learner = Learner.defaults()
                .withOrderSearch(free.withFirst("X5")
                        .withTiers(List.of(List.of("X3", "X4")))
                        .withLast("X1"));
        Dataset data = Tables.random(10, 3_000, 2, 3, 2, 2, 3, 2);
        StagedTree model = learner.withThreads(1).learn(data);
        assertThat(model.order()).startsWith("X5").endsWith("X1");
        assertThat(model.order().subList(1, 3)).containsExactlyInAnyOrder("X3", "X4");
        assertThat(learner.withThreads(4).learn(data).fit()).isEqualTo(model.fit());
    }

    @Test
    void refusesWhatCannotBeDone() {
        Dataset wide = Tables.random(
                1, 50, Collections.nCopies(40, 2).stream().mapToInt(k -> k).toArray());
        Learner best = OPTIMAL.withOrderSearch(OrderSearch.best());
        assertThatThrownBy(() -> best.learn(wide))
                .isInstanceOf(TooLargeException.class)
                .hasMessageContaining("greedy");
        assertThatThrownBy(() -> best.withOrderSearch(
                                OrderSearch.best().withFirst("X1").withLast("X1"))
                        .learn(wide))
                .hasMessageContaining("two places");
        assertThatThrownBy(() -> best.withStart(Start.from(StagedTree.full(wide.variables())))
                        .learn(wide))
                .hasMessageContaining("its own order");
    }

    private static Stream<List<String>> permutations(List<String> names) {
        if (names.size() == 1) {
            return Stream.of(names);
        }
        return names.stream()
                .flatMap(first -> permutations(names.stream()
                                .filter(name -> !name.equals(first))
                                .toList())
                        .map(rest ->
                                Stream.concat(Stream.of(first), rest.stream()).toList()));
    }
}
