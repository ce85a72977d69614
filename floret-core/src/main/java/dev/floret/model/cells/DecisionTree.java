package dev.floret.model.cells;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.Variable;
import dev.floret.model.Context;
import dev.floret.model.TooLargeException;
import dev.floret.support.Bits;
import dev.floret.support.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cells that are the leaves of a decision tree, numbered depth first. A split sends each outcome of
 * one variable, or each band of a {@link Total}, down one of its branches. Splits may come in any order, and
 * return to a variable or a total.
 */
public final class DecisionTree extends Cells {
    /** The most splits between the root and a leaf. */
    public static final int MAX_DEPTH = 1_000;

    private static final int LEAF = -1;
    private static final int FIRST_TOTAL = -2;
    private static final int NOT_SUMMED = Integer.MIN_VALUE;
    private static final int LETTERS = 26;

    private final List<Split> splits;
    private final List<Total> totals;
    private final int[] parents;
    // A variable, LEAF, or a total's number counted down from FIRST_TOTAL.
    private final int[] variableAt;
    private final @Nullable TotalSplit[] totalAt;
    private final int[][] childAt;
    private final int[] parentOf;
    private final int[] cellAt;
    private final int[] nodeOfCell;

    /**
     * Turns the leaf {@code node} into a split. The root is node 0, and the branches of each split
     * become the next nodes, in order.
     */
    public sealed interface Split permits LevelSplit, TotalSplit {
        int node();

        int branches();
    }

    /** Sends each outcome of a variable down a branch. */
    public record LevelSplit(int node, int variable, List<Integer> branchOfOutcome) implements Split {
        public LevelSplit {
            branchOfOutcome = List.copyOf(branchOfOutcome);
            long branches = branchOfOutcome.stream().distinct().count();
            if (variable < 0 || branches < 2 || branchOfOutcome.stream().anyMatch(b -> b < 0 || b >= branches)) {
                throw new IllegalArgumentException("a split needs two or more branches, numbered from 0");
            }
        }

        @Override
        public int branches() {
            return branchOfOutcome.stream().mapToInt(branch -> branch + 1).max().orElseThrow();
        }
    }

    /** A tree that is still growing. */
    public static final class Builder {
        private final List<Split> splits = new ArrayList<>();
        // For each node after the root, the split that made it and its branch there.
        private final List<Split> origins = new ArrayList<>();
        private final IntArrayList branches = new IntArrayList();

        private Builder() {}

        /** Turns a leaf into a split, and returns the node of its first branch. */
        public int split(int node, int variable, int[] branchOfOutcome) {
            return add(new LevelSplit(
                    node, variable, Arrays.stream(branchOfOutcome).boxed().toList()));
        }

        /** Turns a leaf into a {@link TotalSplit}, and returns the node of its first branch. */
        public int split(int node, Total total, int[] cuts) {
            return add(new TotalSplit(node, total, cuts));
        }

        /** Splits a leaf as a node of another tree is split, and returns the node of its first branch. */
        public int copy(Split split, int node) {
            return split instanceof LevelSplit byLevel
                    ? add(new LevelSplit(node, byLevel.variable, byLevel.branchOfOutcome))
                    : split(node, ((TotalSplit) split).total(), ((TotalSplit) split).cuts());
        }

        /** The outcomes of a variable that the splits above a node leave open. */
        public BitSet open(int node, int variable, int arity) {
            BitSet open = Bits.below(arity);
            for (int below = node; below > 0; below = origins.get(below - 1).node()) {
                if (origins.get(below - 1) instanceof LevelSplit split && split.variable == variable) {
                    for (int outcome = 0; outcome < arity; outcome++) {
                        if (split.branchOfOutcome.get(outcome) != branches.get(below - 1)) {
                            open.clear(outcome);
                        }
                    }
                }
            }
            return open;
        }

        public DecisionTree build() {
            return new DecisionTree(splits);
        }

        private int add(Split split) {
            int first = 1 + origins.size();
            splits.add(split);
            origins.addAll(Collections.nCopies(split.branches(), split));
            IntStream.range(0, split.branches()).forEach(branches::add);
            return first;
        }
    }

    private DecisionTree(List<Split> splits) {
        this.splits = List.copyOf(splits);
        int nodes = 1 + splits.stream().mapToInt(Split::branches).sum();
        variableAt = new int[nodes];
        totalAt = new TotalSplit[nodes];
        childAt = new int[nodes][0];
        parentOf = new int[nodes];
        cellAt = new int[nodes];
        nodeOfCell = new int[nodes - splits.size()];
        Arrays.fill(variableAt, LEAF);
        Arrays.fill(cellAt, UNSTORED);
        totals = link();
        numberLeaves();
        parents = IntStream.concat(
                        Arrays.stream(variableAt).filter(variable -> variable >= 0),
                        totals.stream().flatMapToInt(total -> Arrays.stream(total.variables())))
                .distinct()
                .sorted()
                .toArray();
    }

    /** The tree that results from making these splits in turn. */
    public static DecisionTree of(List<Split> splits) {
        return new DecisionTree(splits);
    }

    public static Builder builder() {
        return new Builder();
    }

    public List<Split> splits() {
        return splits;
    }

    public int nodes() {
        return variableAt.length;
    }

    /** The node above this one, which has a lower number. The root is its own parent. */
    public int parentOf(int node) {
        return parentOf[node];
    }

    /** The variable that a {@link LevelSplit} asks for. */
    public int variableAt(int node) {
        return variableAt[node];
    }

    /** The node to which a split sends an outcome. */
    public int childAt(int node, int outcome) {
        return childAt[node][outcome];
    }

    /** The cell of a leaf, or {@link #UNSTORED} for a split. */
    public int cellAt(int node) {
        return cellAt[node];
    }

    @Override
    public int size() {
        return nodeOfCell.length;
    }

    @Override
    public int[] parents() {
        return parents.clone();
    }

    @Override
    public List<Total> totals() {
        return totals;
    }

    /** Whether a split of a total lies above a cell. */
    public boolean asksFor(Total total, int cell) {
        return leaf(cell).asksFor(total);
    }

    /** What a total is called: "total" if it is the only one, and else "total A", "total B" and so on. */
    public String nameOf(Total total) {
        return totals.size() == 1 ? "total" : "total " + letters(totals.indexOf(total));
    }

    @Override
    public void forEachParent(IntFunction<int[]> allowed, IntConsumer visit) {
        new TreeWalk(this, allowed, total -> Optional.empty(), visit, cell -> {}).from(0);
    }

    @Override
    public void forEachCell(IntFunction<int[]> allowed, IntConsumer visit) {
        new TreeWalk(this, allowed, total -> Optional.empty(), parent -> {}, visit).from(0);
    }

    @Override
    public void forEachCell(Context context, IntConsumer visit) {
        new TreeWalk(this, context::allowed, context::band, parent -> {}, visit).from(0);
    }

    @Override
    public boolean areConfigurations() {
        return false;
    }

    @Override
    public DecisionTree below(int[] path) {
        return new Descent(this, path).tree();
    }

    /** For each cell of the tree {@link #below} a path, the cell of this tree that it lies in. */
    public int[] cellsBelow(int[] path) {
        return new Descent(this, path).origins();
    }

    /** This tree cut off at its splits of totals. */
    public DecisionTree aboveTotals() {
        Builder top = builder();
        Map<Integer, Integer> kept = new HashMap<>(Map.of(0, 0));
        for (Split split : splits) {
            Integer node = kept.get(split.node());
            if (node != null && split instanceof LevelSplit byLevel) {
                int first = top.add(new LevelSplit(node, byLevel.variable, byLevel.branchOfOutcome));
                for (int outcome = 0; outcome < byLevel.branchOfOutcome.size(); outcome++) {
                    kept.put(childAt[byLevel.node][outcome], first + byLevel.branchOfOutcome.get(outcome));
                }
            }
        }
        return top.build();
    }

    @Override
    public Builder asTree() {
        Builder tree = builder();
        splits.forEach(tree::add);
        return tree;
    }

    /** The tree in which each leaf's outcomes lie wholly inside a context or wholly outside it. */
    public DecisionTree dividedBy(Context where, List<Variable> variables) {
        Builder finer = asTree();
        IntStream.range(0, nodes())
                .filter(node -> variableAt[node] == LEAF)
                .forEach(node -> new Leaf(this, node).divide(where, variables, finer));
        return finer.build();
    }

    @Override
    public int cellOf(int[] history) {
        int node = 0;
        while (variableAt[node] >= 0) {
            node = childAt[node][history[variableAt[node]]];
        }
        if (variableAt[node] == LEAF) {
            return cellAt[node];
        }
        int[] sums = new int[totals.size()];
        Arrays.fill(sums, NOT_SUMMED);
        return cellOf(history, sums, 0);
    }

    @Override
    public int cellOf(Context part) {
        int[] sums = totals.stream()
                .mapToInt(total -> part.band(total)
                        .map(band -> band.hasLowerBound() ? band.from() : band.to())
                        .orElse(NOT_SUMMED))
                .toArray();
        return cellOf(part.firstHistory(), sums, 0);
    }

    /** The cell of a history whose totals stand in an array, from some place on. Any that is not yet there is added. */
    int cellOf(int[] history, int[] sums, int first) {
        int node = 0;
        while (variableAt[node] != LEAF) {
            TotalSplit byTotal = totalAt[node];
            if (byTotal == null) {
                node = childAt[node][history[variableAt[node]]];
            } else {
                int place = first + numberOfTotalAt(node);
                if (sums[place] == NOT_SUMMED) {
                    sums[place] = byTotal.total().of(history);
                }
                node = childAt[node][byTotal.branchOf(sums[place])];
            }
        }
        return cellAt[node];
    }

    @Override
    public Context context(int cell, List<Variable> variables) {
        return leaf(cell).context(variables);
    }

    @Override
    public double logShare(int cell) {
        return leaf(cell).logShare();
    }

    @Override
    public @Nullable Track track(Budget budget) {
        return new TreeTrack(this, budget).last();
    }

    @Nullable
    TotalSplit totalAt(int node) {
        return totalAt[node];
    }

    /** The child of a split for each outcome of its variable, or for each band of its total. */
    int[] childrenAt(int node) {
        return childAt[node];
    }

    /** Every cut that some split makes in a total, ascending. */
    int[] cutsOf(Total total) {
        return splits.stream()
                .flatMapToInt(
                        split -> split instanceof TotalSplit own && own.total().equals(total)
                                ? Arrays.stream(own.cuts())
                                : IntStream.empty())
                .distinct()
                .sorted()
                .toArray();
    }

    /** The number of outcomes of a variable that some {@link LevelSplit} asks for. */
    int arityOf(int variable) {
        int node = 0;
        while (variableAt[node] != variable) {
            node++;
        }
        return childAt[node].length;
    }

    int numberOfTotalAt(int node) {
        return FIRST_TOTAL - variableAt[node];
    }

    private static String letters(int number) {
        return (number < LETTERS ? "" : letters(number / LETTERS - 1)) + (char) ('A' + number % LETTERS);
    }

    private Leaf leaf(int cell) {
        return new Leaf(this, nodeOfCell[cell]);
    }

    /** Fills in the nodes, and returns the totals. */
    private List<Total> link() {
        Map<Total, Integer> numbers = new LinkedHashMap<>();
        int[] depth = new int[nodes()];
        int made = 1;
        for (Split split : splits) {
            int node = split.node();
            if (node < 0 || node >= made || variableAt[node] != LEAF) {
                throw new IllegalArgumentException("node " + node + " is not a leaf, so it cannot be split");
            }
            if (depth[node] == MAX_DEPTH) {
                throw new TooLargeException("a decision tree is more than " + MAX_DEPTH + " splits deep, the limit");
            }
            int first = made;
            made += split.branches();
            if (split instanceof LevelSplit byLevel) {
                variableAt[node] = byLevel.variable();
                childAt[node] = byLevel.branchOfOutcome().stream()
                        .mapToInt(branch -> first + branch)
                        .toArray();
            } else if (split instanceof TotalSplit byTotal) {
                variableAt[node] = FIRST_TOTAL - numbers.computeIfAbsent(byTotal.total(), unseen -> numbers.size());
                totalAt[node] = byTotal;
                childAt[node] = IntStream.range(first, made).toArray();
            }
            Arrays.fill(parentOf, first, made, node);
            Arrays.fill(depth, first, made, depth[node] + 1);
        }
        return List.copyOf(numbers.keySet());
    }

    private void numberLeaves() {
        Deque<Integer> open = new ArrayDeque<>(List.of(0));
        int cells = 0;
        while (!open.isEmpty()) {
            int node = open.pop();
            if (variableAt[node] == LEAF) {
                cellAt[node] = cells;
                nodeOfCell[cells++] = node;
            }
            int[] children = Arrays.stream(childAt[node]).distinct().toArray();
            for (int i = children.length - 1; i >= 0; i--) {
                open.push(children[i]);
            }
        }
    }
}
