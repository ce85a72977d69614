package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertaintyVerbsTest {
    @TempDir
    Path folder;

    @Test
    void posteriorOfTwoSituationsIsAsByHand() {
        Floret floret = new Floret(folder);
        floret.write("two.csv", "G,Y,Freq\n<a>,no,2\nb,yes,2\n");
        Json outcome = floret.json("posterior two.csv --dirichlet 1 --plot two.svg")
                .get("variables")
                .items()
                .get(1);
        // Together the rows have probability 1/30, and apart 1/9.
        assertThat(outcome.get("together").items().get(0).numbers())
                .containsExactly(new double[] {1, 3.0 / 13}, within(1e-12));
        assertThat(outcome.get("probabilities")
                        .items()
                        .get(0)
                        .get("no")
                        .get("probability")
                        .number())
                .isCloseTo(3.0 / 13 * 0.5 + 10.0 / 13 * 0.75, within(1e-12));
        assertThat(floret.read("two.svg")).contains(">23<", "&lt;a&gt;");
    }

    @Test
    void theBootstrapDrawsTheSameHeatMap() {
        Floret floret = new Floret(folder);
        floret.write("two.csv", "G,Y,Freq\na,no,50\nb,yes,50\n");
        floret.run("bootstrap two.csv --replicates 10 --plot two.svg").succeeded();
        assertThat(floret.read("two.svg")).contains("resamples", ">100<", ">0<");
    }

    @Test
    void clustersOfCopiesAddNoCertainty() {
        Floret floret = new Floret(folder);
        floret.write(
                "copies.csv",
                IntStream.range(0, 400)
                        .mapToObj(row -> row / 10 + "," + (row / 10 % 2 == 0 ? "a," : "b,")
                                + (row / 10 % 5 < 2 ? "no\n" : "yes\n"))
                        .collect(Collectors.joining("", "Home,G,Y\n", "")));
        assertThat(floret.json("posterior copies.csv --cluster Home --variable Y")
                        .get("variables")
                        .items()
                        .get(0)
                        .get("designEffect")
                        .number())
                .isCloseTo(10, within(0.5));
    }

    @Test
    void badOptionsNameTheirCause() {
        Floret floret = new Floret(folder);
        String posterior = "posterior " + Floret.TITANIC;
        assertThat(floret.run(posterior + " --concentration 0").failed(2)).contains("concentration");
        assertThat(floret.run(posterior + " --plot map.gif").failed(2)).contains(".svg");
        assertThat(floret.run(posterior + " --variable Sex --parents Age").failed(1))
                .contains("does not come before");
    }

    @Test
    void theReportHoldsThePosteriorAndTheOrder() {
        Floret floret = new Floret(folder);
        floret.run("learn " + Floret.TITANIC + " -o model.json --report with.html")
                .succeeded();
        assertThat(floret.read("with.html"))
                .contains("Survived: 14 situations, exact", "<figure id=\"pairs\"", "4 orders give");
        floret.run("report model.json -o without.html").succeeded();
        assertThat(floret.read("without.html")).contains("4 orders give").doesNotContain("situations, exact");
        assertThat(floret.json("order model.json").get("swaps").items())
                .extracting(swap -> swap.get("swappable").bool())
                .containsExactly(true, true, false);
    }
}
