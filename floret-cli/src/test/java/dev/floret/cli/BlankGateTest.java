package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A survey whose filter question is sometimes lost, and whose follow-up is sometimes refused. */
class BlankGateTest {
    private static final int ROWS = 20_000;

    private final Floret floret;
    private double everyone;
    private double smokers;

    BlankGateTest(@TempDir Path folder) {
        floret = new Floret(folder);
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("w,age,smokes,brand");
        for (int row = 0; row < ROWS; row++) {
            double weight = 1 + random.nextDouble();
            boolean smokes = random.nextBoolean();
            everyone += weight;
            smokers += smokes ? weight : 0;
            table.append("\n" + weight + "," + (18 + random.nextInt(40) + random.nextInt(40)) + ","
                    + (random.nextDouble() < 0.3 ? "" : smokes ? "yes" : "no") + ","
                    + (!smokes || random.nextDouble() < 0.2 ? "" : random.nextBoolean() ? "a" : "b"));
        }
        floret.write("t.csv", table.toString());
    }

    @Test
    void refusalsDoNotCountAgainstTheFilterQuestion() {
        assertThat(floret.json("prob t.csv smokes=yes --weight w")
                        .get("probability")
                        .number())
                .isCloseTo(smokers / everyone, within(0.008));
    }

    @Test
    void aBlankFollowUpDoesNotMakeItsFilterQuestionCertain() {
        floret.run("learn t.csv --weight w -o m.json").succeeded();
        assertThat(floret.json("score m.json t.csv --target smokes")
                        .get("logLoss")
                        .number())
                .isLessThan(Math.log(2));
    }

    @Test
    void aModelKnowsItsWeightedRowsHoweverTheyWereSummed() {
        floret.run("learn t.csv --weight w -o m.json").succeeded();
        assertThat(floret.run("report m.json --data t.csv -o r.html").code()).isZero();
        assertThat(floret.run("report m.json --data t.csv --weight none -o r.html")
                        .failed(1))
                .contains("rows differ");
    }

    @Test
    void gapsDoNotLetIndependenceRankAnyone() {
        assertThat(floret.run("evaluate t.csv --drop w --cut age=50 --target age --methods indep --folds 2")
                        .succeeded())
                .containsPattern("indep +0\\.5000 ");
    }

    @Test
    void clustersAreOneColumn() {
        assertThat(floret.run("learn t.csv --cluster age,brand").failed(1)).contains("only the first stage's");
    }
}
