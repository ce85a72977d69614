package dev.floret.learn.count;

import dev.floret.data.Dataset;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table cut off after each of its variables. A search reads only a variable and those before it, so the rows that agree
 * that far are one row to it. A data set is sorted, which makes those rows neighbours.
 */
public final class Prefixes {
    // A shorter table is worth making once it has no more than this share of the rows of the next.
    private static final double SHARE_OF_ROWS = 0.6;

    private final Dataset data;
    // By row, the first variable in which it differs from the row before.
    private final int[] departure;

    public Prefixes(Dataset data) {
        this.data = data;
        departure = new int[data.distinctRows()];
        for (int row = 1; row < departure.length; row++) {
            while (data.outcome(row, departure[row]) == data.outcome(row - 1, departure[row])) {
                departure[row]++;
            }
        }
    }

    /** The distinct rows of a variable and those before it. */
    public SparseRows upTo(int variable) {
        int[] firsts = IntStream.range(0, departure.length)
                .filter(row -> departure[row] <= variable)
                .toArray();
        double[] weights = new double[firsts.length];
        for (int row = 0, prefix = -1; row < departure.length; row++) {
            prefix += departure[row] <= variable ? 1 : 0;
            weights[prefix] += data.weight(row);
        }
        return new SparseRows(
                data.variables().subList(0, variable + 1),
                firsts.length,
                (row, v) -> data.outcome(firsts[row], v),
                row -> weights[row]);
    }

    /** For each variable, a table that reaches at least that far. Neighbours share one, and the last have the whole. */
    public List<SparseRows> byVariable(SparseRows whole) {
        int[] departing = new int[whole.variables()];
        for (int variable : departure) {
            departing[variable]++;
        }
        SparseRows[] tables = new SparseRows[departing.length];
        SparseRows rows = whole;
        int distinct = whole.size();
        for (int v = tables.length - 1; v >= 0; v--) {
            rows = distinct <= SHARE_OF_ROWS * rows.size() ? upTo(v) : rows;
            tables[v] = rows;
            distinct -= departing[v];
        }
        return List.of(tables);
    }
}
