package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurveyVerbsTest {
    private static final String OVERSAMPLED =
            "Region,Y,w,Freq\nrural,yes,1,300\nrural,no,1,700\nurban,yes,50,500\nurban,no,50,500\n";
    private static final String RURAL = " Y=yes --given Region=rural";

    private final Floret floret;

    SurveyVerbsTest(@TempDir Path folder) {
        floret = new Floret(folder);
        floret.write("t.csv", OVERSAMPLED);
    }

    /** Wilson's interval for 300 of 1,000 is 0.2724 to 0.3291. */
    @Test
    void oversampledRespondentsCountInFullByEveryRoute() {
        floret.run("learn t.csv --weight w -o m.json").succeeded();
        for (String source : List.of("t.csv --weight w", "t.csv --weight w --strata Region", "m.json --data t.csv")) {
            Json answer = floret.json("prob " + source + RURAL);
            assertThat(answer.get("probability").number()).isCloseTo(0.3, within(1e-9));
            assertThat(answer.get("lower").number()).isCloseTo(0.2724, within(2e-4));
            assertThat(answer.get("upper").number()).isCloseTo(0.3291, within(2e-4));
            assertThat(answer.get("table").get("people").number()).isEqualTo(1000);
        }
        assertThat(floret.run("prob - --weight w" + RURAL, OVERSAMPLED).succeeded())
                .contains("300 of 1,000");
        assertThat(floret.json("prob m.json" + RURAL).get("probability").number())
                .isCloseTo(0.3, within(0.003));
        assertThat(floret.run("show m.json Y --interval wilson").succeeded())
                .contains("2,000 respondents, weighted by w", "people", "[0.272, 0.329]");
    }

    @Test
    void aModelsRowsAreReadByItsDesignUnlessThatIsOverruled() {
        floret.run("learn t.csv --weight w -o m.json").succeeded();
        assertThat(floret.json("prob m.json --data t.csv Region=rural")
                        .get("probability")
                        .number())
                .isCloseTo(1.0 / 51, within(1e-9));
        assertThat(floret.json("prob m.json --data t.csv --weight none Region=rural")
                        .get("probability")
                        .number())
                .isCloseTo(0.5, within(1e-9));
    }

    @Test
    void designColumnsAreNoVariablesAndSurviveBinsAndSpellings() {
        floret.write(
                "c.csv",
                IntStream.range(0, 200)
                        .mapToObj(i ->
                                i + "," + List.of("yes", "Yes", "no").get(i / 20 % 3) + ",s" + i / 180 + ",k" + i / 20)
                        .collect(Collectors.joining("\n", "Age,Y,s,k\n", "\n")));
        String table = "c.csv --bin Age=2 --ignore-case --strata s --cluster k";
        Floret.Result learnt = floret.run("learn " + table);
        assertThat(learnt.succeeded()).contains("on Age, Y,");
        assertThat(learnt.err()).contains("2 strata", "10 clusters", "only one cluster in 1 stratum");
        assertThat(floret.json("prob " + table + " Y=no").get("effectiveSize").number())
                .isLessThan(10);
        assertThat(floret.run("evaluate " + table + " --folds 11").failed(1)).contains("too few clusters");
    }

    @Test
    void aSkippedQuestionIsAlsoAnsweredAmongThoseWhoWereAsked() {
        floret.write("s.csv", "Smoked,Now,Freq\nno,,600\nyes,yes,100\nyes,no,300\n");
        Json answer = floret.json("prob s.csv Now=yes");
        assertThat(answer.get("probability").number()).isCloseTo(0.1, within(1e-9));
        assertThat(answer.get("whereItApplies").get("probability").number()).isCloseTo(0.25, within(1e-9));
    }

    @Test
    void aRowWithoutAClusterIsRefused() {
        floret.write("c.csv", "Y,k\nyes,1\nno,\nno,2\n");
        assertThat(floret.run("learn c.csv --cluster k").failed(1)).contains("line 3", "needs a cluster");
    }

    @Test
    void aModelAloneSaysWhatItsStagesIgnore() {
        floret.write("weak.csv", "G,Y,Freq\na,yes,50\na,no,50\nb,yes,52\nb,no,48\n");
        floret.run("learn weak.csv -o weak.json").succeeded();
        assertThat(floret.run("prob weak.json Y=yes --given G=b").succeeded())
                .contains("same answer without G = b", "--data");
        assertThat(floret.run("prob weak.json Y=yes --do G=b").succeeded()).contains("model's own arithmetic");
        floret.run("learn weak.csv --search none -o full.json").succeeded();
        assertThat(floret.run("prob full.json Y=yes --given G=b").succeeded()).doesNotContain("same answer");
    }

    @Test
    void oneClusterIsRefusedAndAPictureCountsPeople() {
        floret.write("one.csv", "A,w,c\nx,1,k\nx,1,k\ny,10,k\n");
        assertThat(floret.run("prob one.csv A=x --cluster c").failed(1)).contains("one cluster of 'c'");
        floret.run("learn one.csv --weight w --drop c -o one.json").succeeded();
        assertThat(floret.run("plot one.json --kind bars -o -").succeeded()).contains("n = 3<");
    }
}
