package dev.floret.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Dataset;
import dev.floret.data.DatasetBuilder;
import dev.floret.infer.Event;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Survival under proportional hazards, in which a sixth are treated and six other covariates each matter a little. */
class GroupForecastTest {
    private static final int OTHERS = 6;
    private static final double OTHER_RATIO = 1.4;
    private static final double HAZARD = 0.03;
    private static final List<String> WAVES = List.of("w1", "w2", "w3", "w4", "w5", "w6");

    @ParameterizedTest
    @ValueSource(doubles = {0.8, 0.5})
    void aGroupsIntervalCoversWhetherOrNotTheSearchKeptItsCovariate(double hazardRatio) {
        double truth = IntStream.range(0, 1 << OTHERS)
                .mapToDouble(others -> Math.exp(-WAVES.size() * hazard(hazardRatio, Integer.bitCount(others))))
                .average()
                .orElseThrow();
        int covered = 0;
        double error = 0;
        for (long seed = 0; seed < 40; seed++) {
            Estimate alive = alive(Forecast.of(PanelLearner.defaults().learn(panel(hazardRatio, seed)))
                    .given(Event.of("treated", "yes")));
            covered += alive.lower() <= truth && truth <= alive.upper() ? 1 : 0;
            error += alive.value() - truth;
            // A raw proportion of 200 people has an interval 0.14 wide.
            assertThat(alive.upper() - alive.lower()).isLessThan(0.25);
        }
        assertThat(error / 40).isCloseTo(0, within(0.015));
        assertThat(covered).isGreaterThanOrEqualTo(36);
    }

    @Test
    void aShareThatNobodyHadIsNoSurerThanZeroOfEveryone() {
        Simulations.Process lateC =
                history -> history.isEmpty() ? new double[] {0.5, 0.5, 0} : new double[] {0.4, 0.4, 0.2};
        PanelModel model = PanelLearner.defaults().learn(Simulations.panel(Simulations.histories(lateC, 500, 4, 1)));
        Estimate first = Forecast.of(model).course().waves().get(0).shares().get(2);
        assertThat(first.lower()).isZero();
        // The rule of three.
        assertThat(first.upper()).isBetween(3.0 / 500, 0.02);
    }

    @Test
    void aSecondNameForTheSamePeopleChangesNothing() {
        Forecast treated = Forecast.of(
                        PanelLearner.of(Learner.defaults().withForbiddenArcs(List.of("treated:s", "twin:s")))
                                .learn(panel(0.5, 1)))
                .given(Event.of("treated", "yes"));
        assertThat(alive(treated.given(Event.of("twin", "yes"))).value())
                .isCloseTo(alive(treated).value(), within(0.005));
        Estimate ofNobody = alive(treated.given(Event.of("twin", "no")));
        assertThat(ofNobody.upper() - ofNobody.lower()).isGreaterThan(0.7);
    }

    @Test
    void aGroupOfThreeIsUncertainEvenWithoutSmoothing() {
        DatasetBuilder builder = Dataset.builder(List.of("group", "w1", "w2", "w3"));
        for (int person = 0; person < 400; person++) {
            String second = person % 4 == 3 && person > 3 ? "b" : "a";
            builder.add(person < 3 ? "tiny" : "rest", "a", second, person == 0 ? "b" : second);
        }
        Forecast tiny = Forecast.of(PanelLearner.of(Learner.defaults().withSearch(Search.named("none")))
                        .learn(Panel.wide(builder.build(), Map.of("s", List.of("w1", "w2", "w3")))))
                .given(Event.of("group", "tiny"));
        // Three of three leave 0.44 possible.
        assertThat(tiny.course().waves().get(0).shares().get(0).lower()).isLessThan(0.45);
        Estimate waves = tiny.until(List.of("b")).meanWaves();
        assertThat(waves.upper() - waves.lower()).isGreaterThan(1);
    }

    private static Estimate alive(Forecast forecast) {
        return forecast.until(List.of("dead"))
                .survival()
                .get(WAVES.size() - 1)
                .shares()
                .get(0);
    }

    private static double hazard(double ratio, int others) {
        return HAZARD * ratio * Math.pow(OTHER_RATIO, others);
    }

    private static Panel panel(double hazardRatio, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Stream<String> others = IntStream.range(0, OTHERS).mapToObj(other -> "x" + other);
        DatasetBuilder builder = Dataset.builder(Stream.of(others, Stream.of("treated", "twin"), WAVES.stream())
                .flatMap(names -> names)
                .toList());
        for (int person = 0; person < 1_200; person++) {
            int has = random.nextInt(1 << OTHERS);
            boolean treated = random.nextInt(6) == 0;
            double death = -Math.log(random.nextDouble()) / hazard(treated ? hazardRatio : 1, Integer.bitCount(has));
            builder.add(Stream.of(
                            IntStream.range(0, OTHERS).mapToObj(other -> String.valueOf(has >> other & 1)),
                            Stream.generate(() -> treated ? "yes" : "no").limit(2),
                            IntStream.rangeClosed(1, WAVES.size()).mapToObj(wave -> wave < death ? "alive" : "dead"))
                    .flatMap(values -> values)
                    .toArray(String[]::new));
        }
        return Panel.wide(builder.build(), Map.of("s", WAVES)).withAbsorbing(Map.of("s", List.of("dead")));
    }
}
