package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EffectOfRowsTest {
    // The women's survival less the men's in each class, weighted by the classes' sizes.
    private static final double OF_SEX = (325 * (141 / 145.0 - 62 / 180.0)
                    + 285 * (93 / 106.0 - 25 / 179.0)
                    + 706 * (90 / 196.0 - 88 / 510.0)
                    + 885 * (20 / 23.0 - 192 / 862.0))
            / 2201;
    private static final String QUESTION = " Survived=Yes --treatment Sex --control Male";

    @TempDir
    Path folder;

    private Floret floret;

    @BeforeEach
    void start() {
        floret = new Floret(folder);
    }

    @Test
    void aSearchedModelStopsAndItsAdviceWorks() {
        floret.run("learn " + Floret.TITANIC + " -o m.json").succeeded();
        assertThat(floret.run("effect m.json" + QUESTION).failed(1)).contains("give the model's table with --data");
        for (String subject : List.of(Floret.TITANIC + "", "m.json --data " + Floret.TITANIC)) {
            Json found = floret.json("effect " + subject + QUESTION);
            assertThat(found.get("adjustedFor").items()).hasSize(1);
            assertThat(found.get("effects").get("Female").get("difference").number())
                    .isCloseTo(OF_SEX, within(1e-9));
        }
    }

    @Test
    void theBootstrapQuotesTheSameEstimate() {
        Json found = floret.json("bootstrap " + Floret.TITANIC
                + " --replicates 40 --query Survived=Yes --do Sex=Female --versus Sex=Male");
        assertThat(found.get("queries")
                        .items()
                        .get(0)
                        .get("riskDifference")
                        .get("estimate")
                        .number())
                .isCloseTo(OF_SEX, within(1e-9));
    }

    @Test
    void unusedColumnsDoNotGetInTheWay() {
        floret.write(
                "raw.csv",
                IntStream.range(0, 400)
                        .mapToObj(i -> (i % 8 < 3 ? "ill" : "ok") + "," + i % 5 + "," + i % 2 + ",note " + i + ",")
                        .collect(Collectors.joining("\n", "Y,C,T,Remark,Blank\n", "\n")));
        for (String options : List.of("", " --adjust C", " --gaps drop")) {
            Json found = floret.json("effect raw.csv Y=ill --treatment T" + options);
            assertThat(found.get("effects").get("1").get("difference").number()).isCloseTo(-0.25, within(1e-9));
        }
        assertThat(floret.run("effect raw.csv Z=ill --treatment T").failed(1)).contains("'Z'", "'Y'");
    }

    @Test
    void writesAForestPlotAndATidyTable() throws IOException {
        for (String format : List.of("png", "pdf", "tex", "svg")) {
            floret.run("effect " + Floret.TITANIC + QUESTION + " --table e.csv --plot e." + format)
                    .succeeded();
            assertThat(folder.resolve("e." + format)).isNotEmptyFile();
        }
        assertThat(Files.readString(folder.resolve("e.svg"))).contains("Adjusted", "Class = Crew", "0.540");
        assertThat(Files.readAllLines(folder.resolve("e.csv")))
                .hasSize(1 + 5 * (2 + 4))
                .anyMatch(line -> line.startsWith("adjusted,2201,Survived = Yes,Female,Male,risk difference,0.540"));
    }
}
