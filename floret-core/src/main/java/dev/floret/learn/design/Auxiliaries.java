package dev.floret.learn.design;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.learn.points.Conditional;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The other columns of some rows, from which to predict who answers a question and what they say. A gap is one more level. */
public final class Auxiliaries {
    private static final double LEAST_RESPONSE = 0.02;

    private final Dataset data;
    private final int[] rows;
    private final IntPredicate answers;
    private final BitSet barred;
    private final int[] columns;

    public Auxiliaries(Dataset data, int[] rows, BitSet barred, IntPredicate answers) {
        this.data = data;
        this.rows = rows;
        this.answers = answers;
        this.barred = barred;
        this.columns = IntStream.range(0, data.variables().size())
                .filter(column -> !barred.get(column) && !isBlankTogether(column))
                .toArray();
    }

    /** For each of these rows that answers, 1 over its chance of answering, and for the rest 0. Any other row has 1. */
    public double[] inverseChances() {
        IntFunction<double[]> chances = fit(row -> true, 2, row -> answers.test(row) ? 1 : 0);
        double[] inverses = new double[data.distinctRows()];
        Arrays.fill(inverses, 1);
        Arrays.stream(rows)
                .forEach(row ->
                        inverses[row] = answers.test(row) ? 1 / Math.max(LEAST_RESPONSE, chances.apply(row)[1]) : 0);
        return inverses;
    }

    /**
     * The same, where a share of the gaps in a follow-up are known to be refusals, for which only those who gave a level
     * stand in. The other gaps, a share u of the rows, are taken to fall by chance. So a skip counts 1 / (1 − u) times, and
     * a level that times (1 / P(level | no skip) − u / P(level)).
     */
    public double[] inverseChances(int followUp, double shareRefused) {
        IntPredicate isSkip = row -> data.variables().get(followUp).isSkip(data.outcome(row, followUp));
        IntPredicate givesLevel = answers.and(isSkip.negate());
        if (shareRefused == 0 || weight(givesLevel) == 0) {
            return inverseChances();
        }
        double refused = shareRefused * weight(row -> data.outcome(row, followUp) == Dataset.NOT_RECORDED);
        double byChance = Math.max(0, weight(answers.negate()) - refused) / weight(row -> true);
        int[] asked = Arrays.stream(rows).filter(isSkip.negate()).toArray();
        double[] inverses = new Auxiliaries(data, asked, barred, answers).inverseChances();
        double[] amongAll = new Auxiliaries(data, rows, barred, givesLevel).inverseChances();
        for (int row : rows) {
            double own = givesLevel.test(row) ? Math.max(1, inverses[row] - byChance * amongAll[row]) : 1;
            inverses[row] = answers.test(row) ? own / (1 - byChance) : 0;
        }
        return inverses;
    }

    /** The chance of each of so many answers in any row, learnt from the rows that answer. */
    public IntFunction<double[]> predictions(int choices, IntUnaryOperator answerOfRow) {
        return fit(answers, choices, answerOfRow);
    }

    /** A column that is blank along with the question tells nothing about those who leave the question blank. */
    private boolean isBlankTogether(int column) {
        IntPredicate blank = row -> data.outcome(row, column) == Dataset.NOT_RECORDED;
        return isMostly(answers.negate(), blank) || isMostly(blank, answers.negate());
    }

    /** Whether among some rows a trait is less than half as often absent as among all. */
    private boolean isMostly(IntPredicate trait, IntPredicate among) {
        return 2 * weight(among.and(trait.negate())) * weight(row -> true) < weight(among) * weight(trait.negate());
    }

    private double weight(IntPredicate among) {
        return Arrays.stream(rows).filter(among).mapToDouble(data::weight).sum();
    }

    private IntFunction<double[]> fit(IntPredicate among, int choices, IntUnaryOperator target) {
        List<Variable> variables = new ArrayList<>();
        for (int column : columns) {
            variables.add(
                    numbered(variables.size(), data.variables().get(column).arity() + 1));
        }
        variables.add(numbered(variables.size(), choices));
        Function<int[], double[]> fitted = Conditional.ofLast(Dataset.of(
                variables,
                sink -> Arrays.stream(rows).filter(among).forEach(row -> {
                    int[] codes = Arrays.copyOf(history(row), variables.size());
                    codes[columns.length] = target.applyAsInt(row);
                    sink.accept(codes, data.weight(row));
                })));
        return row -> fitted.apply(history(row));
    }

    private int[] history(int row) {
        return Arrays.stream(columns)
                .map(column -> data.outcome(row, column) == Dataset.NOT_RECORDED
                        ? data.variables().get(column).arity()
                        : data.outcome(row, column))
                .toArray();
    }

    private static Variable numbered(int number, int levels) {
        return new Variable(
                "v" + number,
                IntStream.range(0, levels).mapToObj(level -> "level " + level).toList(),
                false);
    }
}
