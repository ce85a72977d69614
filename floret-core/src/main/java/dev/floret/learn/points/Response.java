package dev.floret.learn.points;

import dev.floret.learn.count.SparseRows;
import dev.floret.model.tree.Branching;
import dev.floret.support.LogSpace;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A variable's fitted probabilities in each row: P(x) is proportional to exp(a(x) + the sum over axes of score(x) times
 * the row's total). Each floret has intercepts a of its own, which are minus infinity for its impossible outcomes.
 */
final class Response {
    // A level that no row has is fitted as if so many had it.
    private static final double UNSEEN_ROWS = 0.25;

    // By axis and row: the total, and the first and minus the second derivative of the log-likelihood in it.
    final double[][] totals;
    final double[][] gradient;
    final double[][] curvature;

    private final SparseRows rows;
    private final int variable;
    private final double[][] scores;
    private final int[][] rowsOfFloret;
    private final Softmax block;
    // By floret and outcome.
    private final int[][] outcomes;
    private final double[][] intercepts;
    private final double[][] observed;
    private final double[][] expected;

    Response(SparseRows rows, int variable, Axes axes, Branching branching, int[][] rowsOfFloret) {
        this.rows = rows;
        this.variable = variable;
        this.scores = axes.scores().toArray(double[][]::new);
        this.rowsOfFloret = rowsOfFloret;
        block = new Softmax(rows.arity(variable), scores.length, rows.size());
        totals = new double[scores.length][rows.size()];
        gradient = new double[scores.length][rows.size()];
        curvature = new double[scores.length][rows.size()];
        outcomes = IntStream.range(0, branching.florets())
                .mapToObj(branching::outcomes)
                .toArray(int[][]::new);
        observed = new double[outcomes.length][rows.arity(variable)];
        expected = new double[outcomes.length][rows.arity(variable)];
        for (int floret = 0; floret < outcomes.length; floret++) {
            for (int row : rowsOfFloret[floret]) {
                observed[floret][rows.outcome(row, variable)] += rows.weight(row);
            }
        }
        intercepts = Arrays.stream(observed)
                .map(counts -> Arrays.stream(counts)
                        .map(count -> Math.log(Math.max(count, UNSEEN_ROWS)))
                        .toArray())
                .toArray(double[][]::new);
    }

    int axes() {
        return scores.length;
    }

    /** Adds each row's expected counts, by outcome, to a tally that is picked for the row. */
    void addExpected(IntFunction<double[]> tallyOfRow) {
        forEachBlock((floret, from, size) -> {
            for (int i = 0; i < size; i++) {
                int row = rowsOfFloret[floret][from + i];
                double[] tally = tallyOfRow.apply(row);
                for (int place = 0; place < outcomes[floret].length; place++) {
                    tally[outcomes[floret][place]] += rows.weight(row) * block.probabilities[place][i];
                }
            }
        });
    }

    /** The probabilities at any totals, in the first floret. */
    double[] probabilitiesAt(double[] byAxis) {
        double[] logs = intercepts[0].clone();
        for (int axis = 0; axis < scores.length; axis++) {
            Vectors.add(logs, byAxis[axis], scores[axis]);
        }
        double whole = LogSpace.sum(logs);
        Arrays.setAll(logs, outcome -> Math.exp(logs[outcome] - whole));
        return logs;
    }

    /** Brings the derivatives up to date with the totals, and returns the log-likelihood. */
    double refresh() {
        Arrays.stream(expected).forEach(counts -> Arrays.fill(counts, 0));
        Refresh refresh = new Refresh();
        forEachBlock(refresh);
        double logLikelihood = refresh.logLikelihood.sum();
        for (int floret = 0; floret < outcomes.length; floret++) {
            for (int outcome : outcomes[floret]) {
                if (observed[floret][outcome] == 0 && expected[floret][outcome] > 0) {
                    logLikelihood += UNSEEN_ROWS * Math.log(expected[floret][outcome]);
                }
            }
        }
        return logLikelihood;
    }

    /**
     * A change of the intercepts: along each axis by a given amount, and in other directions toward each outcome's own
     * count, as in iterative proportional fitting.
     */
    double[][] interceptStep(double[] alongAxes) {
        double[][] step = new double[outcomes.length][rows.arity(variable)];
        for (int floret = 0; floret < step.length; floret++) {
            for (int outcome : outcomes[floret]) {
                double due = expected[floret][outcome];
                step[floret][outcome] = due > 0 ? Math.log(Math.max(observed[floret][outcome], UNSEEN_ROWS) / due) : 0;
            }
        }
        for (int axis = 0; axis < scores.length; axis++) {
            double[] score = scores[axis];
            double spread = covariance(floret -> score, score);
            double already = spread > 0 ? covariance(floret -> step[floret], score) / spread : 0;
            for (double[] ofFloret : step) {
                Vectors.add(ofFloret, alongAxes[axis] - already, score);
            }
        }
        return step;
    }

    /** Of two functions of the outcome, within florets and over the expected counts. */
    private double covariance(IntFunction<double[]> first, double[] second) {
        double sum = 0;
        for (int floret = 0; floret < expected.length; floret++) {
            double[] weighted = Vectors.times(first.apply(floret), expected[floret]);
            double mean =
                    Vectors.dot(second, expected[floret]) / Math.max(Double.MIN_NORMAL, Vectors.sum(expected[floret]));
            sum += Vectors.dot(weighted, second) - Vectors.sum(weighted) * mean;
        }
        return sum;
    }

    void moveIntercepts(double[][] step, double share) {
        for (int floret = 0; floret < step.length; floret++) {
            Vectors.add(intercepts[floret], share, step[floret]);
        }
    }

    private void forEachBlock(BlockVisitor visitor) {
        for (int floret = 0; floret < outcomes.length; floret++) {
            for (int from = 0; from < rowsOfFloret[floret].length; from += block.capacity()) {
                int size = block.load(totals, rowsOfFloret[floret], from);
                block.solve(outcomes[floret], intercepts[floret], scores);
                visitor.visit(floret, from, size);
            }
        }
    }

    /** Sees a stretch of one floret's rows, while the block holds their probabilities. */
    private interface BlockVisitor {
        void visit(int floret, int from, int size);
    }

    private final class Refresh implements BlockVisitor {
        final LogLikelihood logLikelihood = new LogLikelihood();
        final int[] placeOfOutcome = new int[rows.arity(variable)];
        final int[] taken = new int[block.capacity()];
        final double[] weights = new double[taken.length];
        final double[] means = new double[taken.length];
        final double[] squares = new double[taken.length];

        @Override
        public void visit(int floret, int from, int size) {
            int[] possible = outcomes[floret];
            for (int place = 0; place < possible.length; place++) {
                placeOfOutcome[possible[place]] = place;
            }
            read(rowsOfFloret[floret], from, size);
            for (int place = 0; place < possible.length; place++) {
                expected[floret][possible[place]] += block.expected(place, weights);
            }
            for (int axis = 0; axis < scores.length; axis++) {
                block.moments(possible, scores[axis], means, squares);
                differentiate(axis, scores[axis][possible[0]], rowsOfFloret[floret], from, size);
            }
        }

        private void read(int[] own, int from, int size) {
            for (int i = 0; i < size; i++) {
                taken[i] = rows.outcome(own[from + i], variable);
                weights[i] = rows.weight(own[from + i]);
                logLikelihood.add(weights[i], block.probabilities[placeOfOutcome[taken[i]]][i]);
            }
        }

        private void differentiate(int axis, double origin, int[] own, int from, int size) {
            double[] score = scores[axis];
            double[] first = gradient[axis];
            double[] second = curvature[axis];
            for (int i = 0; i < size; i++) {
                first[own[from + i]] = weights[i] * (score[taken[i]] - origin - means[i]);
                // Rounding can leave a variance of 0 just below it.
                second[own[from + i]] = weights[i] * Math.abs(squares[i] - means[i] * means[i]);
            }
        }
    }
}
