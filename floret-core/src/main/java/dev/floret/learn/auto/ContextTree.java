package dev.floret.learn.auto;

import dev.floret.learn.count.SparseRows;
import dev.floret.learn.run.Draft;
import dev.floret.model.cells.DecisionTree;
import dev.floret.model.tree.Branching;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import dev.floret.support.LogSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The rows in each node of one variable's growing {@link DecisionTree}. */
public final class ContextTree {
    private final SparseRows rows;
    private final int variable;
    // Each node's rows are a stretch of this array.
    private final int[] order;
    private final List<Node> nodes = new ArrayList<>();
    private final DecisionTree.Builder splits;

    /** A context and its rows. */
    static final class Node {
        final int number;
        final int depth;
        final int from;
        final int to;
        final ContextNode context;

        Node(int number, int depth, int from, int to, double[] counts) {
            this.number = number;
            this.depth = depth;
            this.from = from;
            this.to = to;
            this.context = new ContextNode(counts);
        }

        boolean isLeaf() {
            return context.children.isEmpty();
        }
    }

    /** Starts with the splits that decide which outcomes are possible, so that no leaf spans two florets. */
    ContextTree(SparseRows rows, int variable, Branching branching) {
        this.rows = rows;
        this.variable = variable;
        this.order = IntStream.range(0, rows.size()).toArray();
        nodes.add(new Node(0, 0, 0, order.length, rows.totals(variable)));
        this.splits = branching.rule().asTree();
        for (DecisionTree.Split each : splits.build().splits()) {
            DecisionTree.LevelSplit split = (DecisionTree.LevelSplit) each;
            attach(
                    nodes.get(split.node()),
                    split.variable(),
                    split.branchOfOutcome().stream().mapToInt(Integer::intValue).toArray());
        }
        int[] history = new int[variable];
        for (Node leaf : leaves()) {
            Arrays.stream(branching.rule().parents())
                    .forEach(v -> history[v] = Math.max(0, open(leaf, v).nextSetBit(0)));
            Shrinkage.estimateRoot(leaf.context, branching.outcomes(branching.floretOf(history)));
        }
    }

    List<Node> leaves() {
        return nodes.stream().filter(Node::isLeaf).toList();
    }

    int[] rowsOf(Node node) {
        return Arrays.copyOfRange(order, node.from, node.to);
    }

    /** The table of a node's rows, against all earlier variables. */
    SparseRows.Crosstab crosstab(Node node) {
        return rows.crosstab(variable, variable).count(order, node.from, node.to);
    }

    /** The table of a node's rows, against some earlier variables. */
    SparseRows.Crosstab crosstab(Node node, int[] others) {
        return rows.crosstab(variable, others).count(order, node.from, node.to);
    }

    /** The outcomes of an earlier variable that the splits above a node leave open. */
    BitSet open(Node node, int parent) {
        return splits.open(node.number, parent, rows.arity(parent));
    }

    /** Makes a leaf a split, less the branches that those above rule out. The children's means are not yet set. */
    List<Node> split(Node leaf, int parent, int[] branchOfOutcome) {
        int[] kept = open(leaf, parent).stream()
                .map(outcome -> branchOfOutcome[outcome])
                .distinct()
                .sorted()
                .toArray();
        int[] branches = Arrays.stream(branchOfOutcome)
                .map(branch -> Math.max(0, Arrays.binarySearch(kept, branch)))
                .toArray();
        splits.split(leaf.number, parent, branches);
        return attach(leaf, parent, branches);
    }

    private List<Node> attach(Node leaf, int parent, int[] branchOfOutcome) {
        List<Node> children = divide(leaf, parent, branchOfOutcome);
        nodes.addAll(children);
        children.forEach(child -> leaf.context.children.add(child.context));
        return children;
    }

    private List<Node> divide(Node leaf, int parent, int[] branchOfOutcome) {
        int branches = Arrays.stream(branchOfOutcome).max().orElse(0) + 1;
        int[] own = rowsOf(leaf);
        int[] next = new int[branches + 1];
        double[][] counts = new double[branches][rows.arity(variable)];
        for (int row : own) {
            int branch = branchOfOutcome[rows.outcome(row, parent)];
            next[branch + 1]++;
            counts[branch][rows.outcome(row, variable)] += rows.weight(row);
        }
        next[0] = leaf.from;
        List<Node> children = new ArrayList<>();
        for (int branch = 0; branch < branches; branch++) {
            next[branch + 1] += next[branch];
            children.add(
                    new Node(nodes.size() + branch, leaf.depth + 1, next[branch], next[branch + 1], counts[branch]));
        }
        for (int row : own) {
            order[next[branchOfOutcome[rows.outcome(row, parent)]]++] = row;
        }
        return children;
    }

    /** One branch for each outcome of a variable. */
    int[] apart(int parent) {
        int[] branches = new int[rows.arity(parent)];
        Arrays.setAll(branches, outcome -> outcome);
        return branches;
    }

    /** The draft with a stage for each leaf that can be reached. */
    Draft draft(EventTree tree) {
        DecisionTree cells = splits.build();
        int arity = rows.arity(variable);
        double[] counts = new double[cells.size() * arity];
        leaves().forEach(leaf ->
                System.arraycopy(leaf.context.counts, 0, counts, cells.cellAt(leaf.number) * arity, arity));
        int[] labels = IntStream.range(0, cells.size()).toArray();
        if (!tree.isSymmetricBefore(variable) && leaves().stream().anyMatch(leaf -> leaf.from == leaf.to)) {
            double[] logShares = tree.logShares(variable, cells);
            Arrays.setAll(labels, cell -> logShares[cell] == LogSpace.ZERO ? StageMap.UNOBSERVED : cell);
        }
        return new Draft(tree, variable, cells, counts, labels, StageMap.Unstored.POOLED);
    }
}
