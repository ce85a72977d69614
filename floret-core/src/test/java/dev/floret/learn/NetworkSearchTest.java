package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.learn.count.SparseRows;
import dev.floret.learn.network.FamilyScores;
import dev.floret.learn.network.NetworkSearch;
import dev.floret.learn.run.LearningRun;
import dev.floret.learn.run.Placement;
import dev.floret.learn.run.Step;
import dev.floret.model.Network;
import dev.floret.model.StagedTree;
import dev.floret.staging.Score;
import dev.floret.staging.score.TableScore;
import dev.floret.support.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkSearchTest {
    private static final Learner BN = Learner.defaults().withSearch(Search.network());

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void noChangeOfOneArcImprovesTheNetwork(int seed) {
        Dataset data = Tables.random(seed, 800, 2, 3, 2, 3, 2).reweigh(row -> 1 + 2.5 * (row % 3));
        Score score = List.<Score>of(Score.bic(), Score.bdeu(), s -> s.logLikelihood() - 2 * s.df())
                .get(seed % 3);
        StagedTree model = BN.withScore(score).learn(data);
        for (String child : model.order()) {
            for (String parent : model.order()) {
                Map<String, List<String>> toggled = parents(model);
                boolean removed = toggled.get(child).remove(parent);
                if (!removed) {
                    toggled.get(child).add(parent);
                }
                assertThat(scoreOf(toggled, score, data)).isLessThanOrEqualTo(Scoring.of(model, score) + 1e-6);
                if (removed) {
                    toggled.get(parent).add(child);
                    assertThat(scoreOf(toggled, score, data)).isLessThanOrEqualTo(Scoring.of(model, score) + 1e-6);
                }
            }
        }
    }

    @Test
    void climbsPastALocalPeakAmongThreeVariables() {
        double[] counts = {9, 49, 1, 0, 0, 3, 20, 0, 20, 20, 0, 0};
        Dataset all = Tables.random(0, 800, 2, 3, 2);
        Dataset data =
                all.reweigh(row -> counts[6 * all.outcome(row, 0) + 2 * all.outcome(row, 1) + all.outcome(row, 2)]);
        // The best of all 25 networks, by enumeration.
        assertThat(Scoring.of(BN.learn(data), Score.bic())).isBetween(-216.886, -216.884);
    }

    /** This score grows a little with the number of sums, as rounding can, so adding an arc seems to gain more than it does. */
    @Test
    void roundingCannotKeepTheSearchGoingRound() {
        Dataset data = Tables.random(0, 800, 2, 3, 2, 3);
        Learner counted =
                BN.withProgress(progress -> assertThat(progress.steps()).isLessThan(1_000));
        TableScore exact = TableScore.dirichlet(2, 1, 0);
        FamilyScores.Scorer rounded =
                new FamilyScores.Scorer((levels, cells) -> (counts, from, to) -> exact.sum(counts, from, to) + 0.01, 0);
        NetworkSearch search = new NetworkSearch(
                SparseRows.of(data),
                Collections.nCopies(4, Bits.below(4)),
                Collections.nCopies(4, new int[0]),
                rounded,
                new LearningRun(counted.options(), Placement.NONE, data));
        assertThat(search.climb(Step.UNLIMITED).parents()).hasSize(4);
    }

    @Test
    void scoresAtLeastAsWellAsThePublishedTitanicNetwork() {
        assertThat(BN.learn(Tables.titanic()).bic()).isLessThanOrEqualTo(10502.27925);
    }

    @Test
    void keepsToAGivenOrderAndItsLimits() {
        List<String> order = List.of("Survived", "Age", "Sex", "Class");
        assertThat(BN.withOrder(order).learn(Tables.titanic()).order()).isEqualTo(order);
        assertThat(parents(BN.withMaxParents(1).learn(Tables.titanic())).values())
                .allMatch(parents -> parents.size() <= 1);
        StagedTree twoArcs =
                BN.withSearch(Search.network().withMaxIterations(2)).learn(Tables.titanic());
        assertThat(parents(twoArcs).values().stream().mapToInt(List::size).sum())
                .isEqualTo(2);
    }

    @Test
    void withAScopeItKeepsTheOrderAndStillMakesItsMoves() {
        Search oneArc = Search.network().withScope("Survived").withMaxIterations(1);
        StagedTree model = BN.withStart(Start.from(Network.parse("[Class][Sex][Age][Survived]")))
                .withSearch(oneArc)
                .learn(Tables.titanic());
        assertThat(parents(model).get("Survived")).containsExactly("Sex");
        assertThat(BN.withSearch(Search.network().withScope("Age"))
                        .learn(Tables.titanic())
                        .order())
                .containsExactly("Class", "Sex", "Age", "Survived");
    }

    @Test
    void aLaterSearchRefinesTheNetwork() {
        StagedTree network = BN.learn(Tables.titanic());
        StagedTree refined =
                BN.withSearch(Search.network().then(Search.backwardMerging())).learn(Tables.titanic());
        assertThat(refined.order()).isEqualTo(network.order());
        assertThat(refined.bic()).isLessThan(network.bic());
    }

    private static Map<String, List<String>> parents(StagedTree model) {
        Map<String, List<String>> parents = new LinkedHashMap<>();
        model.strata()
                .forEach(stratum -> parents.put(
                        stratum.map().variable().name(),
                        new ArrayList<>(Arrays.stream(stratum.map().parents())
                                .mapToObj(model.order()::get)
                                .toList())));
        return parents;
    }

    private static double scoreOf(Map<String, List<String>> parents, Score score, Dataset data) {
        Network network;
        try {
            network = Network.of(parents);
        } catch (FloretException cycle) {
            return Double.NEGATIVE_INFINITY;
        }
        return Scoring.of(
                BN.withSearch(Search.none()).withStart(Start.from(network)).learn(data), score);
    }
}
