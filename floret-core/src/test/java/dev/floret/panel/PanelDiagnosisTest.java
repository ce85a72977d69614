package dev.floret.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Variable;
import dev.floret.diagnose.Checker;
import dev.floret.diagnose.Diagnosis;
import dev.floret.diagnose.Driver;
import dev.floret.diagnose.DriverRanking;
import dev.floret.infer.Forecasts;
import dev.floret.learn.Learner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Checks, drivers and scores of dynamic models, against the processes that made the panels. */
class PanelDiagnosisTest {
    // The level c ends a history, and grows likelier with time.
    private static final Simulations.Process FIRST_ORDER = history -> {
        double ending = 0.02 + 0.01 * history.length();
        double a = history.endsWith("a") ? 0.8 : 0.3;
        return history.endsWith("c")
                ? new double[] {0, 0, 1}
                : new double[] {a * (1 - ending), (1 - a) * (1 - ending), ending};
    };
    private static final Simulations.Process SECOND_ORDER = history -> {
        double a = (history.endsWith("a") ? 0.6 : 0.2) + (history.matches(".*a.") ? 0.25 : 0);
        return new double[] {a, 1 - a};
    };

    @Test
    void aSoundModelPassesOnItsOwnPeopleAndOnFreshOnesWithGapsAndDropout() {
        int flagged = 0;
        for (int seed = 0; seed < 20; seed++) {
            Panel own = withGaps(seed);
            PanelModel model = PanelLearner.defaults().learn(own.withAbsorbing(Map.of("s", List.of("c"))));
            Diagnosis ofOwn = Checker.of(model).check(own.people());
            Diagnosis ofFresh = Checker.of(model).check(withGaps(100 + seed).people());
            assertThat(ofOwn.rows().own()).isTrue();
            assertThat(ofFresh.rows().own()).isFalse();
            flagged += (ofOwn.passes() ? 0 : 1) + (ofFresh.passes() ? 0 : 1);
        }
        assertThat(flagged).isLessThanOrEqualTo(4);
    }

    @Test
    void tooShortAMemoryIsFlaggedByTheWaveThatItLacks() {
        Panel panel = Simulations.panel(Simulations.histories(SECOND_ORDER, 1_000, 8, 1));
        Diagnosis markov =
                Checker.of(PanelLearner.defaults().withMemory(1).learn(panel)).check(panel.people());
        assertThat(markov.margins().flagged()).isNotEmpty();
        assertThat(markov.stages().flagged().get(0).worst().given()).containsOnlyKeys("s[t-2]");
        assertThat(Checker.of(PanelLearner.defaults().learn(panel))
                        .check(panel.people())
                        .passes())
                .isTrue();
    }

    @Test
    void peopleWhoLeaveAnAbsorbingLevelAreCountedAndLeftOut() {
        List<String> histories = new ArrayList<>(Simulations.histories(FIRST_ORDER, 300, 4, 1));
        PanelModel model =
                PanelLearner.defaults().learn(Simulations.panel(histories).withAbsorbing(Map.of("s", List.of("c"))));
        histories.addAll(List.of("acab", "c.aa"));
        Diagnosis.Rows rows =
                Checker.of(model).check(Simulations.panel(histories).people()).rows();
        assertThat(rows.n()).isCloseTo(300, within(1e-9));
        assertThat(rows.offTree()).isCloseTo(2, within(1e-9));
    }

    @Test
    void theDriversOfAMeasureAreItsEarlierWavesWithTheirTrueChanges() {
        Panel panel = Simulations.panel(Simulations.histories(SECOND_ORDER, 3_000, 12, 1));
        DriverRanking ranking =
                DriverRanking.of(PanelLearner.defaults().withMemory(2).learn(panel));
        for (String name : List.of("s", "w9")) {
            List<Driver> drivers = ranking.rank(name).ranked();
            assertThat(drivers).extracting(Driver::predictor).containsExactly("s[t-1]", "s[t-2]");
            assertThat(drivers.get(0).contrast().orElseThrow().overall().difference())
                    .isCloseTo(0.4, within(0.02));
            assertThat(drivers.get(1).contrast().orElseThrow().overall().difference())
                    .isCloseTo(0.25, within(0.02));
        }
        assertThat(ranking.rank("w1").ranked()).isEmpty();
    }

    @Test
    void aMeasureIsScoredOnTheStepsThatHadAChoice() {
        List<String> histories = Simulations.histories(FIRST_ORDER, 4_000, 6, 1);
        Panel panel = Simulations.panel(histories).withAbsorbing(Map.of("s", List.of("c")));
        double loss = 0;
        int steps = 0;
        for (String history : histories) {
            for (int wave = 1; wave < history.length() && history.charAt(wave - 1) != 'c'; wave++, steps++) {
                loss -= Math.log(FIRST_ORDER.apply(history.substring(0, wave))[history.charAt(wave) - 'a']);
            }
        }
        Forecasts forecasts = PanelLearner.defaults()
                .learn(panel)
                .score(panel.people(), "s")
                .forecasts()
                .orElseThrow();
        assertThat(forecasts.logLoss()).isCloseTo(loss / steps, within(0.002));
        assertThat(panel.steps("s", 1).size()).isEqualTo(steps);
    }

    @Test
    void aForbiddenArcBarsOneWaveOrAllOfAMeasure() {
        Panel panel = Simulations.panel(Simulations.histories(SECOND_ORDER, 1_000, 8, 1));
        Function<String, List<String>> parents =
                arc -> PanelLearner.of(Learner.defaults().withForbiddenArcs(List.of(arc)))
                        .withMemory(2)
                        .learn(panel)
                        .transitions()
                        .get(0)
                        .parents();
        assertThat(parents.apply("s[t-2]:s")).containsExactly("s[t-1]");
        assertThat(parents.apply("s:s")).isEmpty();
        assertThatThrownBy(() -> parents.apply("w2:w3")).hasMessageContaining("'w2'");
    }

    @Test
    void aRareLevelThatNobodyLeavesIsAbsorbingThoughAnotherIsNearlyAsLasting() {
        Simulations.Process process =
                history -> switch (history.isEmpty() ? 'a' : history.charAt(history.length() - 1)) {
                    case 'a' -> new double[] {0.6, 0.3, 0.1, 0};
                    case 'b' -> new double[] {0.2, 0.6, 0.2, 0};
                    case 'c' -> new double[] {0, 0, 0.99, 0.01};
                    default -> new double[] {0, 0, 0, 1};
                };
        assertThat(Simulations.panel(Simulations.histories(process, 1_000, 14, 1))
                        .evidentlyAbsorbing())
                .isEqualTo(Map.of("s", List.of("d")));
    }

    @Test
    void onlyEvenlyNumberedWavesGoOn() {
        Function<List<String>, String> next = names -> new Timeline(
                        List.of(),
                        List.of(new Measure(Variable.of("s", "a", "b"), names, List.of())),
                        names,
                        Timeline.Ending.NONE,
                        Optional.empty())
                .columns(4)
                .get(3)
                .name();
        assertThat(next.apply(List.of("m0", "m6", "m12"))).isEqualTo("m18");
        assertThat(next.apply(List.of("m1", "m3", "m12"))).isEqualTo("s+1");
    }

    /** A twentieth of the waves are missed, and those at b are the likelier to drop out. */
    private static Panel withGaps(long seed) {
        Random random = new Random(seed);
        return Simulations.panel(Simulations.histories(FIRST_ORDER, 600, 6, seed).stream()
                .map(history -> {
                    char[] waves = history.toCharArray();
                    boolean gone = false;
                    for (int wave = 1; wave < waves.length; wave++) {
                        gone |= random.nextDouble() < (waves[wave - 1] == 'b' ? 0.15 : 0.03);
                        waves[wave] = gone || random.nextDouble() < 0.05 ? '.' : waves[wave];
                    }
                    return new String(waves);
                })
                .toList());
    }
}
