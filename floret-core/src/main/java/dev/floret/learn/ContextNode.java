package dev.floret.learn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A context in which one variable was counted, and the narrower contexts that divide it. */
final class ContextNode {
    final double[] counts;
    final double total;
    final List<ContextNode> children = new ArrayList<>();

    /** The estimated probabilities, which are 0 for impossible outcomes alone. */
    final double[] mean;

    ContextNode(double[] counts) {
        this.counts = counts;
        this.total = sum(counts);
        this.mean = new double[counts.length];
    }

    double[][] parts() {
        return children.stream().map(child -> child.counts).toArray(double[][]::new);
    }

    /** The nodes from this one down that have children, each after its parent. */
    List<ContextNode> divided() {
        List<ContextNode> nodes = new ArrayList<>(List.of(this));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(nodes.get(i).children);
        }
        nodes.removeIf(node -> node.children.isEmpty());
        return nodes;
    }

    /** The log-likelihood of some counts under some probabilities. */
    static double logLikelihood(double[] counts, double[] probabilities) {
        return IntStream.range(0, counts.length)
                .filter(outcome -> counts[outcome] > 0)
                .mapToDouble(outcome -> counts[outcome] * Math.log(probabilities[outcome]))
                .sum();
    }

    /** The places of the counts above 0. */
    static int[] seen(double[] counts) {
        int[] seen = new int[counts.length];
        int found = 0;
        for (int i = 0; i < counts.length; i++) {
            seen[found] = i;
            found += counts[i] > 0 ? 1 : 0;
        }
        return Arrays.copyOf(seen, found);
    }

    static double[] select(double[] counts, int[] places) {
        double[] selected = new double[places.length];
        Arrays.setAll(selected, i -> counts[places[i]]);
        return selected;
    }

    static double sum(double[] counts) {
        double total = 0;
        for (double count : counts) {
            total += count;
        }
        return total;
    }

    static void add(double[] sum, double[] counts) {
        for (int outcome = 0; outcome < sum.length; outcome++) {
            sum[outcome] += counts[outcome];
        }
    }
}
