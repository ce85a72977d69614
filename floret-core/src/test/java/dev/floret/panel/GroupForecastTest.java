package dev.floret.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Dataset;
import dev.floret.data.DatasetBuilder;
import dev.floret.infer.Event;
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
            Estimate alive = Forecast.of(PanelLearner.defaults().learn(panel(hazardRatio, seed)))
                    .given(Event.of("treated", "yes"))
                    .until(List.of("dead"))
                    .survival()
                    .get(WAVES.size() - 1)
                    .shares()
                    .get(0);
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

    private static double hazard(double ratio, int others) {
        return HAZARD * ratio * Math.pow(OTHER_RATIO, others);
    }

    private static Panel panel(double hazardRatio, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Stream<String> others = IntStream.range(0, OTHERS).mapToObj(other -> "x" + other);
        DatasetBuilder builder = Dataset.builder(Stream.of(others, Stream.of("treated"), WAVES.stream())
                .flatMap(names -> names)
                .toList());
        for (int person = 0; person < 1_200; person++) {
            int has = random.nextInt(1 << OTHERS);
            boolean treated = random.nextInt(6) == 0;
            double death = -Math.log(random.nextDouble()) / hazard(treated ? hazardRatio : 1, Integer.bitCount(has));
            builder.add(Stream.of(
                            IntStream.range(0, OTHERS).mapToObj(other -> String.valueOf(has >> other & 1)),
                            Stream.of(treated ? "yes" : "no"),
                            IntStream.rangeClosed(1, WAVES.size()).mapToObj(wave -> wave < death ? "alive" : "dead"))
                    .flatMap(values -> values)
                    .toArray(String[]::new));
        }
        return Panel.wide(builder.build(), Map.of("s", WAVES)).withAbsorbing(Map.of("s", List.of("dead")));
    }
}
