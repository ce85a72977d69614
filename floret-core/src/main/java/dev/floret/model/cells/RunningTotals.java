package dev.floret.model.cells;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A history that changes one outcome at a time, with the totals of some decision trees kept up to date. A change
 * costs one addition for each total that reads the variable. Not safe for several threads.
 */
public final class RunningTotals {
    private final int[] history;
    private final DecisionTree[] trees;
    private final List<Total> totals = new ArrayList<>();
    private final int[] firstSum;
    // The totals, and then for each tree the offset in its table, which is kept up to date like one.
    private final int[] sums;
    private final @Nullable CellTable[] tables;
    // For each conjunction: the number of its conditions that fail, its total's place in sums, and its points.
    private final int[] failures;
    private final int[] sumOfConjunction;
    private final int[] pointsOfConjunction;
    // By variable, what its outcomes add to sums and to failures.
    private final @Nullable Terms[] toSums;
    private final @Nullable Terms[] toFailures;

    /** What each outcome of one variable adds at some places of an array. */
    private static final class Terms {
        final IntArrayList places = new IntArrayList();
        final IntArrayList[] byOutcome;

        Terms(int arity) {
            byOutcome = new IntArrayList[arity];
            Arrays.setAll(byOutcome, outcome -> new IntArrayList());
        }

        static void add(@Nullable Terms[] byVariable, int variable, int place, int[] amounts) {
            Terms known = byVariable[variable];
            Terms terms = known == null ? new Terms(amounts.length) : known;
            byVariable[variable] = terms;
            terms.places.add(place);
            for (int outcome = 0; outcome < amounts.length; outcome++) {
                terms.byOutcome[outcome].add(amounts[outcome]);
            }
        }
    }

    /**
     * Follows a history, which is not copied.
     *
     * @param mayChange tells the variables that will be {@linkplain #set set}
     */
    public RunningTotals(List<DecisionTree> trees, int[] history, IntPredicate mayChange) {
        this.history = history;
        this.trees = trees.toArray(DecisionTree[]::new);
        firstSum = new int[trees.size()];
        toSums = new Terms[history.length];
        toFailures = new Terms[history.length];
        for (int tree = 0; tree < firstSum.length; tree++) {
            firstSum[tree] = totals.size();
            totals.addAll(trees.get(tree).totals());
        }
        sums = new int[totals.size() + trees.size()];
        tables = new CellTable[trees.size()];
        Arrays.setAll(tables, tree -> CellTable.of(trees.get(tree)));
        IntStream.range(0, tables.length).forEach(tree -> followOffset(tree, mayChange));
        failures = new int
                [totals.stream().mapToInt(total -> total.conjunctions.length).sum()];
        sumOfConjunction = new int[failures.length];
        pointsOfConjunction = new int[failures.length];
        int conjunctions = 0;
        for (int sum = 0; sum < totals.size(); sum++) {
            Total total = totals.get(sum);
            for (int i = 0; i < total.singles.length; i++) {
                if (mayChange.test(total.singles[i])) {
                    Terms.add(toSums, total.singles[i], sum, total.pointsOfSingle[i]);
                }
            }
            for (Total.Conjunction conjunction : total.conjunctions) {
                sumOfConjunction[conjunctions] = sum;
                follow(conjunction, conjunctions++, mayChange);
            }
        }
        recount();
    }

    /** Catches up with a history that was changed otherwise than by {@link #set}. */
    public void recount() {
        Arrays.setAll(sums, i -> i < totals.size() ? totals.get(i).of(history) : offset(i - totals.size()));
        int number = 0;
        for (Total total : totals) {
            for (Total.Conjunction conjunction : total.conjunctions) {
                int failing = 0;
                for (int i = 0; i < conjunction.variables.length; i++) {
                    failing += conjunction.allowed[i][history[conjunction.variables[i]]] ? 0 : 1;
                }
                failures[number++] = failing;
            }
        }
    }

    public void set(int variable, int outcome) {
        int old = history[variable];
        history[variable] = outcome;
        Terms points = toSums[variable];
        if (points != null && old != outcome) {
            int[] places = points.places.buffer;
            int[] gained = points.byOutcome[outcome].buffer;
            int[] lost = points.byOutcome[old].buffer;
            for (int i = points.places.size() - 1; i >= 0; i--) {
                sums[places[i]] += gained[i] - lost[i];
            }
        }
        Terms conditions = toFailures[variable];
        if (conditions != null && old != outcome) {
            int[] gained = conditions.byOutcome[outcome].buffer;
            int[] lost = conditions.byOutcome[old].buffer;
            for (int i = conditions.places.size() - 1; i >= 0; i--) {
                int conjunction = conditions.places.buffer[i];
                int held = failures[conjunction] == 0 ? 1 : 0;
                failures[conjunction] += gained[i] - lost[i];
                int holds = failures[conjunction] == 0 ? 1 : 0;
                sums[sumOfConjunction[conjunction]] += (holds - held) * pointsOfConjunction[conjunction];
            }
        }
    }

    /** The cell of the history in one of the trees, given by its place among them. */
    public int cellIn(int tree) {
        CellTable table = tables[tree];
        return table == null
                ? trees[tree].cellOf(history, sums, firstSum[tree])
                : table.cellOf(history, sums[sums.length - trees.length + tree], sums, firstSum[tree]);
    }

    private int offset(int tree) {
        CellTable table = tables[tree];
        return table == null ? 0 : table.offsetOf(history);
    }

    private void followOffset(int tree, IntPredicate mayChange) {
        CellTable table = tables[tree];
        for (int i = 0; table != null && i < table.variables.length; i++) {
            int stride = table.strides[i];
            if (mayChange.test(table.variables[i])) {
                int[] steps = new int[trees[tree].arityOf(table.variables[i])];
                Arrays.setAll(steps, outcome -> outcome * stride);
                Terms.add(toSums, table.variables[i], totals.size() + tree, steps);
            }
        }
    }

    private void follow(Total.Conjunction conjunction, int number, IntPredicate mayChange) {
        pointsOfConjunction[number] = conjunction.points;
        for (int i = 0; i < conjunction.variables.length; i++) {
            int variable = conjunction.variables[i];
            boolean[] allowed = conjunction.allowed[i];

            if (mayChange.test(variable)) {
                int[] fails = IntStream.range(0, allowed.length)
                        .map(x -> allowed[x] ? 0 : 1)
                        .toArray();
                Terms.add(toFailures, variable, number, fails);
            }
        }
    }
}
