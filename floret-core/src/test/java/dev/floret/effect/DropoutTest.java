package dev.floret.effect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.infer.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DropoutTest {
    private static final int WAVES = 5;
    private static final int WELL = 0;
    private static final int ILL = 1;
    private static final int DEAD = 2;

    /** The ill drop out more, and the dead never. Without the waves, the risk comes out about 0.04 too high. */
    @Test
    void riskIsUnbiasedWhenDropoutFollowsTheHistory() {
        double truth = (riskOfDeath(0, 1) + riskOfDeath(1, 1)) / 2;
        List<Estimate> risks = IntStream.range(0, 40)
                .mapToObj(seed -> EffectEstimator.of(panel(seed), "T")
                        .overWaves()
                        .on(Event.of("w" + WAVES, "dead"))
                        .under("1")
                        .risk())
                .toList();
        assertThat(risks.stream().mapToDouble(Estimate::value).average().orElseThrow())
                .isCloseTo(truth, within(0.01));
        assertThat(risks.stream().filter(risk -> risk.interval().contains(truth)))
                .hasSizeGreaterThan(35);
    }

    private static double[] step(int state, int frail, int treated) {
        double falls = 0.2 + 0.2 * frail - 0.1 * treated;
        return switch (state) {
            case WELL -> new double[] {0.97 - falls, falls, 0.03};
            case ILL -> new double[] {0.2, 0.5, 0.3};
            default -> new double[] {0, 0, 1};
        };
    }

    private static double riskOfDeath(int frail, int treated) {
        double[] shares = {1, 0, 0};
        for (int wave = 0; wave < WAVES; wave++) {
            double[] next = new double[3];
            for (int from = 0; from < 3; from++) {
                for (int to = 0; to < 3; to++) {
                    next[to] += shares[from] * step(from, frail, treated)[to];
                }
            }
            shares = next;
        }
        return shares[DEAD];
    }

    private static Dataset panel(int seed) {
        List<Variable> variables = new ArrayList<>(List.of(Variable.of("frail", "0", "1"), Variable.of("T", "0", "1")));
        IntStream.rangeClosed(1, WAVES).forEach(wave -> variables.add(Variable.of("w" + wave, "well", "ill", "dead")));
        SplittableRandom random = new SplittableRandom(seed);
        return Dataset.of(variables, sink -> {
            for (int person = 0; person < 2_000; person++) {
                int[] row = new int[2 + WAVES];
                row[0] = random.nextInt(2);
                row[1] = random.nextDouble() < 0.3 + 0.4 * row[0] ? 1 : 0;
                int state = WELL;
                boolean gone = false;
                for (int wave = 0; wave < WAVES; wave++) {
                    gone |= random.nextDouble() < (state == DEAD ? 0 : state == ILL ? 0.2 : 0.12);
                    double[] chances = step(state, row[0], row[1]);
                    double draw = random.nextDouble();
                    state = draw < chances[WELL] ? WELL : draw < chances[WELL] + chances[ILL] ? ILL : DEAD;
                    row[2 + wave] = gone ? Dataset.NOT_RECORDED : state;
                }
                sink.accept(row, 1);
            }
        });
    }
}
