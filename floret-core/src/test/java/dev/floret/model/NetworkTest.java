package dev.floret.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkTest {
    private static final Network DIAMOND = Network.parse("[D|C:B] [ B | A ][A][C|A]");

    @Test
    void nodesFollowTheirParents() {
        assertThat(DIAMOND).hasToString("[A][B|A][C|A][D|B:C]").isEqualTo(Network.parse("[A][C|A][B|A][D|B:C]"));
        assertThat(DIAMOND).isNotEqualTo(Network.parse("[A][B|A][C|A][D|B]"));
        assertThat(DIAMOND.parents("D")).containsExactly("B", "C");
    }

    @Test
    void anOrderStaysCloseToThePreferredOne() {
        assertThat(DIAMOND.order(List.of("A", "C", "B", "D"))).containsExactly("A", "C", "B", "D");
        assertThat(DIAMOND.order(List.of("D", "other", "c"))).containsExactly("A", "C", "B", "D");
    }

    @Test
    void anOrderMustAgreeWithTheArcs() {
        assertThatThrownBy(() -> DIAMOND.requireOrder(List.of("A", "C", "D", "B")))
                .hasMessage("the order goes against the arc 'B' -> 'D'. One that fits is 'A', 'C', 'B', 'D'");
        assertThatThrownBy(() -> DIAMOND.requireOrder(List.of("A", "B", "C")))
                .hasMessage("the order leaves out nodes of the network: 'D'");
        assertThatThrownBy(() -> DIAMOND.requireOrder(List.of("A", "B", "C", "D", "E")))
                .hasMessageStartingWith("unknown node of the network: 'E'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            ``                   ~ character 1: expected '[' but found the end
            [A]B                 ~ character 4: expected '[' but found 'B'
            [A][B|A              ~ character 8: expected ':' or ']' but found the end
            [A][B:A]             ~ character 6: expected '|' or ']' but found ':'
            [A][B|]              ~ character 7: expected a name
            [A]["B]              ~ character 5: this quote is never closed
            [A][B][A|B]          ~ character 8: repeated node: 'A'
            [Age][B|Aeg]         ~ character 9: unknown parent of 'B': 'Aeg'. Did you mean 'Age'?
            [A][B|A:A]           ~ repeated parent of 'B': 'A'
            [A|A]                ~ cycle: 'A' -> 'A'
            [X|A][A|C][B|A][C|B] ~ cycle: 'A' -> 'B' -> 'C' -> 'A'
            """)
    void faultsAreNamed(String text, String message) {
        assertThatThrownBy(() -> Network.parse(text))
                .isInstanceOf(FloretException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anyNameSurvivesTheModelString() {
        Random random = new Random(1);
        for (int trial = 0; trial < 500; trial++) {
            Map<String, List<String>> parents = new LinkedHashMap<>();
            for (int node = 0; node < 4; node++) {
                parents.putIfAbsent(noise(random, 4), List.copyOf(parents.keySet()));
            }
            Network network = Network.of(parents);
            assertThat(Network.parse(network.toString())).isEqualTo(network);
        }
    }

    @Test
    void noiseIsReadOrRefusedInOneLine() {
        Random random = new Random(2);
        for (int trial = 0; trial < 5_000; trial++) {
            StringBuilder text = new StringBuilder("[a][b|a][\"c\"|a:b]");
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(3), noise(random, 3));
            try {
                assertThat(Network.parse(text.toString()).nodes()).isNotEmpty();
            } catch (FloretException e) {
                assertThat(e.getMessage()).doesNotContain("\n");
            }
        }
    }

    @Test
    void declaringListsNoConfiguration() {
        Map<String, List<String>> parents = new LinkedHashMap<>();
        IntStream.range(0, 80).forEach(v -> parents.put("V" + v, List.copyOf(parents.keySet())));
        StagedTree complete = Network.of(parents)
                .declare(parents.keySet().stream()
                        .map(name -> Variable.of(name, "no", "yes"))
                        .toList());
        assertThat(complete.df()).isEqualTo(BigInteger.TWO.pow(80).subtract(BigInteger.ONE));
    }

    private static String noise(Random random, int longest) {
        String alphabet = "ab[]|:\" \\\nü";
        return random.ints(random.nextInt(longest + 1), 0, alphabet.length())
                .mapToObj(i -> alphabet.substring(i, i + 1))
                .collect(Collectors.joining());
    }
}
