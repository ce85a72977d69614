package dev.floret.resample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.infer.Event;
import dev.floret.infer.Risk;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On a chain of coins, each of which repeats the last with probability 0.8. */
class AutoBootstrapTest {
    private static final int COINS = 9;
    private static final int ROWS = 2_000;

    @Test
    void repeatedRowsAreNotTakenForMoreStages() {
        ToDoubleFunction<StagedTree> stages = model -> model.strata().stream()
                .mapToInt(stratum -> stratum.map().size())
                .sum();
        ToDoubleFunction<StagedTree> size = model -> model.stratum(0).sampleSize(0);
        List<Resampled> figures = Bootstrap.of(Learner.defaults(), chain(0))
                .run(Replicates.of(20), List.of(stages, size))
                .figures();
        assertThat(figures.get(0).values().average().orElseThrow()).isLessThan(2 * (2 * COINS - 1));
        assertThat(figures.get(1).values()).containsOnly((double) ROWS);
    }

    /** The error lies between the binomial ones of all the rows in the group and of those that record both coins. */
    @Test
    void gapsWidenTheSpreadAsTheyShould() {
        Risk repeats = Risk.of(Event.of("C5", "heads")).given(Event.of("C4", "heads"));
        Resampled risk = Bootstrap.of(Learner.defaults(), chain(0.25))
                .run(Replicates.of(120), List.of(repeats))
                .figures()
                .get(0);
        double mean = risk.values().average().orElseThrow();
        double error = Math.sqrt(
                risk.values().map(value -> Math.pow(value - mean, 2)).average().orElseThrow());
        double ofAll = Math.sqrt(0.8 * 0.2 / (ROWS / 2.0));
        assertThat(mean).isCloseTo(0.8, within(3 * ofAll / 0.75));
        assertThat(error).isBetween(1.1 * ofAll, 1.2 * ofAll / 0.75);
    }

    private static Dataset chain(double blank) {
        SplittableRandom random = new SplittableRandom(1);
        List<Variable> coins = IntStream.range(0, COINS)
                .mapToObj(v -> new Variable("C" + v, List.of("heads", "tails"), false))
                .toList();
        return Dataset.of(coins, sink -> {
            for (int row = 0; row < ROWS; row++) {
                int[] values = new int[COINS];
                for (int v = 0, side = random.nextInt(2); v < COINS; v++) {
                    side = random.nextDouble() < 0.8 ? side : 1 - side;
                    values[v] = random.nextDouble() < blank ? Dataset.NOT_RECORDED : side;
                }
                sink.accept(values, 1);
            }
        });
    }
}
