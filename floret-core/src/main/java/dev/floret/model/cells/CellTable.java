package dev.floret.model.cells;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a small decision tree, by the outcomes and the totals that it asks for, remembered as they are met. A
 * look-up has no branches for the processor to guess wrongly, as a descent has at every split.
 */
final class CellTable {
    private static final int MOST_ENTRIES = 1 << 14;

    /** The variables that splits ask for, and how far one step of each moves in the table. */
    final int[] variables;

    final int[] strides;

    private final DecisionTree tree;
    // By total: just below its first cut, its last cut, and how far one point moves in the table.
    private final int[] lowest;
    private final int[] highest;
    private final int[] stridesOfTotals;
    // A cell plus 1, or 0 until it is met.
    private final int[] cells;

    private CellTable(DecisionTree tree, int[] variables, int[] lowest, int[] highest) {
        this.tree = tree;
        this.variables = variables;
        this.lowest = lowest;
        this.highest = highest;
        strides = new int[variables.length];
        stridesOfTotals = new int[lowest.length];
        int entries = 1;
        for (int i = 0; i < variables.length; i++) {
            strides[i] = entries;
            entries *= tree.arityOf(variables[i]);
        }
        for (int i = 0; i < lowest.length; i++) {
            stridesOfTotals[i] = entries;
            entries *= highest[i] - lowest[i] + 1;
        }
        cells = new int[entries];
    }

    /** Null if the table would be large. */
    static @Nullable CellTable of(DecisionTree tree) {
        int[] variables = IntStream.range(0, tree.nodes())
                .map(tree::variableAt)
                .filter(variable -> variable >= 0)
                .distinct()
                .toArray();
        int[][] cuts = tree.totals().stream().map(tree::cutsOf).toArray(int[][]::new);
        int[] lowest = Arrays.stream(cuts).mapToInt(own -> own[0] - 1).toArray();
        int[] highest = Arrays.stream(cuts).mapToInt(own -> own[own.length - 1]).toArray();
        double entries = 1;
        for (int variable : variables) {
            entries *= tree.arityOf(variable);
        }
        for (int i = 0; i < cuts.length; i++) {
            entries *= 1.0 + highest[i] - lowest[i];
        }
        return entries > MOST_ENTRIES ? null : new CellTable(tree, variables, lowest, highest);
    }

    /** The sum of a history's outcomes times their {@link #strides}. */
    int offsetOf(int[] history) {
        int offset = 0;
        for (int i = 0; i < variables.length; i++) {
            offset += strides[i] * history[variables[i]];
        }
        return offset;
    }

    /** The cell of a history with a known offset, whose totals stand in an array from some place on. */
    int cellOf(int[] history, int offset, int[] sums, int first) {
        int entry = offset;
        for (int i = 0; i < lowest.length; i++) {
            entry += stridesOfTotals[i] * (Math.max(lowest[i], Math.min(highest[i], sums[first + i])) - lowest[i]);
        }
        if (cells[entry] == 0) {
            cells[entry] = 1 + tree.cellOf(history, sums, first);
        }
        return cells[entry] - 1;
    }
}
