package dev.floret.learn.count;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Memory;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows laid out for counting one variable against all the others in a single pass. Each outcome of
 * each variable is a numbered <em>feature</em>. A row has only the features that are not their
 * variable's commonest, whose counts follow by subtraction.
 */
public final class SparseRows {
    // One pass over the rows' features costs as much as a few over single columns, and one more for each so many
    // features.
    private static final int FEW_COLUMNS = 2;
    private static final int FEATURES_PER_COLUMN = 100;

    private final List<Variable> named;
    private final int[][] scales;
    private final int[] arities;
    private final int[] firstFeature;
    private final int[] commonest;
    private final short[][] columns;
    private final double[] weights;
    private final RowFeatures features;

    SparseRows(List<Variable> named, int rows, IntBinaryOperator outcome, IntToDoubleFunction weight) {
        this.named = named;
        scales = named.stream().map(Variable::scale).toArray(int[][]::new);
        arities = named.stream().mapToInt(Variable::arity).toArray();
        firstFeature = new int[arities.length + 1];
        commonest = new int[arities.length];
        columns = new short[arities.length][rows];
        weights = IntStream.range(0, rows).mapToDouble(weight).toArray();
        for (int v = 0; v < arities.length; v++) {
            firstFeature[v + 1] = firstFeature[v] + arities[v];
            int[] rowsWith = new int[arities[v]];
            for (int row = 0; row < rows; row++) {
                columns[v][row] = (short) outcome.applyAsInt(row, v);
                rowsWith[columns[v][row]]++;
            }
            commonest[v] = IntStream.range(0, arities[v]).reduce(0, (a, b) -> rowsWith[b] > rowsWith[a] ? b : a);
        }
        int[] rarer = IntStream.range(0, arities.length)
                .flatMap(v -> IntStream.range(firstFeature[v], firstFeature[v + 1])
                        .filter(feature -> feature != firstFeature[v] + commonest[v]))
                .toArray();
        features = new RowFeatures(rarer, weights, this::placesAmongRarer);
    }

    private int placesAmongRarer(int row, int[] places) {
        int count = 0;
        for (int v = 0; v < arities.length; v++) {
            int outcome = columns[v][row];
            if (outcome != commonest[v]) {
                places[count++] = firstFeature[v] - v + (outcome < commonest[v] ? outcome : outcome - 1);
            }
        }
        return count;
    }

    public static SparseRows of(Dataset data) {
        return new SparseRows(data.variables(), data.distinctRows(), data::outcome, data::weight);
    }

    /** The rows of a table, with the variable that was split off as the last. */
    public static SparseRows of(MarginalTable.Split table, List<Variable> variables) {
        int[] before = table.rest().variables();
        int arity = variables.get(table.variable()).arity();
        int[] entries = IntStream.range(0, table.counts().length * arity)
                .filter(entry -> table.counts()[entry / arity][entry % arity] > 0)
                .toArray();
        return new SparseRows(
                IntStream.concat(Arrays.stream(before), IntStream.of(table.variable()))
                        .mapToObj(variables::get)
                        .toList(),
                entries.length,
                (row, v) -> v == before.length
                        ? entries[row] % arity
                        : table.rest().outcome(entries[row] / arity, before[v]),
                row -> table.counts()[entries[row] / arity][entries[row] % arity]);
    }

    public int size() {
        return weights.length;
    }

    public int variables() {
        return arities.length;
    }

    public Variable variable(int index) {
        return named.get(index);
    }

    /** The {@link Variable#scale}, worked out once. The array is not copied. */
    public int[] scale(int variable) {
        return scales[variable];
    }

    public int arity(int variable) {
        return arities[variable];
    }

    public int outcome(int row, int variable) {
        return columns[variable][row];
    }

    public double weight(int row) {
        return weights[row];
    }

    /** The weight of each outcome of a variable. */
    public double[] totals(int variable) {
        double[] totals = new double[arities[variable]];
        for (int row = 0; row < weights.length; row++) {
            totals[columns[variable][row]] += weights[row];
        }
        return totals;
    }

    /** Of some rows, those that go down each branch of a split on a variable. */
    public int[][] divide(int[] rows, int variable, int[] branchOfOutcome) {
        short[] column = columns[variable];
        int branches = 1;
        for (int branch : branchOfOutcome) {
            branches = Math.max(branches, branch + 1);
        }
        int[] sizes = new int[branches];
        for (int row : rows) {
            sizes[branchOfOutcome[column[row]]]++;
        }
        int[][] parts = new int[branches][];
        Arrays.setAll(parts, branch -> new int[sizes[branch]]);
        for (int i = rows.length - 1; i >= 0; i--) {
            int branch = branchOfOutcome[column[rows[i]]];
            parts[branch][--sizes[branch]] = rows[i];
        }
        return parts;
    }

    /** The feature of a variable's first outcome, which is also the number of features before it. */
    public int firstFeature(int variable) {
        return firstFeature[variable];
    }

    /** An empty table of a variable against the variables before {@code end}. */
    public Crosstab crosstab(int variable, int end) {
        return new Crosstab(variable, end, null);
    }

    /** An empty table of a variable against some others, ascending. It may or may not count the rest. */
    public Crosstab crosstab(int variable, int[] others) {
        int end = others.length == 0 ? 0 : others[others.length - 1] + 1;
        boolean few = others.length <= FEW_COLUMNS + firstFeature[end] / FEATURES_PER_COLUMN;
        return new Crosstab(variable, end, few ? others : null);
    }

    /** The weight of each outcome of one variable, in all and with each feature. */
    public final class Crosstab {
        public final double[] totals;

        /** By outcome, then feature. */
        public final double[][] counts;

        private final int variable;
        private final int end;
        // The variables to count, if they are so few that each is taken by its column.
        private final int @Nullable [] few;
        private final RowFeatures.Sum[] sums;

        private Crosstab(int variable, int end, int @Nullable [] few) {
            this.few = few;
            this.variable = variable;
            this.end = end;
            totals = new double[arities[variable]];
            // A search holds a node's table and a child's at once.
            new Memory("counting a variable of so many levels against those before it")
                    .take(2.0 * Double.BYTES * totals.length * firstFeature[end]);
            counts = new double[arities[variable]][firstFeature[end]];
            sums = new RowFeatures.Sum[few == null ? counts.length : 0];
            Arrays.setAll(sums, outcome -> features.sumInto(counts[outcome]));
        }

        /** Makes this the table of some rows. */
        public Crosstab count(int[] rows, int from, int to) {
            for (int outcome = 0; outcome < totals.length; outcome++) {
                if (totals[outcome] != 0) {
                    Arrays.fill(counts[outcome], 0);
                    totals[outcome] = 0;
                }
            }
            return few == null ? countByRow(rows, from, to) : countByColumn(few, rows, from, to);
        }

        private Crosstab countByColumn(int[] others, int[] rows, int from, int to) {
            short[] own = columns[variable];
            for (int i = from; i < to; i++) {
                totals[own[rows[i]]] += weights[rows[i]];
            }
            for (int other : others) {
                short[] column = columns[other];
                int first = firstFeature[other];
                for (int i = from; i < to; i++) {
                    counts[own[rows[i]]][first + column[rows[i]]] += weights[rows[i]];
                }
            }
            return this;
        }

        private Crosstab countByRow(int[] rows, int from, int to) {
            short[] column = columns[variable];
            for (int i = from; i < to; i++) {
                int row = rows[i];
                totals[column[row]] += weights[row];
                sums[column[row]].add(row);
            }
            for (int outcome = 0; outcome < totals.length; outcome++) {
                if (totals[outcome] != 0) {
                    sums[outcome].flush();
                    fillInCommonest(counts[outcome], totals[outcome]);
                }
            }
            return this;
        }

        /** Makes this table equal to another of its shape. */
        public void copy(Crosstab other) {
            System.arraycopy(other.totals, 0, totals, 0, totals.length);
            for (int outcome = 0; outcome < totals.length; outcome++) {
                System.arraycopy(other.counts[outcome], 0, counts[outcome], 0, counts[outcome].length);
            }
        }

        /** Takes some of this table's rows out of it. */
        public void subtract(Crosstab part) {
            for (int outcome = 0; outcome < totals.length; outcome++) {
                if (part.totals[outcome] == 0) {
                    continue;
                }
                double noise = noise(totals[outcome]);
                totals[outcome] = less(totals[outcome], part.totals[outcome], noise);
                for (int feature = 0; feature < counts[outcome].length; feature++) {
                    counts[outcome][feature] = less(counts[outcome][feature], part.counts[outcome][feature], noise);
                }
            }
        }

        private void fillInCommonest(double[] line, double total) {
            for (int v = 0; v < end; v++) {
                if (arities[v] == 2) {
                    int usual = firstFeature[v] + commonest[v];
                    line[usual] = less(total, line[usual + 1 - 2 * commonest[v]], noise(total));
                    continue;
                }
                double others = 0;
                for (int feature = firstFeature[v]; feature < firstFeature[v + 1]; feature++) {
                    others += line[feature];
                }
                line[firstFeature[v] + commonest[v]] = less(total, others, noise(total));
            }
        }
    }

    /** With real weights, a difference that should be 0 can come out as this much. */
    private static double noise(double total) {
        return total * 1e-11;
    }

    private static double less(double whole, double part, double noise) {
        return whole - part > noise ? whole - part : 0;
    }
}
