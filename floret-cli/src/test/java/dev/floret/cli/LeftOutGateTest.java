package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A refusal is no skip, though the filter question that shows this is not among the variables. */
class LeftOutGateTest {
    private static final int ROWS = 8_000;

    private final Floret floret;
    // By treatment, the people and those of them who smoke light brands, before anything was blanked.
    private final double[] people = new double[2];
    private final double[] light = new double[2];

    LeftOutGateTest(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    @ParameterizedTest
    @CsvSource({"0, --search none", "0, --search auto", "0.2, --search none", "0.2, --search auto"})
    void aModelHasTheSharesOfEveryone(double leaving, String search) {
        write(leaving, 0);
        Json fit = floret.json("learn t.csv --drop Smokes -o m.json " + search);
        assertThat(probability("m.json Brand=light --given T=1")).isCloseTo(light[1] / people[1], within(0.015));
        assertThat(probability("m.json Brand=light --given T=0")).isCloseTo(light[0] / people[0], within(0.015));
        assertThat(floret.json("score m.json t.csv").get("meanLogLik").number())
                .isCloseTo(fit.get("logLik").number() / ROWS, within(1e-9));
    }

    @Test
    void soHasOneWhoseGapsAreSampled() {
        write(0, 12);
        floret.run("learn t.csv --drop Smokes -o m.json").succeeded();
        assertThat(probability("m.json Brand=light")).isCloseTo((light[0] + light[1]) / ROWS, within(0.015));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.2})
    void soHaveTheRowsAndAnEffectForWhichTheGateComesTooLate(double leaving) {
        write(leaving, 0);
        assertThat(probability("t.csv Brand=light --given T=1 --drop Smokes"))
                .isCloseTo(light[1] / people[1], within(0.015));
        assertThat(floret.json("effect t.csv Brand=light --treatment T")
                        .get("effects")
                        .get("1")
                        .get("difference")
                        .number())
                .isCloseTo(light[1] / people[1] - light[0] / people[0], within(0.02));
    }

    /** The treated refuse more often. Some people leave before the filter, and some traits that go together have gaps. */
    private void write(double leaving, int traits) {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("T");
        IntStream.range(0, traits).forEach(trait -> table.append(",X" + trait));
        table.append(",Smokes,Brand");
        for (int row = 0; row < ROWS; row++) {
            int treated = random.nextInt(2);
            boolean smokes = random.nextDouble() < 0.4;
            boolean isLight = smokes && random.nextDouble() < 0.5 + 0.3 * treated;
            people[treated]++;
            light[treated] += isLight ? 1 : 0;
            table.append("\n" + treated);
            double level = random.nextGaussian();
            for (int trait = 0; trait < traits; trait++) {
                table.append(random.nextDouble() < 0.2 ? "," : level > random.nextGaussian() ? ",hi" : ",lo");
            }
            boolean refuses = random.nextDouble() < 0.2 + 0.2 * treated;
            table.append(
                    random.nextDouble() < leaving
                            ? ",,"
                            : !smokes ? ",no," : refuses ? ",yes," : isLight ? ",yes,light" : ",yes,strong");
        }
        floret.write("t.csv", table.toString());
    }

    private double probability(String question) {
        return floret.json("prob " + question).get("probability").number();
    }
}
