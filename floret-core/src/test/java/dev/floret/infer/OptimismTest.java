package dev.floret.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.learn.Learner;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OptimismTest {
    private static final int ITEMS = 25;

    /** Hidden classes of people make every pair of items interact a little, which no staged tree assumes. */
    @Test
    void manyWeakInteractionsLeaveIntervalsTrueAndUnderTwiceAsWide() {
        Random random = new Random(1);
        double[][] classes = Stream.generate(
                        () -> random.doubles(ITEMS).map(u -> u * u).toArray())
                .limit(8)
                .toArray(double[][]::new);
        List<Variable> items = IntStream.range(0, ITEMS)
                .mapToObj(item -> Variable.of("X" + item, "0", "1"))
                .toList();
        StagedTree model = Learner.defaults()
                .learn(Dataset.of(items, rows -> people(classes, random, 5_000).forEach(row -> rows.accept(row, 1))));
        List<int[]> population = people(classes, random, 100_000).toList();

        Intervals adjusted = Intervals.of(model);
        Intervals plain = adjusted.withMethod(IntervalMethod.WILSON);
        DoubleSummaryStatistics covered = new DoubleSummaryStatistics();
        DoubleSummaryStatistics widening = new DoubleSummaryStatistics();
        for (int item = ITEMS - 8; item < ITEMS; item++) {
            Stratum stratum = model.stratum(item);
            double[][] counts = new double[stratum.stages().size()][2];
            for (int[] person : population) {
                counts[stratum.map().stageOf(person)][person[item]]++;
            }
            for (Stage stage : stratum.stages()) {
                double[] seen = counts[stage.index()];
                Interval interval = adjusted.of(stage).get("1");
                covered.accept(interval.contains(seen[1] / (seen[0] + seen[1])) ? 1 : 0);
                widening.accept(width(interval) / width(plain.of(stage).get("1")));
            }
        }
        assertThat(covered.getAverage()).isGreaterThan(0.93);
        assertThat(widening.getAverage()).isLessThan(2);
    }

    @Test
    void aHugeStageOfOneOutcomeHasAnInterval() {
        StagedTree model = Learner.defaults()
                .learn(Dataset.of(List.of(Variable.of("A", "a", "b"), Variable.of("Y", "0", "1")), rows -> {
                    rows.accept(new int[] {0, 0}, 1.4e9);
                    rows.accept(new int[] {1, 0}, 1_000);
                    rows.accept(new int[] {1, 1}, 5);
                }));
        Stage huge = model.stageOf("Y", Map.of("A", "a"));
        assertThat(Intervals.of(model).of(huge).get("0").lower()).isBetween(1 - 1e-7, 1.0);
    }

    private static Stream<int[]> people(double[][] classes, Random random, int count) {
        return random.ints(count, 0, classes.length)
                .mapToObj(kind -> IntStream.range(0, ITEMS)
                        .map(item -> random.nextDouble() < classes[kind][item] ? 1 : 0)
                        .toArray());
    }

    private static double width(Interval interval) {
        return interval.upper() - interval.lower();
    }
}
