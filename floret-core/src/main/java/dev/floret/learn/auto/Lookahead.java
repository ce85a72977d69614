package dev.floret.learn.auto;

import dev.floret.learn.auto.ContextTree.Node;
import dev.floret.learn.auto.Cuts.Cut;
import dev.floret.learn.count.SparseRows;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** Tries two splits at once, for effects that neither shows alone. */
final class Lookahead {
    // In rough steps of arithmetic: enough for about 20 binary variables before this one, at 10,000 distinct rows.
    private static final double MOST_WORK = 5e6;
    private static final double WORK_PER_CUT = 10;
    // A log Bayes factor that pays falls at least about this far short of the gain in likelihood.
    private static final double LEAST_SHORTFALL = 1;

    /** Split on the first, and the second will pay. */
    record Pair(int first, int second) {}

    interface Prices {
        double of(int first, int second);
    }

    /** One side of the first split, and its log-likelihood under the estimate for the whole leaf. */
    private record Part(Cuts cuts, double fit) {
        static Part of(SparseRows rows, SparseRows.Crosstab table, double[] mean) {
            ContextNode context = new ContextNode(table.totals);
            System.arraycopy(mean, 0, context.mean, 0, mean.length);
            return new Part(new Cuts(rows, table, context), Vectors.logLikelihood(table.totals, mean));
        }

        double mostGain(int variable) {
            return cuts.fit(variable) - fit - LEAST_SHORTFALL;
        }

        double gain(int variable) {
            Cut cut = cuts.best(variable);
            return cut == null ? 0 : cut.gain;
        }
    }

    private Lookahead() {}

    static boolean isAffordable(SparseRows rows, int variable, int leaves) {
        double features = rows.firstFeature(variable);
        double counting = rows.size() * (double) variable / 2;
        return features * (counting + WORK_PER_CUT * leaves * features * rows.arity(variable)) <= MOST_WORK;
    }

    /** The pair of earlier variables that gains most over its price in a leaf, if any does. */
    static @Nullable Pair best(ContextTree tree, SparseRows rows, Node leaf, int variable, Prices prices) {
        Division division = Shrinkage.EVEN.of(leaf.context);
        int[] own = tree.rowsOf(leaf);
        SparseRows.Crosstab whole = tree.crosstab(leaf);
        List<SparseRows.Crosstab> tables = new ArrayList<>();
        Pair best = null;
        double bestValue = 0;
        for (int first = 0; first < variable; first++) {
            List<int[]> parts = new ArrayList<>(List.of(rows.divide(own, first, tree.apart(first))));
            parts.removeIf(part -> part.length == 0);
            if (parts.size() < 2) {
                continue;
            }
            while (tables.size() < parts.size()) {
                tables.add(rows.crosstab(variable, variable));
            }
            count(parts, whole, tables);
            double[][] totals = new double[parts.size()][];
            Part[] ready = new Part[parts.size()];
            for (int i = 0; i < ready.length; i++) {
                totals[i] = tables.get(i).totals;
                ready[i] = Part.of(rows, tables.get(i), leaf.context.mean);
            }
            double ofFirst = division.gain(totals);
            for (int second = 0; second < variable; second++) {
                double base = ofFirst - prices.of(first, second);
                // Bayes factors are slow to work out, and most pairs fall short even by their likelihoods.
                if (second != first && base + sum(ready, second, Part::mostGain) > bestValue) {
                    double value = base + sum(ready, second, Part::gain);
                    best = value > bestValue ? new Pair(first, second) : best;
                    bestValue = Math.max(bestValue, value);
                }
            }
        }
        return best;
    }

    /** Fills in a table for each part. The first of the longest gets what the others leave of the whole. */
    private static void count(List<int[]> parts, SparseRows.Crosstab whole, List<SparseRows.Crosstab> tables) {
        int longest = 0;
        for (int i = 1; i < parts.size(); i++) {
            longest = parts.get(i).length > parts.get(longest).length ? i : longest;
        }
        tables.get(longest).copy(whole);
        for (int i = 0; i < parts.size(); i++) {
            if (i != longest) {
                tables.get(longest).subtract(tables.get(i).count(parts.get(i), 0, parts.get(i).length));
            }
        }
    }

    /** Each part pays for the choice of whether to be split. */
    private static double sum(Part[] parts, int variable, ToDoubleBiFunction<Part, Integer> gain) {
        double sum = 0;
        for (Part part : parts) {
            sum += Math.max(0, gain.applyAsDouble(part, variable) - Math.log(2));
        }
        return sum;
    }
}
