package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** R's results, for every search in a fixed order whose result does not depend on ties; and cegpy's, for ahc. */
@EnabledIf(Shared.IS_PRESENT)
class SearchesConformanceTest {
    static Stream<Arguments> rows() {
        return Shared.rows("searches.csv").stream()
                .filter(row -> row[5].equals("yes"))
                .map(row -> Arguments.of(row[0], row[1], row[2], row[3], row[4]));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("rows")
    void matchesR(String data, String method, double logLik, long df, double bic) {
        Json fit =
                new Floret(Path.of("")).json("learn " + Shared.data("paper/" + data + ".csv") + " " + options(method));
        assertThat(fit.get("logLik").number()).isCloseTo(logLik, within(1e-5));
        assertThat(fit.get("df").longValue()).isEqualTo(df);
        assertThat(fit.get("bic").number()).isCloseTo(bic, within(1e-5));
    }

    /** From reference/cegpy.json and case 19 of cases.md. */
    @ParameterizedTest
    @CsvSource({
        "asymmetric/medical.csv, --alpha 3, 10, -30091.353115",
        "titanic-counts.csv, --alpha 4 --unobserved keep, 13, -5213.191101",
        "asymmetric/binary9.csv, '--alpha 2 --order X1,X2,X3,X4,X5,X6', 16, -38113.950822"
    })
    void ahcMatchesCegpy(String data, String options, long stages, double logMarginal) {
        Json fit = new Floret(Path.of("")).json("learn " + Shared.data(data) + " --search ahc " + options);
        assertThat(fit.get("stages").longValue()).isEqualTo(stages);
        assertThat(fit.get("logMarginal").number()).isCloseTo(logMarginal, within(1e-5));
    }

    @Test
    void ahcImprovesOnAllNineBinaryVariables() {
        Floret floret = new Floret(Path.of(""));
        String learn = "learn " + Shared.data("asymmetric/binary9.csv") + " --alpha 2 --search ";
        assertThat(floret.json(learn + "ahc").get("logMarginal").number())
                .isGreaterThan(floret.json(learn + "none --score bdeu")
                        .get("logMarginal")
                        .number());
    }

    /** bnlearn's scores, from reference/inference.json. */
    @ParameterizedTest
    @CsvSource({"titanic-counts.csv, 10502.279246960241", "paper/PhDArticles.csv, 8372.928109706183"})
    void bnScoresAtLeastAsWellAsBnlearn(String data, double bic) {
        Json fit = new Floret(Path.of("")).json("learn " + Shared.data(data) + " --search bn");
        assertThat(fit.get("bic").number()).isLessThanOrEqualTo(bic + 1e-6);
    }

    private static String options(String method) {
        String[] words = method.split(" ");
        return switch (words[0]) {
            case "full", "indep" -> "--search none --start " + words[0] + (words.length > 1 ? " --" + words[1] : "");
            case "order" -> "--search-order " + words[1] + " --search " + words[2];
            case "hc" -> "--search hc --start " + words[2];
            case "bj" ->
                "--search bj --distance " + words[1] + " --threshold "
                        + threshold(words[1], Double.parseDouble(words[2]));
            case "hclust" ->
                "--search hclust --distance " + words[1] + " --linkage " + words[2]
                        + (words[3].equals("best-k") ? "" : " --" + words[3]);
            default -> "--search " + words[0] + (words.length > 1 ? " --score " + words[1] : "");
        };
    }

    /** In R's bj, unlike its hclust, totvar is twice the distance of that name and hellinger twice its square. */
    private static double threshold(String distance, double inR) {
        return switch (distance) {
            case "totvar" -> inR / 2;
            case "hellinger" -> Math.sqrt(inR / 2);
            default -> inR;
        };
    }
}
