package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The lowest BIC of any staging, from a separate exact program. */
@EnabledIf(Shared.IS_PRESENT)
class OptimumConformanceTest {
    static Stream<Arguments> rows() {
        return Shared.rows("optimum.csv").stream().map(Arguments::of);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("rows")
    void provesTheOptimum(String data, String order, double bic) {
        String options = order.equals("best") ? " --search optimal --search-order best" : " --search optimal";
        Json fit = new Floret(Path.of("")).json("learn " + Shared.data(data) + options);
        assertThat(fit.get("bic").number()).isCloseTo(bic, within(1e-3));
        assertThat(fit.get("optimal").bool()).isTrue();
    }
}
