package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchOptionsTest {
    private static final String LEARN = "learn " + Floret.TITANIC + " --search ";

    private final Floret floret = new Floret(Path.of(""));

    /** The figures of Carli et al. (2022). */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"bj --threshold 0.1 | 10475.82", "bj,hc | 10450.47"})
    void titanicHasThePublishedBic(String search, double bic) {
        assertThat(floret.json(LEARN + search).get("bic").number()).isCloseTo(bic, within(0.005));
    }

    @Test
    void ahcNeedsNoScore(@TempDir Path folder) {
        Floret there = new Floret(folder);
        there.write("groups.csv", "G,Y,Freq\na,ill,8\na,ok,12\nb,ill,8\nb,ok,12\nc,ill,8\nc,ok,12\n");
        assertThat(there.json("learn groups.csv --search ahc --alpha 3 -o m.json")
                        .get("stages")
                        .longValue())
                .isEqualTo(2);
        assertThat(there.json("prob m.json Y=ill --given G=b")
                        .get("probability")
                        .number())
                .isCloseTo(0.404762, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bj --distance chandarw --threshold 0.25 | bj(chan-darwiche below 0.25)",
                "hclust --linkage ward.d2 | hclust(totvar ward.D2 k=best)",
                "kmeans,hc --k Age=3,2 --restarts 4 | kmeans(k=2 k[Age]=3 restarts=4),hc",
                "bhcr | bhcr for at most 100 steps"
            })
    void theModelRecordsTheSettings(String options, String recorded) {
        assertThat(floret.run(LEARN + options).succeeded()).contains("'" + recorded + "'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bhc --k 2 | --k needs --search hclust or kmeans, not bhc",
                "hclust --threshold 0.1 | --threshold needs --search bj",
                "kmeans --distance totvar | --distance needs",
                "bj --linkage single | --linkage needs",
                "hclust --restarts 2 | --restarts needs",
                "none --scope Age | --scope needs",
                "none --max-iter 1 | --max-iter needs",
                "bj --threshold -1 | 0 or more",
                "bj --distance kulback | Did you mean 'kullback'",
                "hclust --linkage ward | Did you mean 'ward.D'",
                "hclust --k 0 | 1 or more",
                "hclust --k Age=x | a whole number",
                "hclust --k 2,3 | two numbers",
                "kmeans --restarts 0 | from 1 to 100000",
                "ahc --score bic | needs the bdeu score",
                "ahc --lambda 1 | lambda does not go"
            })
    void aWrongOrIdleOptionIsAUsageError(String options, String message) {
        assertThat(floret.run(LEARN + options).failed(2)).contains(message);
    }

    @Test
    void kForAnUnknownVariableNamesTheNearest() {
        assertThat(floret.run(LEARN + "hclust --k Aeg=2").failed(1)).contains("Did you mean 'Age'");
    }
}
