package dev.floret.panel;

import dev.floret.infer.Event;
import dev.floret.infer.Query;
import dev.floret.model.Context;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Conditions on covariates, as a linear regression on them sees them. If they have shares s and covariance C, and v solves
 * C v = 1 - s, then the prediction where all hold weighs each one's own mean by s v, and has the leverage 1 + (1 - s)'v.
 *
 * @param weights by condition: 1 each if they are independent, and less as far as they name the same people
 * @param people the size of a sample that is as precise as that prediction. For one condition, it is its group's.
 */
@SuppressWarnings("ArrayRecordComponent")
record Profile(Context conditions, double[] weights, double people) {
    // Conditions may repeat each other exactly, or hold for everyone.
    private static final double RIDGE = 1e-3;
    private static final double LEAST_VARIANCE = 1e-12;

    /** Of those among some conditions that are on covariates. */
    static Profile of(PanelModel model, Context all) {
        Context conditions = Context.of(
                all.variables(),
                Arrays.stream(all.constrained())
                        .filter(column -> model.timeline().waveOf(column) < 0)
                        .boxed()
                        .collect(Collectors.toMap(column -> column, all::outcomes)));
        List<Event> events = conditions.levels().entrySet().stream()
                .map(condition -> Event.of(condition.getKey(), condition.getValue()))
                .toList();
        Query baseline = Query.of(model.baseline());
        double[] shares = events.stream()
                .mapToDouble(event -> baseline.answer(event).probability())
                .toArray();
        double[][] covariance = new double[shares.length][shares.length];
        for (int i = 0; i < shares.length; i++) {
            covariance[i][i] = (1 + RIDGE) * shares[i] * (1 - shares[i]) + LEAST_VARIANCE;
            for (int j = 0; j < i; j++) {
                double both = baseline.answer(events.get(i).and(events.get(j))).probability();
                covariance[i][j] = both - shares[i] * shares[j];
                covariance[j][i] = covariance[i][j];
            }
        }
        double[] v =
                solve(covariance, Arrays.stream(shares).map(share -> 1 - share).toArray());
        double leverage = 1
                + Math.abs(IntStream.range(0, v.length)
                        .mapToDouble(i -> (1 - shares[i]) * v[i])
                        .sum());
        return new Profile(
                conditions,
                IntStream.range(0, v.length).mapToDouble(i -> shares[i] * v[i]).toArray(),
                model.people() / leverage);
    }

    boolean isEveryone() {
        return weights.length == 0;
    }

    /** Gauss-Jordan elimination, in place. A covariance needs no pivoting. */
    private static double[] solve(double[][] matrix, double[] values) {
        for (int pivot = 0; pivot < values.length; pivot++) {
            for (int row = 0; row < values.length; row++) {
                double times = row == pivot ? 0 : -matrix[row][pivot] / matrix[pivot][pivot];
                Vectors.add(matrix[row], times, matrix[pivot]);
                values[row] += times * values[pivot];
            }
        }
        Arrays.setAll(values, row -> values[row] / matrix[row][row]);
        return values;
    }
}
