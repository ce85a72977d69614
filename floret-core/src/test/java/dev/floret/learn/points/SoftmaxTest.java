package dev.floret.learn.points;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoftmaxTest {
    @Test
    void oddsAreThoseOfTheExponentialFunction() {
        double[] totals = new SplittableRandom(1).doubles(200, -5, 5).toArray();
        Softmax block = new Softmax(3, 1, totals.length);
        block.load(new double[][] {totals}, IntStream.range(0, totals.length).toArray(), 0);
        block.solve(new int[] {1, 2}, new double[] {9, 0.5, -1}, new double[][] {{7, -1, 0.5}});
        for (int row = 0; row < totals.length; row++) {
            double odds = Math.exp(-1.5 + 1.5 * totals[row]);
            assertThat(block.probabilities[1][row]).isCloseTo(odds / (1 + odds), withinPercentage(1e-9));
            assertThat(block.probabilities[0][row]).isCloseTo(1 / (1 + odds), withinPercentage(1e-9));
        }
    }

    @Test
    void aLogLikelihoodIsRightForFewWeightsAndForMany() {
        for (int kinds : new int[] {1, 5, 5_000}) {
            SplittableRandom random = new SplittableRandom(kinds);
            LogLikelihood found = new LogLikelihood();
            double expected = 0;
            for (int row = 0; row < 10_000; row++) {
                double weight = 0.3 * (1 + random.nextInt(kinds));
                double log = -150 * Math.pow(random.nextDouble(), 8);
                found.add(weight, Math.exp(log));
                expected += weight * log;
            }
            assertThat(found.sum()).isCloseTo(expected, withinPercentage(1e-9));
        }
    }
}
