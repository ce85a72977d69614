package dev.floret.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Dataset;
import dev.floret.data.DatasetBuilder;
import dev.floret.infer.Answer;
import dev.floret.infer.Completion;
import dev.floret.infer.Event;
import dev.floret.infer.Intervention;
import dev.floret.infer.Likelihood;
import dev.floret.infer.Query;
import dev.floret.infer.Scenario;
import dev.floret.infer.Scorer;
import dev.floret.model.StagedTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The forward pass and the unrolled tree are written apart, and each is checked by the other. */
class UnrollingTest {
    private static final int WAVES = 6;

    /** A covariate, a job that goes by its duration, a mood that follows it, and a death that may end both. */
    private static PanelModel model(int blankFromWavesAfterDeath) {
        Map<String, List<String>> columns = new LinkedHashMap<>();
        List<String> names = new ArrayList<>(List.of("sex"));
        for (String measure : List.of("job", "mood", "life")) {
            columns.put(
                    measure,
                    IntStream.rangeClosed(1, WAVES)
                            .mapToObj(wave -> measure + wave)
                            .toList());
            names.addAll(columns.get(measure));
        }
        DatasetBuilder builder = Dataset.builder(names);
        SplittableRandom random = new SplittableRandom(3);
        for (int person = 0; person < 3_000; person++) {
            int[] row = new int[names.size()];
            boolean male = random.nextBoolean();
            row[0] = builder.code(0, male ? "m" : "f");
            String jobs = "";
            int sinceDeath = -1;
            for (int wave = 0; wave < WAVES; wave++) {
                boolean had = jobs.endsWith("y");
                sinceDeath += sinceDeath >= 0 || random.nextDouble() < (had ? 0.03 : 0.12) ? 1 : 0;
                boolean has = random.nextDouble() < (had ? 1 - 0.5 / Simulations.duration(jobs) : male ? 0.5 : 0.3);
                jobs += has ? "y" : "n";
                List<String> levels = List.of(
                        has ? "y" : "n",
                        random.nextDouble() < (has ? 0.8 : 0.4) ? "up" : "down",
                        sinceDeath < 0 ? "alive" : "dead");
                for (int m = 0; m < levels.size(); m++) {
                    int column = 1 + m * WAVES + wave;
                    row[column] = m < 2 && sinceDeath >= blankFromWavesAfterDeath
                            ? Dataset.NOT_RECORDED
                            : builder.code(column, levels.get(m));
                }
            }
            builder.add(row, 1);
        }
        Panel panel = Panel.wide(builder.build(), columns);
        return PanelLearner.defaults().learn(panel.withAbsorbing(panel.evidentlyAbsorbing()));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, WAVES})
    void everyAnswerIsThatOfTheUnrolledTree(int blankFrom) {
        PanelModel model = model(blankFrom);
        assertThat(model.timeline().ending())
                .isEqualTo(
                        blankFrom == 0
                                ? Timeline.Ending.SAME_WAVE
                                : blankFrom == 1 ? Timeline.Ending.NEXT_WAVE : Timeline.Ending.NONE);
        assertThat(model.transitions().get(model.timeline().indexOf("mood")).parents())
                .contains("job");
        StagedTree tree = model.unrolled(WAVES + 1);
        Event evidence = Event.of("job2", "y").and("mood4", "down").or(Event.of("sex", "f"));
        for (String column : List.of("sex", "job3", "mood5", "life6", "job7")) {
            Map<String, Answer> expected = Query.of(tree).given(evidence).distribution(column);
            PanelQuery query = PanelQuery.of(model, WAVES + 1).given(evidence);
            query.distribution(column).forEach((level, answer) -> {
                assertThat(answer.probability())
                        .as(column)
                        .isCloseTo(expected.get(level).probability(), within(1e-9));
                assertThat(query.answer(Event.of(column, level)).probability())
                        .isCloseTo(answer.probability(), within(1e-9));
            });
        }

        Forecast forecast = Forecast.of(model)
                .withMeasure("job")
                .given(Event.of("job2", "n"))
                .ahead(1);
        Query later = Query.of(tree).given("job2", "n");
        assertThat(forecast.course().waves().get(4).shares().get(1).value())
                .isCloseTo(later.probability("job7", "y"), within(1e-9));
        assertThat(forecast.until(List.of("y"))
                        .survival()
                        .get(1)
                        .shares()
                        .get(0)
                        .value())
                .isCloseTo(
                        1
                                - later.answer(Event.of("job3", "y").or(Event.of("job4", "y")))
                                        .probability(),
                        within(1e-9));

        List<int[]> drawn = model.sample(4_000, WAVES + 1, 1).toList();
        int last = tree.order().indexOf("job7");
        assertThat(drawn.stream().filter(row -> row[last] == 1).count() / 4_000.0)
                .isCloseTo(Query.of(tree).probability("job7", "y"), within(0.03));
        Dataset people = Dataset.of(
                tree.variables(),
                rows -> drawn.stream().limit(200).forEach(row -> {
                    row[5] = Dataset.NOT_RECORDED;
                    rows.accept(row, 1);
                }));
        assertThat(model.score(people).meanLogLik())
                .isCloseTo(Scorer.of(tree).score(people).meanLogLik(), within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, WAVES})
    void soAreInterventionsUncertainEvidenceTheLikeliestHistoryAndForecastsOfAColumn(int blankFrom) {
        PanelModel model = model(blankFrom);
        StagedTree tree = model.unrolled();
        Scenario scenario = new Scenario(
                Intervention.of("job2", "y").and("life3", "alive"),
                Event.of("mood4", "down").or(Event.of("sex", "f")));
        List<Likelihood> tests = List.of(new Likelihood("mood5", Map.of("up", 0.2, "down", 0.9)));
        Query expected = scenario.query(tree).given(tests);
        PanelQuery query = PanelQuery.of(model, WAVES).in(scenario).given(tests);
        for (String column : List.of("sex", "job4", "mood5", "life6")) {
            expected.distribution(column)
                    .forEach((level, answer) -> assertThat(
                                    query.distribution(column).get(level).probability())
                            .as(column)
                            .isCloseTo(answer.probability(), within(1e-9)));
        }
        Completion likeliest = query.likeliest();
        assertThat(likeliest.proved()).isTrue();
        assertThat(likeliest.levels()).containsAllEntriesOf(expected.likeliest().levels());
        assertThat(likeliest.answer().probability())
                .isCloseTo(expected.likeliest().answer().probability(), within(1e-9));

        Dataset people =
                Dataset.of(tree.variables(), rows -> model.sample(300, WAVES, 1).forEach(row -> rows.accept(row, 1)));
        assertThat(model.score(people, "sex").forecasts().orElseThrow().logLoss())
                .isCloseTo(
                        Scorer.of(tree)
                                .withTarget("sex")
                                .forecasts(people)
                                .orElseThrow()
                                .logLoss(),
                        within(1e-9));
    }

    @Test
    void thinningLeavesSumsNearTheExactOnes() {
        PanelModel model = model(WAVES);
        int column = model.timeline().column(WAVES - 1, 1);
        double exact = model.pass(1_000_000, 1).sharesAt(column, 2)[1];
        double mean = IntStream.range(0, 200)
                .mapToDouble(seed -> model.pass(8, seed).sharesAt(column, 2)[1])
                .average()
                .orElseThrow();
        assertThat(mean).isNotEqualTo(exact).isCloseTo(exact, within(0.02));
    }

    /** The covariates alone make more situations than a forecast keeps, so all that it keeps weigh the same. */
    @Test
    void oneThinnedForecastFollowsTheTable() {
        int covariates = 9;
        int people = 2_000;
        List<String> waves =
                IntStream.rangeClosed(1, WAVES).mapToObj(wave -> "home" + wave).toList();
        List<String> names = new ArrayList<>(
                IntStream.range(0, covariates).mapToObj(c -> "x" + c).toList());
        names.addAll(waves);
        DatasetBuilder builder = Dataset.builder(names);
        SplittableRandom random = new SplittableRandom(5);
        double[] atHome = new double[WAVES];
        for (int person = 0; person < people; person++) {
            int[] row = new int[names.size()];
            double leaving = 0.02;
            for (int c = 0; c < covariates; c++) {
                int level = random.nextInt(4);
                row[c] = builder.code(c, "level" + level);
                leaving *= level < 2 ? 1 : 1.5;
            }
            boolean home = true;
            for (int wave = 0; wave < WAVES; wave++) {
                home &= wave == 0 || random.nextDouble() > leaving;
                atHome[wave] += home ? 1.0 / people : 0;
                row[covariates + wave] = builder.code(covariates + wave, home ? "y" : "n");
            }
            builder.add(row, 1);
        }
        Forecast forecast =
                Forecast.of(PanelLearner.defaults().learn(Panel.wide(builder.build(), Map.of("home", waves))));
        Forecast.Course course = forecast.course();
        assertThat(course.exact()).isFalse();
        int home = forecast.variable().outcome("y");
        for (Forecast.Wave wave : course.waves()) {
            assertThat(wave.shares().get(home).value()).isCloseTo(atHome[wave.index()], within(0.025));
        }
        Estimate first = forecast.until(List.of("n")).survival().get(0).shares().get(0);
        assertThat(first.lower()).isGreaterThan(0.99);

        Answer second = PanelQuery.of(forecast.model(), WAVES).answer(Event.of("home2", "y"));
        assertThat(second.probability()).isCloseTo(atHome[1], within(0.025));
        assertThat(second.standardError()).isStrictlyBetween(0.0, 0.005);
    }
}
