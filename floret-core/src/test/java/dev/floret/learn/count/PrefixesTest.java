package dev.floret.learn.count;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.data.Dataset;
import dev.floret.data.DatasetBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PrefixesTest {
    @Test
    void eachVariableSeesTheCountsOfTheWholeTableOnFewerRows() {
        SplittableRandom random = new SplittableRandom(1);
        DatasetBuilder builder = Dataset.builder(List.of("A", "B", "C", "D", "E", "F", "G"));
        for (int row = 0; row < 300; row++) {
            builder.add(random.ints(7, 0, 3).mapToObj(String::valueOf).toList(), 1 + random.nextInt(3));
        }
        Dataset data = builder.build();
        List<SparseRows> tables = new Prefixes(data).byVariable(SparseRows.of(data));
        for (int v = 0; v < tables.size(); v++) {
            SparseRows rows = tables.get(v);
            Map<List<Integer>, Double> expected = counts(data.distinctRows(), v, data::outcome, data::weight);
            assertThat(counts(rows.size(), v, rows::outcome, rows::weight)).isEqualTo(expected);
            assertThat(rows.size()).isLessThan(2 * expected.size());
        }
    }

    private static Map<List<Integer>, Double> counts(
            int rows, int last, IntBinaryOperator outcome, IntToDoubleFunction weight) {
        Map<List<Integer>, Double> counts = new HashMap<>();
        IntStream.range(0, rows)
                .forEach(row -> counts.merge(
                        IntStream.rangeClosed(0, last)
                                .mapToObj(v -> outcome.applyAsInt(row, v))
                                .toList(),
                        weight.applyAsDouble(row),
                        Double::sum));
        return counts;
    }
}
