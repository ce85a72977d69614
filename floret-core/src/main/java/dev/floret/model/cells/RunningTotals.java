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
    // For each conjunction, the number of its conditions that fail.
    private final int[] failures;
    // By variable, what its outcomes add to sums, and the different conditions that conjunctions put on it.
    private final @Nullable Terms[] toSums;
    private final Condition[][] conditions;

    /** Some outcomes of a variable, and for each conjunction that asks for them its number, its sum and its points. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Condition(boolean[] allowed, IntArrayList triples) {}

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
        conditions = new Condition[history.length][0];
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
        int conjunctions = 0;
        for (int sum = 0; sum < totals.size(); sum++) {
            Total total = totals.get(sum);
            for (int i = 0; i < total.singles.length; i++) {
                if (mayChange.test(total.singles[i])) {
                    Terms.add(toSums, total.singles[i], sum, total.pointsOfSingle[i]);
                }
            }
            for (Total.Conjunction conjunction : total.conjunctions) {
                follow(conjunction, conjunctions++, sum, mayChange);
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
        if (old == outcome) {
            return;
        }
        history[variable] = outcome;
        Terms points = toSums[variable];
        if (points != null) {
            int[] places = points.places.buffer;
            int[] gained = points.byOutcome[outcome].buffer;
            int[] lost = points.byOutcome[old].buffer;
            for (int i = points.places.size() - 1; i >= 0; i--) {
                sums[places[i]] += gained[i] - lost[i];
            }
        }
        for (Condition condition : conditions[variable]) {
            if (condition.allowed[old] != condition.allowed[outcome]) {
                change(condition.triples, condition.allowed[old] ? 1 : -1);
            }
        }
    }

    /** Gives some conjunctions one failure more or less. Those that pass between none and one lose or gain their points. */
    private void change(IntArrayList triples, int step) {
        int[] own = triples.buffer;
        for (int i = 0; i < triples.size(); i += 3) {
            int before = failures[own[i]];
            failures[own[i]] = before + step;
            // All ones if the two counts add up to 1, and otherwise 0. The processor could not guess a branch here.
            int passes = (2 * before + step - 2) >> (Integer.SIZE - 1);
            sums[own[i + 1]] -= step * (own[i + 2] & passes);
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

    private void follow(Total.Conjunction conjunction, int number, int sum, IntPredicate mayChange) {
        for (int i = 0; i < conjunction.variables.length; i++) {
            if (mayChange.test(conjunction.variables[i])) {
                condition(conjunction.variables[i], conjunction.allowed[i])
                        .triples
                        .add(number, sum, conjunction.points);
            }
        }
    }

    private Condition condition(int variable, boolean[] allowed) {
        for (Condition known : conditions[variable]) {
            if (Arrays.equals(known.allowed, allowed)) {
                return known;
            }
        }
        Condition fresh = new Condition(allowed, new IntArrayList());
        conditions[variable] = Arrays.copyOf(conditions[variable], conditions[variable].length + 1);
        conditions[variable][conditions[variable].length - 1] = fresh;
        return fresh;
    }
}
