package dev.floret.learn.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowFeaturesTest {
    @ParameterizedTest
    @CsvSource({"1, 1, 1", "64, 1, 1", "65, 15, 1", "200, 40, 1", "200, 3, 0.125", "1100, 3, 1", "7, 1000, 0.5"})
    void sumsAreThoseOfPlainCounting(int width, int mostMultiple, double unit) {
        SplittableRandom random = new SplittableRandom(width);
        int[] features = IntStream.range(0, width).map(place -> 2 * place + 1).toArray();
        double[] weights = random.ints(2_000, 1, mostMultiple + 1)
                .mapToDouble(multiple -> multiple * unit)
                .toArray();
        // The first feature is in every row, which fills its counters.
        int[][] places = random.doubles(weights.length)
                .mapToObj(density -> IntStream.range(0, width)
                        .filter(place -> place == 0 || random.nextDouble() < density * density)
                        .toArray())
                .toArray(int[][]::new);
        RowFeatures rows = new RowFeatures(features, weights, (row, into) -> {
            System.arraycopy(places[row], 0, into, 0, places[row].length);
            return places[row].length;
        });

        for (int end : new int[] {0, width, width + 1, 2 * width}) {
            double[] expected = new double[2 * width];
            double[] line = new double[end];
            RowFeatures.Sum sum = rows.sumInto(line);
            for (int row = 0; row < weights.length; row++) {
                sum.add(row);
                for (int place : places[row]) {
                    expected[features[place]] += weights[row];
                }
            }
            sum.flush();
            assertThat(line).isEqualTo(Arrays.copyOf(expected, end));
        }
    }
}
