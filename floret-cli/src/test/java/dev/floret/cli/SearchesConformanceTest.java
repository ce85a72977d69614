package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** R's results, for every search whose result does not depend on ties. */
@EnabledIf(Shared.IS_PRESENT)
class SearchesConformanceTest {
    private static final Map<String, String> OPTIONS = Map.of(
            "full", "--search none",
            "indep", "--search none --start indep",
            "full lambda=1", "--search none --lambda 1",
            "bhc", "--search bhc",
            "bhc aic", "--search bhc --score aic",
            "hc from indep", "--search hc --start indep",
            "hc from full", "--search hc");

    static Stream<Arguments> rows() {
        return Shared.rows("searches.csv").stream()
                .filter(row -> row[5].equals("yes") && OPTIONS.containsKey(row[1]))
                .map(row -> Arguments.of(row[0], row[1], row[2], row[3], row[4]));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("rows")
    void matchesR(String data, String method, double logLik, long df, double bic) {
        Json fit = new Floret(Path.of(""))
                .json("learn " + Shared.data("paper/" + data + ".csv") + " " + OPTIONS.get(method));
        assertThat(fit.get("logLik").number()).isCloseTo(logLik, within(1e-5));
        assertThat(fit.get("df").longValue()).isEqualTo(df);
        assertThat(fit.get("bic").number()).isCloseTo(bic, within(1e-5));
    }
}
