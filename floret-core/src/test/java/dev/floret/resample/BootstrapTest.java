package dev.floret.resample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.RandomModels;
import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.infer.Interval;
import dev.floret.infer.Query;
import dev.floret.learn.Learner;
import dev.floret.learn.OrderSearch;
import dev.floret.learn.Search;
import dev.floret.model.StagedTree;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BootstrapTest {
    private static final Learner BHC = Learner.defaults().withSearch(Search.backwardMerging());
    private static final Dataset GROUPS = Tables.of("G,Y", "a,ill:100 a,ok:400 b,ill:100 b,ok:400 c,ill:300 c,ok:200");

    @ParameterizedTest
    @ValueSource(doubles = {10, 1000, 1e12})
    void resampledCountsAreBinomial(double size) {
        Dataset data = Tables.of("A", "a:" + 0.3 * size + " b:" + 0.2 * size + " c:" + 0.5 * size);
        double[] scores = IntStream.range(0, 4000)
                .mapToObj(seed -> Draws.from(data, seed))
                .peek(drawn -> assertThat(drawn.size()).isEqualTo(size))
                .mapToDouble(drawn ->
                        ((drawn.outcome(0, 0) == 0 ? drawn.weight(0) : 0) - 0.3 * size) / Math.sqrt(0.21 * size))
                .toArray();
        assertThat(Arrays.stream(scores).average().orElseThrow()).isCloseTo(0, within(0.06));
        assertThat(Arrays.stream(scores).map(z -> z * z).average().orElseThrow())
                .isCloseTo(1, within(0.08));
    }

    @Test
    void aDrawnTableFollowsAModelOfAnyShape() {
        for (int seed = 0; seed < 30; seed++) {
            StagedTree model = RandomModels.any(seed);
            Dataset drawn = Draws.from(model, 1e12, seed);
            for (int row = 0; row < drawn.distinctRows(); row++) {
                assertThat(drawn.weight(row) / 1e12)
                        .isCloseTo(RandomModels.probability(model, drawn.row(row)), within(1e-5));
            }
        }
    }

    @Test
    void theResultIsTheSameOnAnyThreads() {
        Bootstrap bootstrap = Bootstrap.of(BHC.withOrderSearch(OrderSearch.greedy()), Tables.titanic());
        List<ToDoubleFunction<StagedTree>> figures = List.of(StagedTree::bic);
        Bootstrap.Result one = bootstrap.run(Replicates.of(40).withThreads(1), figures);
        Bootstrap.Result many = bootstrap.run(Replicates.of(40).withThreads(4), figures);
        assertThat(many.figures().get(0).values().toArray())
                .isEqualTo(one.figures().get(0).values().toArray());
        assertThat(many.coStaging().get(3).frequency(0, 5))
                .isEqualTo(one.coStaging().get(3).frequency(0, 5));
        assertThat(many.consensus(0.5).bic()).isEqualTo(one.consensus(0.5).bic());
    }

    /** BIC keeps equal groups apart when a chi-squared variable exceeds ln 1500, which has probability 0.007. */
    @Test
    void equalGroupsShareAStageAndTheConsensusJoinsThem() {
        Bootstrap.Result result = Bootstrap.of(BHC, GROUPS).run(Replicates.of(500), List.of());
        CoStaging tally = result.coStaging().get(1);
        assertThat(tally.situations()).containsExactly(Map.of("G", "a"), Map.of("G", "b"), Map.of("G", "c"));
        assertThat(tally.frequency(0, 1)).isCloseTo(0.993, within(0.015));
        assertThat(tally.frequency(2, 1)).isZero();
        assertThat(result.consensus(0.5).stages("Y"))
                .map(stage -> stage.probability("ill"))
                .containsExactly(0.2, 0.6);
    }

    /** A single row is missing from a resample with probability 1/e. */
    @Test
    void aFigureIsUndefinedWhereItsEvidenceWasNotDrawn() {
        Dataset data = Tables.of("G,Y", "a,ill:100 a,ok:100 b,ok:1");
        Resampled risk = Bootstrap.of(BHC, data)
                .run(Replicates.of(1000), List.of(risk("b")))
                .figures()
                .get(0);
        assertThat(risk.undefined()).isBetween(320L, 415L);
        assertThat(risk.interval(0.95)).isPresent();
    }

    @Test
    void shrinkageDoesNotRuleOutWhatTheCountsSay() {
        Dataset data = Tables.of("G,Y", "a,ill:100 a,ok:400 b,ill:15");
        Resampled risk = Bootstrap.of(Learner.defaults(), data)
                .run(Replicates.of(50), List.of(risk("b")))
                .figures()
                .get(0);
        assertThat(risk.estimate()).isLessThan(1);
        assertThat(risk.interval(0.95).orElseThrow().upper()).isCloseTo(1, within(1e-12));
    }

    @Test
    void boundsAreOrderStatistics() {
        double[] values = IntStream.rangeClosed(1, 999).asDoubleStream().toArray();
        Resampled figure = new Resampled(500, values, values);
        assertThat(figure.interval(0.95)).contains(new Interval(25, 975));
        assertThat(figure.over(new Resampled(1, new double[999], new double[999]))
                        .interval(0.9))
                .contains(new Interval(500, Double.POSITIVE_INFINITY));
    }

    /** Of 150 intervals at 90%, fewer than 122 or more than 145 cover once in a thousand runs. */
    @Test
    void intervalsCoverAtAboutTheirLevel() {
        StagedTree truth = BHC.learn(GROUPS);
        int differences = 0;
        int ratios = 0;
        for (int seed = 0; seed < 150; seed++) {
            List<Resampled> risks = Bootstrap.of(BHC, Draws.from(truth, 600, seed))
                    .run(Replicates.of(59).withSeed(seed), List.of(risk("c"), risk("a")))
                    .figures();
            differences +=
                    risks.get(0).minus(risks.get(1)).interval(0.9).orElseThrow().contains(0.4) ? 1 : 0;
            ratios +=
                    risks.get(0).over(risks.get(1)).interval(0.9).orElseThrow().contains(3) ? 1 : 0;
        }
        assertThat(List.of(differences, ratios))
                .allSatisfy(covered -> assertThat(covered).isBetween(122, 145));
    }

    private static ToDoubleFunction<StagedTree> risk(String group) {
        return model -> Query.of(model).given("G", group).probability("Y", "ill");
    }
}
