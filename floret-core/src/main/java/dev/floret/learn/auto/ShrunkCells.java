package dev.floret.learn.auto;

import dev.floret.learn.run.Draft;
import dev.floret.model.cells.DecisionTree;
import dev.floret.model.tree.Branching;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A draft's cells, each with its estimate under {@link Shrinkage}. */
final class ShrunkCells {
    private static final int NO_FLORET = -1;
    private static final int MIXED = -2;
    // A cell without rows still needs some say in a stage that has no other.
    private static final double LEAST_WEIGHT = 1e-3;

    private final Branching branching;
    private final ContextNode[] nodeOfCell;
    private final List<ContextNode> roots;

    /** Each floret has a root. Under it hang the parts of a decision tree that lie in it, or else its cells. */
    ShrunkCells(Draft draft) {
        branching = draft.tree().branching(draft.variable());
        int[] floretOfCell = draft.tree().floretsOf(draft.variable(), draft.cells());
        DecisionTree tree = draft.cells() instanceof DecisionTree decisions ? decisions : null;
        int nodes = tree == null ? floretOfCell.length : tree.nodes();
        int[] parent = IntStream.range(0, nodes)
                .map(node -> tree == null ? node : tree.parentOf(node))
                .toArray();
        int[] cellAt = IntStream.range(0, nodes)
                .map(node -> tree == null ? node : tree.cellAt(node))
                .toArray();
        int[] floretAt = new int[nodes];
        Arrays.fill(floretAt, NO_FLORET);
        double[][] counts = new double[nodes][draft.arity()];
        double[][] rootCounts = new double[branching.florets()][draft.arity()];
        for (int node = nodes - 1; node >= 0; node--) {
            int cell = cellAt[node];
            if (cell >= 0) {
                floretAt[node] = floretOfCell[cell];
                Arrays.setAll(counts[node], outcome -> draft.count(cell, outcome));
                Vectors.add(rootCounts[floretAt[node]], counts[node]);
            }
            int above = parent[node];
            if (above != node) {
                floretAt[above] =
                        floretAt[above] == NO_FLORET || floretAt[above] == floretAt[node] ? floretAt[node] : MIXED;
                Vectors.add(counts[above], counts[node]);
            }
        }
        roots = Arrays.stream(rootCounts).map(ContextNode::new).toList();
        nodeOfCell = new ContextNode[floretOfCell.length];
        List<ContextNode> made = new ArrayList<>();
        for (int node = 0; node < nodes; node++) {
            made.add(new ContextNode(counts[node]));
            if (floretAt[node] != MIXED) {
                boolean top = parent[node] == node || floretAt[parent[node]] == MIXED;
                (top ? roots.get(floretAt[node]) : made.get(parent[node])).children.add(made.get(node));
            }
            if (cellAt[node] >= 0) {
                nodeOfCell[cellAt[node]] = made.get(node);
            }
        }
        IntStream.range(0, roots.size())
                .forEach(floret -> Shrinkage.estimateRoot(roots.get(floret), branching.outcomes(floret)));
        Shrinkage.fit(roots);
    }

    /** Each cell's estimate as counts that sum to its sample size, at {@code cell * arity + outcome}. */
    double[] tallies() {
        return Arrays.stream(nodeOfCell)
                .flatMapToDouble(
                        node -> Arrays.stream(node.mean).map(mean -> mean * Math.max(LEAST_WEIGHT, node.total)))
                .toArray();
    }

    Stream<NearCertainty.Sample> samples() {
        return Arrays.stream(nodeOfCell).flatMap(node -> Stream.ofNullable(node.sample));
    }

    double[] estimate(int cell, NearCertainty certainty) {
        ContextNode node = nodeOfCell[cell];
        return node.sample == null ? node.mean : certainty.estimate(node.sample);
    }

    /** The estimate for a floret as a whole. */
    double[] overall(int floret) {
        return roots.get(floret).mean;
    }

    /** The log marginal likelihood of one stage for each floret. */
    double logMarginalOfFlorets() {
        return IntStream.range(0, roots.size())
                .mapToDouble(floret -> Joining.logMarginal(roots.get(floret).counts, branching.outcomes(floret)))
                .sum();
    }

    /** The log marginal likelihood of the cells kept apart: that of the florets, and what each division gains. */
    double logMarginal() {
        return logMarginalOfFlorets()
                + roots.stream()
                        .flatMap(root -> root.divided().stream())
                        .mapToDouble(node -> node.gain)
                        .sum();
    }
}
