package dev.floret.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.floret.Tables;
import dev.floret.support.NaturalOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetTest {
    @ParameterizedTest
    @CsvSource({"3,2", "70,2", "5,40", "2,600"})
    void countsEachDistinctRowWhateverTheOrder(int columns, int levels) {
        Random random = new Random(columns);
        List<String> names = IntStream.range(0, columns).mapToObj(c -> "C" + c).toList();
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < 2_000; i++) {
            rows.add(
                    i % 3 == 2
                            ? rows.get(random.nextInt(i))
                            : random.ints(columns, 0, levels)
                                    .mapToObj(Integer::toString)
                                    .toList());
        }
        Map<List<String>, Double> expected = new HashMap<>();
        rows.forEach(row -> expected.merge(row, 1.0, Double::sum));

        Dataset data = build(names, rows);
        Collections.shuffle(rows, random);

        assertThat(tally(data)).isEqualTo(expected);
        assertThat(build(names, rows)).isEqualTo(data);
    }

    @Test
    void sortsLevelsNaturally() {
        assertThat(NaturalOrder.sort(List.of("10", "2", "-1", "1.5", "-20")))
                .containsExactly("-20", "-1", "1.5", "2", "10");
        assertThat(NaturalOrder.sort(List.of("(10,20]", "(5,10]", "(0,5]")))
                .containsExactly("(0,5]", "(5,10]", "(10,20]");
        assertThat(NaturalOrder.sort(List.of("b10", "B2", "a", "1-10", "1-2")))
                .containsExactly("1-2", "1-10", "a", "B2", "b10");
    }

    @Test
    void aZeroCountDeclaresItsLevels() {
        Dataset data = Tables.of("A,B", "a,x:3 b,y:0");
        assertThat(data.variables().get(1).levels()).containsExactly("x", "y");
        assertThat(data.distinctRows()).isEqualTo(1);
    }

    @Test
    void selectingMergesRowsThatBecomeEqual() {
        Dataset data = Tables.of("A,B,C", "a,x,u:3 a,y,u:1 b,x,v:2").select(List.of("c", "A"));
        assertThat(tally(data)).isEqualTo(Map.of(List.of("u", "a"), 4.0, List.of("v", "b"), 2.0));
    }

    @Test
    void theFingerprintSeesTheObservationsButNotTheirArrangement() {
        Dataset data = Tables.of("A,B", "a,x:3 b,y:1");
        Dataset rearranged = data.conformTo(List.of(Variable.of("B", "z", "y", "x"), Variable.of("A", "b", "a")));
        assertThat(rearranged.fingerprint()).isEqualTo(data.fingerprint());
        assertThat(Tables.of("A,B", "a,y:3 b,x:1").fingerprint()).isNotEqualTo(data.fingerprint());
        assertThat(Tables.of("A,B", "a,x:1 b,y:3").fingerprint()).isNotEqualTo(data.fingerprint());
    }

    @Test
    void refusesBadInput() {
        Dataset data = Tables.of("A,B", "a,x:3 b,y:1");
        assertThatThrownBy(() -> data.conformTo(List.of(Variable.of("A", "a"))))
                .hasMessageContaining("level of 'A': 'b'");
        assertThatThrownBy(() -> data.select(List.of("A", "a"))).hasMessage("repeated variable: 'A'");
        assertThatThrownBy(() -> Tables.of("A", "a:-1")).hasMessageContaining("0 or more");
        assertThatThrownBy(() -> Dataset.builder(List.of("A")).add("a", "b")).hasMessageContaining("2 values");
    }

    private static Dataset build(List<String> names, List<List<String>> rows) {
        DatasetBuilder builder = Dataset.builder(names);
        rows.forEach(row -> builder.add(row, 1));
        return builder.build();
    }

    private static Map<List<String>, Double> tally(Dataset data) {
        Map<List<String>, Double> tally = new HashMap<>();
        for (int row = 0; row < data.distinctRows(); row++) {
            int[] outcomes = data.row(row);
            List<String> levels = IntStream.range(0, outcomes.length)
                    .mapToObj(v -> data.variables().get(v).label(outcomes[v]))
                    .toList();
            assertThat(tally.put(levels, data.weight(row))).isNull();
        }
        return tally;
    }
}
