package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A model reads a raw table as it read its own, without being told. */
class CleaningVerbsTest {
    private static final String OPTIONS =
            "--cut age=18,45 --recode 'job:paid work=1|2' --missing job=9 --where site=north";

    @TempDir
    Path folder;

    private Floret floret;

    @BeforeEach
    void learn() {
        floret = new Floret(folder);
        Random random = new Random(1);
        floret.write(
                "t.csv",
                IntStream.range(0, 600)
                        .mapToObj(i -> "p" + i + "," + (i % 3 == 0 ? "south" : "north") + "," + 80 * random.nextDouble()
                                + "," + random.nextGaussian() + ","
                                + List.of(1, 2, 3, 9).get(random.nextInt(4)) + "," + random.nextInt(2))
                        .collect(Collectors.joining("\n", "id,site,age,z,job,y\n", "\n")));
        floret.run("learn t.csv -o m.json " + OPTIONS).succeeded();
    }

    @Test
    void scoringTheTrainingFileGivesTheFit() {
        Json model = floret.json("show m.json");
        assertThat(model.get("order").items()).map(Json::text).containsExactly("age", "z", "job", "y");
        assertThat(floret.json("score m.json t.csv").get("meanLogLik").number())
                .isCloseTo(model.get("logLik").number() / 400, within(1e-6));
    }

    @Test
    void everyVerbReadsTheSameRows() {
        for (String line : List.of(
                "learn t.csv --start m.json --search none",
                "edit m.json --refit --data t.csv -o e.json",
                "report m.json --data t.csv -o r.html",
                "score m.json t.csv")) {
            Floret.Result result = floret.run(line);
            result.succeeded();
            assertThat(result.err()).as(line).contains("kept the 400 rows with site=north");
        }
        assertThat(floret.json("score m.json t.csv --where site=south").get("n").number())
                .isEqualTo(200);
    }

    @Test
    void exploreOpensTheModelOnItsRawTable() throws Exception {
        try (Exploring page = new Exploring(folder, "t.csv", "--model", "m.json")) {
            assertThat(page.get("download/model.json").body()).isEqualTo(floret.read("m.json"));
        }
    }

    @Test
    void predictionsLineUpAndAreBlankOutsideTheCondition() {
        floret.write("new.csv", "site,age,z,job\nnorth,30,0,1.0\nsouth,30,0,1\nnorth,18 to <45,0,paid work\n");
        List<String> lines =
                floret.run("predict m.json new.csv").succeeded().lines().toList();
        assertThat(lines).hasSize(4);
        assertThat(lines.get(1)).matches("[01],0\\.\\d+,0\\.\\d+,").isEqualTo(lines.get(3));
        assertThat(lines.get(2)).isEqualTo(",,,only for site=north");
    }

    @Test
    void optionsCanBeKeptInAFile() {
        floret.write("prepare.txt", "\ufeff# Adults' work\r\n" + OPTIONS.replace(" --", " # note\r\n--"));
        assertThat(floret.run("learn t.csv --options prepare.txt -o -").succeeded())
                .isEqualTo(floret.run("learn t.csv -o - " + OPTIONS).succeeded());
        assertThat(floret.run("learn t.csv --options absent.txt").failed(1)).contains("absent.txt");
    }

    @Test
    void percentagesAndRunningTotalsAfterTheCountsAreNoVariables() {
        floret.write(
                "sas.csv",
                "Percent dose,B,Freq,Percent,Cum Freq,row_pct\n5,u,10,10%,10,25\n5,v,30,30%,40,75\n9,u,60,60%,100,100\n");
        assertThat(floret.json("learn sas.csv").get("order").items())
                .extracting(Json::text)
                .containsExactly("Percent dose", "B");
        assertThat(floret.run("learn sas.csv").err()).contains("worked out from the counts");
        assertThat(floret.json("learn sas.csv --order B,row_pct").get("order").items())
                .hasSize(2);
    }

    @Test
    void aColumnNamedAsAConditionTakesLevels() {
        floret.write("old.csv", "age>=65,y\nno,a\nyes,b\nno,b\n");
        assertThat(floret.run("learn old.csv --levels age>=65=yes,no").succeeded())
                .containsPattern("yes +no");
        assertThat(floret.run("learn old.csv --levels y").failed(2)).contains("COLUMN=A,B,C");
    }
}
