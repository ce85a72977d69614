package dev.floret.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.data.Variable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContextWordsTest {
    private static final List<String> SITES =
            IntStream.range(0, 30).mapToObj(site -> "s" + (char) ('A' + site)).toList();

    private static String words(List<String> sites) {
        return Context.named(List.of(new Variable("Site", SITES, false)), Map.of("Site", sites))
                .toString();
    }

    @Test
    void nearlyAllLevelsArePutByTheRest() {
        assertThat(words(SITES.subList(1, 30))).isEqualTo("Site != sA");
        assertThat(words(SITES.subList(2, 30))).isEqualTo("Site != (sA or sB)");
        assertThat(words(SITES.subList(0, 15))).startsWith("Site = (sA or sB or ");
    }
}
