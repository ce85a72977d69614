package dev.floret.learn.points;

import java.util.Arrays;

/**
 * The probabilities of some outcomes in a block of rows, from the rows' totals. Each step is a plain loop over the
 * block, which the compiler turns into vector instructions.
 */
final class Softmax {
    // Keeps exp finite. No estimate comes near it.
    private static final double MOST_LOG_ODDS = 200;
    private static final int MOST_ROWS = 512;
    private static final int LEAST_ROWS = 16;
    private static final int MOST_PROBABILITIES = 1 << 14;

    /** By outcome, in the order given, and then by row of the block. */
    final double[][] probabilities;

    private final double[][] totals;
    private final double[] sums;
    private int size;

    Softmax(int outcomes, int axes, int rows) {
        int capacity = Math.min(Math.min(MOST_ROWS, rows), Math.max(LEAST_ROWS, MOST_PROBABILITIES / outcomes));
        probabilities = new double[outcomes][capacity];
        totals = new double[axes][capacity];
        sums = new double[capacity];
    }

    int capacity() {
        return sums.length;
    }

    /** Takes as many rows as fit, from some place in a list on, and returns their number. */
    int load(double[][] totalsOfAll, int[] rows, int from) {
        size = Math.min(sums.length, rows.length - from);
        for (int axis = 0; axis < totals.length; axis++) {
            select(totalsOfAll[axis], rows, from, totals[axis]);
        }
        return size;
    }

    /** Sets the probabilities in proportion to exp(intercept + the sum over axes of score times total). */
    void solve(int[] outcomes, double[] intercepts, double[][] scores) {
        int base = outcomes[0];
        Arrays.fill(sums, 1);
        Arrays.fill(probabilities[0], 1);
        for (int i = 1; i < outcomes.length; i++) {
            double[] odds = probabilities[i];
            Arrays.fill(odds, intercepts[outcomes[i]] - intercepts[base]);
            for (int axis = 0; axis < scores.length; axis++) {
                add(odds, scores[axis][outcomes[i]] - scores[axis][base], totals[axis]);
            }
            clamp(odds);
            rootOfExp(odds);
            raise(odds);
            add(sums, 1, odds);
        }
        invert(sums);
        for (int i = 0; i < outcomes.length; i++) {
            multiply(probabilities[i], sums);
        }
    }

    /** Writes each row's expected score and squared score, both measured from the first outcome's. */
    void moments(int[] outcomes, double[] scores, double[] means, double[] squares) {
        Arrays.fill(means, 0);
        Arrays.fill(squares, 0);
        for (int i = 1; i < outcomes.length; i++) {
            double score = scores[outcomes[i]] - scores[outcomes[0]];
            add(means, score, probabilities[i]);
            add(squares, score * score, probabilities[i]);
        }
    }

    /** The expected count of one of the outcomes. Four rows at a time, since each addition would wait for the last. */
    double expected(int place, double[] weights) {
        double[] own = probabilities[place];
        double sum = 0;
        int i = 0;
        for (; i + 3 < size; i += 4) {
            sum += (weights[i] * own[i] + weights[i + 1] * own[i + 1])
                    + (weights[i + 2] * own[i + 2] + weights[i + 3] * own[i + 3]);
        }
        for (; i < size; i++) {
            sum += weights[i] * own[i];
        }
        return sum;
    }

    private void select(double[] all, int[] rows, int from, double[] block) {
        for (int i = 0; i < size; i++) {
            block[i] = all[rows[from + i]];
        }
    }

    private void add(double[] sum, double factor, double[] terms) {
        for (int i = 0; i < size; i++) {
            sum[i] += factor * terms[i];
        }
    }

    private void multiply(double[] product, double[] factors) {
        for (int i = 0; i < size; i++) {
            product[i] *= factors[i];
        }
    }

    private void invert(double[] values) {
        for (int i = 0; i < size; i++) {
            values[i] = 1 / values[i];
        }
    }

    private void clamp(double[] logs) {
        for (int i = 0; i < size; i++) {
            logs[i] = Math.max(-MOST_LOG_ODDS, Math.min(MOST_LOG_ODDS, logs[i]));
        }
    }

    /** exp(x / 1024) by Taylor's series, since {@link Math#exp} takes one number at a time. */
    private void rootOfExp(double[] values) {
        for (int i = 0; i < size; i++) {
            double x = values[i] * 0x1p-10;
            values[i] = 1 + x * (1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24 + x * (1.0 / 120)))));
        }
    }

    /** To the power of 1024, which leaves exp(x) good to 1e-11 for x within 10 of 0. */
    private void raise(double[] values) {
        for (int i = 0; i < size; i++) {
            values[i] = toThe32nd(toThe32nd(values[i]));
        }
    }

    private static double toThe32nd(double x) {
        double second = x * x;
        double fourth = second * second;
        double eighth = fourth * fourth;
        double sixteenth = eighth * eighth;
        return sixteenth * sixteenth;
    }
}
