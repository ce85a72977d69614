package dev.floret.learn.points;

import dev.floret.learn.count.SparseRows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The smooth functions of each variable's levels: polynomials on a scale, or a hidden scale that the whole table shows. */
public final class Curves {
    /** From so many levels on, a variable's effects tell their own spread. */
    static final int MANY_LEVELS = 10;

    private static final int MOST_DEGREE = 4;
    // With fewer variables, a hidden scale would mostly echo the one that is being fitted.
    private static final int ENOUGH_VARIABLES = 6;

    private final SparseRows rows;
    private final Map<Integer, List<double[]>> known = new ConcurrentHashMap<>();

    public Curves(SparseRows rows) {
        this.rows = rows;
    }

    List<double[]> of(int variable) {
        return known.computeIfAbsent(variable, this::find);
    }

    private List<double[]> find(int v) {
        boolean mayHide =
                rows.scale(v).length == 0 && rows.variables() >= ENOUGH_VARIABLES && rows.arity(v) < MANY_LEVELS;
        if (!mayHide) {
            return Polynomials.on(rows.scale(v), rows.totals(v), MOST_DEGREE);
        }
        SparseRows.Crosstab table = rows.crosstab(v, rows.variables())
                .count(IntStream.range(0, rows.size()).toArray(), 0, rows.size());
        Arrays.stream(table.counts)
                .forEach(line -> Arrays.fill(line, rows.firstFeature(v), rows.firstFeature(v + 1), 0));
        return Axes.hiddenScale(table).stream().toList();
    }
}
