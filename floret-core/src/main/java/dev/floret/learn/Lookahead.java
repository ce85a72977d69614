package dev.floret.learn;

import dev.floret.learn.ContextTree.Node;
import dev.floret.learn.Cuts.Cut;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries two splits at once, for effects that neither shows alone. */
final class Lookahead {
    // In rough steps of arithmetic: enough for about 20 binary variables before this one, at 10,000 distinct rows.
    private static final double MOST_WORK = 5e6;
    private static final double WORK_PER_CUT = 10;

    /** Split on the first, and the second will pay. */
    record Pair(int first, int second) {}

    interface Prices {
        double of(int first, int second);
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
        Pair best = null;
        double bestValue = 0;
        for (int first = 0; first < variable; first++) {
            List<Node> parts = tree.divide(leaf, first, tree.apart(first)).stream()
                    .filter(part -> part.context.total > 0)
                    .toList();
            if (parts.size() < 2) {
                continue;
            }
            double ofFirst = division.gain(
                    parts.stream().map(part -> part.context.counts).toArray(double[][]::new));
            double[] ofSecond = new double[variable];
            for (Node part : parts) {
                System.arraycopy(leaf.context.mean, 0, part.context.mean, 0, part.context.mean.length);
                Cuts cuts = new Cuts(rows, tree.crosstab(part), part.context);
                for (int second = 0; second < variable; second++) {
                    Cut cut = cuts.best(second);
                    // Each part pays for the choice of whether to be split.
                    ofSecond[second] += cut == null ? 0 : Math.max(0, cut.gain - Math.log(2));
                }
            }
            for (int second = 0; second < variable; second++) {
                double value = ofFirst + ofSecond[second] - prices.of(first, second);
                best = value > bestValue ? new Pair(first, second) : best;
                bestValue = Math.max(bestValue, value);
            }
        }
        return best;
    }
}
