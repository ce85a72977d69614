package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PanelVerbsTest {
    private static final String WIDE = "wide.csv --waves state=state_1..state_10";
    private static final String LONG = "long.csv --id id --time month";

    @TempDir
    Path folder;

    private Floret floret;

    /** The example, both wide and long. The long one is shuffled, and has no rows for blanks. */
    @BeforeEach
    void writeTables() throws IOException {
        floret = new Floret(folder);
        List<String> lines = Files.readAllLines(Floret.ROOT.resolve("examples/relapse.csv"));
        floret.write("wide.csv", String.join("\n", lines).replaceAll(",m(\\d)", ",state_$1"));
        List<String> rows = new ArrayList<>();
        for (int person = 1; person < lines.size(); person++) {
            String[] cells = lines.get(person).split(",");
            for (int month = 1; month < cells.length; month++) {
                rows.add("p" + person + "," + month + "," + cells[0] + "," + cells[month]);
            }
        }
        floret.write("sorted.csv", "id,month,treated,state\n" + String.join("\n", rows));
        Collections.shuffle(rows, new Random(1));
        floret.write("long.csv", "id,month,treated,state\n" + String.join("\n", rows));
    }

    @Test
    void everyLayoutGivesOneModel() {
        floret.write("short.csv", floret.read("wide.csv").replaceAll("(?m),+$", ""));
        String wide = fromCovariates(floret.run("learn " + WIDE + " -o -").succeeded());
        assertThat(fromCovariates(floret.run("learn " + LONG + " -o -").succeeded()))
                .isEqualTo(wide);
        assertThat(fromCovariates(floret.run("learn short.csv --waves state=state_1..state_10 -o - --threads 1")
                        .succeeded()))
                .isEqualTo(wide);
        assertThat(fromCovariates(floret.run("learn - --id id --time month -o -", floret.read("sorted.csv"))
                        .succeeded()))
                .isEqualTo(wide);
        assertThat(floret.run("learn short.csv").failed(1)).contains("--waves");
    }

    @Test
    void aSavedModelScoresAndPredictsEitherLayout() {
        floret.run("learn " + LONG + " -o m.json").succeeded();
        assertThat(floret.json("score m.json long.csv").get("n").number()).isEqualTo(500);
        assertThat(floret.json("score m.json long.csv").get("meanLogLik").number())
                .isCloseTo(
                        floret.json("score m.json wide.csv").get("meanLogLik").number(), within(1e-9));

        floret.write("new.csv", "id,month,treated,state\nann,1,no,well\nann,3,no,ill\nbob,2,yes,dead\ncy,11,no,ill\n");
        List<String> lines =
                floret.run("predict m.json new.csv").succeeded().lines().toList();
        assertThat(lines.get(0)).isEqualTo("id,wave,predicted state,P(dead),P(ill),P(well),flag");
        assertThat(Double.parseDouble(lines.get(1).split(",")[4]))
                .isCloseTo(
                        floret.json("prob m.json state_4=ill --given treated=no,state_1=well,state_3=ill")
                                .get("probability")
                                .number(),
                        within(1e-9));
        assertThat(lines.get(2)).startsWith("bob,3,dead,1");
        assertThat(lines.get(3)).startsWith("cy,12,");
    }

    @Test
    void theOtherVerbsTakeTheUnrolledTree() {
        floret.run("learn " + WIDE + " -o m.json").succeeded();
        assertThat(floret.json("prob m.json state_6=dead --do treated=yes")
                        .get("probability")
                        .number())
                .isCloseTo(
                        floret.json("prob m.json state_6=dead --given treated=yes")
                                .get("probability")
                                .number(),
                        within(1e-9));
        assertThat(floret.run("effect m.json state_6=dead --treatment treated").failed(1))
                .contains("--data");
        assertThat(floret.json("effect m.json state_6=dead --treatment treated --data wide.csv")
                        .get("effects")
                        .get("yes")
                        .get("difference")
                        .number())
                .isNegative();
        assertThat(floret.run("plot m.json --kind ceg --depth 3 -o -").succeeded())
                .contains("state_2");
        assertThat(floret.run("predict m.json wide.csv --target treated").succeeded())
                .startsWith("predicted treated");
        assertThat(floret.run("show m.json treated").succeeded()).contains("treated: 1 stage");
    }

    @Test
    void theVerbsThatDiagnoseTakeEitherLayout() {
        floret.run("learn " + LONG + " -o m.json").succeeded();
        for (String line : List.of("check m.json %s", "score m.json %s --target state")) {
            assertThat(floret.run(line.formatted("long.csv")).succeeded())
                    .isEqualTo(floret.run(line.formatted("wide.csv")).succeeded());
        }
        assertThat(floret.json("check m.json long.csv").get("n").number()).isEqualTo(500);
        assertThat(floret.run("drivers m.json").succeeded()).contains("state[t-1]", "treated");
        List<String> predicted = floret.run("predict m.json sorted.csv --target treated")
                .succeeded()
                .lines()
                .toList();
        assertThat(predicted).hasSize(501).startsWith("id,predicted treated,P(no),P(yes),flag");
        assertThat(floret.json("evaluate " + LONG + " --folds 2 --methods memory0,memory1 --target state")
                        .get("methods")
                        .items())
                .extracting(method -> method.get("auc").number())
                .isSorted();
        for (String line : List.of("edit m.json --refit --data long.csv -o o.json", "learn long.csv --start m.json")) {
            assertThat(floret.run(line).failed(1)).contains("cannot be fitted again");
        }
        assertThat(floret.run("order m.json").err()).contains("time fixes the order");
        assertThat(floret.run("posterior " + LONG).succeeded())
                .isEqualTo(floret.run("posterior " + WIDE).succeeded())
                .contains("state: 4 situations, exact");
        assertThat(floret.run("learn " + WIDE + " --forbid treated:state").succeeded())
                .containsOnlyOnce("treated");
        Json contrast = floret.json("bootstrap " + WIDE
                        + " --memory 1 --replicates 40 --query state_6=dead --given treated=yes --versus treated=no")
                .get("queries")
                .items()
                .get(0);
        assertThat(contrast.get("riskDifference").get("estimate").number()).isNegative();
    }

    @Test
    void foldsAndResamplesTakePeopleWhole() {
        List<Json> methods =
                floret.json("evaluate " + LONG + " --folds 3").get("methods").items();
        assertThat(methods.get(0).get("meanLogLik").number())
                .isGreaterThan(methods.get(1).get("meanLogLik").number());
        Json treated = floret.json("bootstrap " + LONG + " --query treated=yes --replicates 99 --memory 1")
                .get("queries")
                .items()
                .get(0);
        // About 2 * 1.96 * sqrt(0.25 / 500). Resampling the long table's rows would give under half of that.
        assertThat(treated.get("upper").number() - treated.get("lower").number())
                .isBetween(0.065, 0.115);
    }

    @Test
    void theReportShowsBothPicturesAndKeepsTextAsText() {
        floret.write("odd.csv", floret.read("wide.csv").replace("ill", "<i>&ll"));
        floret.run("learn odd.csv --waves state=state_1..state_10 --report r.html -o m.json")
                .succeeded();
        floret.run("report m.json -o again.html").succeeded();
        for (String page : List.of("r.html", "again.html")) {
            assertThat(floret.read(page))
                    .contains("The dynamic graph of state", "Dots are the observed shares", "&lt;i&gt;&amp;ll")
                    .doesNotContain("<i>&ll");
        }
        assertThat(floret.run("plot m.json --until state=dead --ahead 3 -o -").succeeded())
                .contains("life table");
    }

    @Test
    void interleavedRunsAndTheirOptionsGoByName() {
        floret.write(
                "two.csv",
                "job1,pay1,job2,pay2,job3,pay3\n" + "y,10,y,30,n,-9\nn,12,y,11,y,40\ny,35,n,5,n,6\n".repeat(5));
        List<Json> measures = floret.json(
                        "learn two.csv --waves job=job1..job3 --waves pay=pay1..pay3 --cut pay=20 --missing pay=-9 --levels job=y,n")
                .get("measures")
                .items();
        assertThat(measures.get(0).get("levels").items()).extracting(Json::text).containsExactly("y", "n");
        assertThat(measures.get(1).get("levels").items()).extracting(Json::text).containsExactly("<20", "20+");
        assertThat(measures.get(1).get("columns").items())
                .extracting(Json::text)
                .containsExactly("pay1", "pay2", "pay3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -2 -1 0|-2 -1 0
            10 5 0|0 5 10
            wave10 wave8 wave9|wave8 wave9 wave10
            2020-03-01 2020-01-01 2020-02-01|2020-01-01 2020-02-01 2020-03-01
            """)
    void timesArePutInOrder(String times, String ordered) {
        floret.write("t.csv", table(times));
        assertThat(floret.json("learn t.csv --id id --time t").get("waves").items())
                .extracting(Json::text)
                .containsExactly(ordered.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 2 2|id 1 has a second row at t 2
            0 1 6|not evenly spaced: 0, 1, 6
            before during after|--levels
            1 NA 3|every row needs a wave
            """)
    void doubtfulTimesAreRefused(String times, String message) {
        floret.write("t.csv", table(times));
        assertThat(floret.run("learn t.csv --id id --time t").failed(1)).contains(message);
    }

    @Test
    void theRemediesForTimesWork() {
        floret.write("t.csv", table("0 1 3"));
        assertThat(floret.json("learn t.csv --id id --time t --ordinal t")
                        .get("waves")
                        .items())
                .hasSize(3);
        assertThat(floret.json("learn t.csv --id id --time t --levels t=0,1,2,3")
                        .get("waves")
                        .items())
                .hasSize(4);
    }

    @Test
    void optionsThatDoNotGoTogetherAreRefused() {
        assertThat(floret.run("learn long.csv --id id").failed(2)).contains("both --id and --time");
        assertThat(floret.run("learn wide.csv --memory 2").failed(2)).contains("is for a panel");
        assertThat(floret.run("learn " + WIDE + " --gaps drop").failed(2)).contains("takes no --gaps");
        assertThat(floret.run("learn " + WIDE + " --absorbing state=ill").failed(1))
                .contains("cannot be absorbing");
        floret.run("learn " + Floret.TITANIC + " -o plain.json").succeeded();
        assertThat(floret.run("forecast plain.json").failed(1)).contains("not learnt from a panel");
    }

    private static String table(String times) {
        StringBuilder table = new StringBuilder("id,t,s\n");
        List<String> all = List.of(times.split(" "));
        for (int person = 1; person <= 6; person++) {
            for (int wave = 0; wave < all.size(); wave++) {
                table.append(person + "," + all.get(wave) + "," + ((person >> wave) % 2 == 0 ? "a" : "b") + "\n");
            }
        }
        return table.toString();
    }

    private static String fromCovariates(String modelFile) {
        return modelFile.substring(modelFile.indexOf("\"covariates\""));
    }
}
