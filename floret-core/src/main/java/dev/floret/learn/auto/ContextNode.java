package dev.floret.learn.auto;

import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A context in which one variable was counted, and the narrower contexts that divide it. */
final class ContextNode {
    final double[] counts;
    final double total;
    final List<ContextNode> children = new ArrayList<>();

    /** The estimated probabilities, which are 0 for impossible outcomes alone. */
    final double[] mean;

    /** The log Bayes factor of the children against one distribution, once they have been estimated. */
    double gain;

    /** The counts as evidence of near-certainty, once this context has been estimated as one of several parts. */
    NearCertainty.@Nullable Sample sample;

    ContextNode(double[] counts) {
        this.counts = counts;
        this.total = Vectors.sum(counts);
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
}
