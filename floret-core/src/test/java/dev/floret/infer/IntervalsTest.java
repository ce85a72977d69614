package dev.floret.infer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.floret.RandomModels;
import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.staging.Score;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IntervalsTest {
    private static final Learner SATURATED = Learner.defaults().withSearch(Search.none());
    private static final Dataset RARE = Tables.of("G,Y", "a,ok:20 b,ok:19 b,ill:1");

    @Test
    void noneOfTwentyHasWidth() {
        Interval interval = illInA(SATURATED);
        assertThat(interval.lower()).isZero();
        assertThat(interval.upper()).isCloseTo(0.161125, within(1e-6));
    }

    @Test
    void lambdaSmoothsTheBounds() {
        Interval interval = illInA(SATURATED.withLambda(1));
        assertThat(interval.lower()).isCloseTo(1.0 / 22, within(1e-12));
        assertThat(interval.upper()).isCloseTo((20 * 0.161125 + 1) / 22, within(1e-6));
    }

    /** Alpha 4 leaves 1 on each edge, and Beta(1, 21) has the quantile 1 - (1 - p)^(1/21). */
    @Test
    void aBayesianFitGetsItsPosteriorsQuantiles() {
        Interval interval = illInA(SATURATED.withScore(Score.bdeu(4)));
        assertThat(interval.lower()).isCloseTo(1 - Math.pow(0.975, 1.0 / 21), within(1e-9));
        assertThat(interval.upper()).isCloseTo(1 - Math.pow(0.025, 1.0 / 21), within(1e-9));
    }

    @Test
    void everyIntervalHoldsItsEstimate() {
        for (int seed = 0; seed < 10; seed++) {
            Dataset data = Tables.random(seed, 60, 3, 2, 3, 2);
            for (StagedTree model : List.of(
                    RandomModels.any(seed),
                    Learner.defaults().learn(data),
                    SATURATED.withScore(Score.bdeu(1e-30)).learn(data))) {
                for (IntervalMethod method : IntervalMethod.values()) {
                    Intervals intervals = Intervals.of(model).withMethod(method).withLevel(0.5);
                    model.strata().stream()
                            .flatMap(stratum -> stratum.stages().stream())
                            .forEach(stage -> intervals.of(stage).forEach((level, interval) -> {
                                assertThat(interval.lower()).isBetween(0.0, stage.probability(level));
                                assertThat(interval.upper()).isBetween(stage.probability(level), 1.0);
                            }));
                }
            }
        }
    }

    @Test
    void aStageWithoutDataSaysNothing() {
        StagedTree model = SATURATED.withLambda(1).learn(Tables.titanic());
        Stage unseen = model.stageOf("Survived", Map.of("Class", "Crew", "Sex", "Male", "Age", "Child"));
        assertThat(Intervals.of(model).of(unseen).values()).containsOnly(new Interval(0, 1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Intervals.of(model).withLevel(95));
    }

    private static Interval illInA(Learner learner) {
        StagedTree model = learner.learn(RARE);
        return Intervals.of(model).of(model.stageOf("Y", Map.of("G", "a"))).getOrDefault("ill", new Interval(1, 0));
    }
}
