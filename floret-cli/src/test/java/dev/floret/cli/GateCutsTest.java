package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.check.Spelling;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No range of a measurement holds both people who were asked a question and people who were not. */
class GateCutsTest {
    private static final int ROWS = 4_000;

    private final Floret floret;
    private final Random random = new Random(1);
    private double yes;

    GateCutsTest(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, 18, 200, ''",
        "1, 0, 23, 47, ''",
        "1, 0, 0, 63, --bin Age=3",
        "100, 0, 18, 200, ''",
        "100, 0, 16.5, 43, ''",
        "100, 0.2, 33, 200, --bin Age=2",
        "100000, 0.2, 5, 67, ''"
    })
    void theShareOfEveryoneIsThatBeforeAnyRefused(
            int perYear, double refusing, double from, double to, String options) {
        write(perYear, refusing, (age, woman) -> woman && age >= from && age < to);
        Floret.Result learnt = floret.run("learn t.csv --search none --drop Height -o m.json " + options);
        assertThat(learnt.err()).doesNotContain("before binning", "edge with a probability", "stray");
        assertThat(probability("m.json Q=yes")).isCloseTo(yes / ROWS, within(refusing > 0 ? 0.008 : 1e-9));
        assertThat(probability("t.csv Q=yes " + options)).isCloseTo(yes / ROWS, within(refusing > 0 ? 0.008 : 1e-9));
    }

    @Test
    void eachGroupMayHaveItsOwnThresholdAndOtherMeasurementsKeepTheirCuts() {
        write(10, 0.05, (age, woman) -> age >= (woman ? 47 : 62));
        assertThat(floret.run("learn t.csv -o m.json").err())
                .contains("cut 'Age' at 47, 62, where a question starts or stops applying");
        assertThat(probability("m.json Q=yes --given Age=46")).isZero();
        assertThat(probability("m.json Q=yes --given Age=61,Sex=M")).isZero();
        assertThat(probability("m.json Q=yes --given Age=62,Sex=M")).isCloseTo(0.6, within(0.07));
    }

    @Test
    void blanksThatMerelyGrowWithAgeMoveNoCut() {
        write(100, 0, (age, woman) -> random.nextDouble() > age / 120);
        assertThat(floret.run("learn t.csv").err()).doesNotContain("applying", "does not apply");
    }

    /** Height grows with age in the young, so it nearly explains a gate of age. */
    private void write(int perYear, double refusing, BiPredicate<Double, Boolean> asked) {
        StringBuilder table = new StringBuilder("Age,Sex,Height,Q");
        for (int row = 0; row < ROWS; row++) {
            double age = (2 * perYear + random.nextInt(80 * perYear)) / (double) perYear;
            boolean woman = random.nextBoolean();
            String answer = !asked.test(age, woman) ? "" : random.nextDouble() < 0.6 ? "yes" : "no";
            yes += answer.equals("yes") ? 1 : 0;
            table.append(String.format(
                    Locale.ROOT,
                    "%n%s,%s,%.1f,%s",
                    Spelling.plain(age),
                    woman ? "F" : "M",
                    70 + 5.5 * Math.min(age, 18) + 7 * random.nextGaussian(),
                    random.nextDouble() < refusing ? "" : answer));
        }
        floret.write("t.csv", table.toString());
    }

    private double probability(String question) {
        return floret.json("prob " + question).get("probability").number();
    }
}
