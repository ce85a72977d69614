package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledIf(Shared.IS_PRESENT)
class HeldOutConformanceTest {
    static Stream<Arguments> sets() {
        return Shared.rows("heldout-paper.csv").stream().map(row -> Arguments.of(row[0], row[1], row[4], row[6]));
    }

    @ParameterizedTest
    @MethodSource("sets")
    void agreesWithR(String name, String bhcLogLik, String bhcAccuracy, double naiveAccuracy) throws IOException {
        String target = Files.readAllLines(Shared.path("data/paper/" + name + ".csv"))
                .get(0)
                .split(",")[0];
        List<Json> methods = new Floret(Floret.ROOT)
                .json("evaluate " + Shared.data("paper/" + name + ".csv") + " --splits "
                        + Shared.data("paper/test-rows.json") + " --methods bhc,naive-bayes --lambda 1 --target "
                        + target)
                .get("methods")
                .items();
        // R leaves the class's own counts unsmoothed, which decides one of PhDArticles' 1,830 test rows.
        double slack = name.equals("PhDArticles") ? 1.0 / 1830 : 0;
        assertThat(methods.get(1).get("accuracy").number()).isCloseTo(naiveAccuracy, within(1e-4 + slack));
        if (!bhcLogLik.equals("NA")) {
            assertThat(methods.get(0).get("meanLogLik").number())
                    .isCloseTo(Double.parseDouble(bhcLogLik), within(1e-4));
            assertThat(methods.get(0).get("accuracy").number())
                    .isCloseTo(Double.parseDouble(bhcAccuracy), within(1e-4));
        }
    }
}
