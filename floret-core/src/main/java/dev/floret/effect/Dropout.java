package dev.floret.effect;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.learn.points.Conditional;
import dev.floret.support.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Each row's chance of being followed until its outcome: the product, over the columns after the treatment, of the chance
 * of staying for one more, given those before it. The baseline alone cannot give that chance, since someone who dies
 * early has a known outcome, while a survivor must stay to the end.
 */
final class Dropout {
    private static final int COLUMNS_REMEMBERED = 16;

    private final Dataset data;
    private final BitSet baseline;
    // For each row, the last column for which it was still followed.
    private final int[] reached;

    private Dropout(Dataset data, BitSet baseline, int[] reached) {
        this.data = data;
        this.baseline = baseline;
        this.reached = reached;
    }

    /**
     * The chance for each row whose outcome is known.
     *
     * @param end the outcome's last column, which comes after the treatment
     */
    static double[] chancesOfStaying(
            Dataset data, int treatment, BitSet confounders, int end, IntPredicate hasOutcome, Workers workers) {
        int[] reached = new int[data.distinctRows()];
        Arrays.setAll(reached, row -> {
            int column = hasOutcome.test(row) ? end : end - 1;
            while (column > treatment && column < end && data.outcome(row, column) == Dataset.NOT_RECORDED) {
                column--;
            }
            return data.outcome(row, treatment) == Dataset.NOT_RECORDED ? -1 : column;
        });
        BitSet baseline = (BitSet) confounders.clone();
        baseline.set(treatment);
        Dropout dropout = new Dropout(data, baseline, reached);
        double[] chances = new double[reached.length];
        Arrays.fill(chances, 1);
        for (double[] step : workers.map(end - treatment, i -> dropout.stayingFor(treatment + 1 + i))) {
            Arrays.setAll(chances, row -> chances[row] * step[row]);
        }
        return chances;
    }

    private double[] stayingFor(int column) {
        int[] predictors = IntStream.range(0, data.variables().size())
                .filter(v -> baseline.get(v) || (v < column && v >= column - COLUMNS_REMEMBERED))
                .toArray();
        List<Variable> variables = new ArrayList<>();
        for (int v : predictors) {
            variables.add(
                    Cohort.unordered(variables.size(), data.variables().get(v).arity() + 1));
        }
        variables.add(Cohort.unordered(variables.size(), 2));
        Function<int[], double[]> stays = Conditional.ofLast(
                Dataset.of(
                        variables,
                        sink -> IntStream.range(0, reached.length)
                                .filter(row -> reached[row] >= column - 1)
                                .forEach(row -> {
                                    int[] codes = Arrays.copyOf(history(row, predictors), variables.size());
                                    codes[predictors.length] = reached[row] >= column ? 1 : 0;
                                    sink.accept(codes, data.weight(row));
                                })),
                false);
        return IntStream.range(0, reached.length)
                .mapToDouble(row -> reached[row] >= column ? stays.apply(history(row, predictors))[1] : 1)
                .toArray();
    }

    /** A gap is one more level. */
    private int[] history(int row, int[] predictors) {
        return Arrays.stream(predictors).map(v -> data.outcome(row, v) + 1).toArray();
    }
}
