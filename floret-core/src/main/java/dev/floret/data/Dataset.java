package dev.floret.data;

import com.carrotsearch.hppc.DoubleArrayList;
import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.check.Names;
import dev.floret.survey.Respondents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable table of categorical data: its distinct rows, each with a positive weight. The rows
 * are sorted, so nothing computed from a data set depends on the order in which they were read.
 */
public final class Dataset {
    /** The code of a value that was not recorded. */
    public static final int NOT_RECORDED = -1;

    /** The code that tells a {@link DatasetBuilder} that a variable does not apply to a row. */
    public static final int SKIPPED = -2;

    private final List<Variable> variables;
    private final Map<String, Integer> places;
    private final short[][] columns;
    private final double[] weights;
    private final double size;
    private final @Nullable Respondents surveyed;
    private final @Nullable Reading reading;
    private final @Nullable Dataset whole;
    private final Map<String, Refusals> refusals;

    /** Takes rows that {@link RowSorting} has put in form. The arrays are not copied. */
    Dataset(List<Variable> variables, short[][] columns, double[] weights, @Nullable Respondents surveyed) {
        this.variables = List.copyOf(variables);
        this.places = Names.places(Variable.names(variables));
        this.columns = columns;
        this.weights = weights;
        this.size = Arrays.stream(weights).sum();
        this.surveyed = surveyed;
        this.reading = null;
        this.whole = null;
        this.refusals = Map.of();
    }

    private Dataset(Dataset rows, @Nullable Reading reading, @Nullable Dataset whole, Map<String, Refusals> refusals) {
        this.variables = rows.variables;
        this.places = rows.places;
        this.columns = rows.columns;
        this.weights = rows.weights;
        this.size = rows.size;
        this.surveyed = rows.surveyed;
        this.reading = reading;
        this.whole = whole;
        this.refusals = refusals;
    }

    /** Starts a data set whose levels are found in its rows, and sorted naturally (2 before 10). */
    public static DatasetBuilder builder(List<String> names) {
        return new DatasetBuilder(names);
    }

    /** The rows that a source hands over, each as outcomes of the given variables with a weight. No array is kept. */
    public static Dataset of(List<Variable> variables, Consumer<ObjDoubleConsumer<int[]>> source) {
        RowTally tally = new RowTally(variables.size());
        source.accept(tally::add);
        return RowSorting.sorted(variables, tally.columns(), tally.weights(), null);
    }

    public List<Variable> variables() {
        return variables;
    }

    /** How the rows were read, if they come from a table. Selections, folds and resamples keep it. */
    public Optional<Reading> reading() {
        return Optional.ofNullable(reading);
    }

    public Dataset withReading(Reading how) {
        return new Dataset(this, how, whole, refusals);
    }

    /** These rows with the columns that were left out in reading but may decide their skips; else this data set. */
    public Dataset whole() {
        return whole == null ? this : whole;
    }

    public Dataset withWhole(Dataset wider) {
        return new Dataset(this, reading, wider, refusals);
    }

    /** By variable, what was found when the skips were marked. Selections, folds and resamples keep it. */
    public Map<String, Refusals> refusals() {
        return refusals;
    }

    public Dataset withRefusals(Map<String, Refusals> found) {
        return new Dataset(this, reading, whole, Map.copyOf(found));
    }

    /** The share of a variable's gaps that are known to be no skips, though some columns alone could not tell. */
    public double shareRefusedUnseenBy(int variable, Collection<String> seen) {
        Refusals own = refusals.get(variables.get(variable).name());
        return own == null || seen.containsAll(own.gates()) ? 0 : own.share();
    }

    /** Whether the rows come with weights, strata or clusters. Selections, folds and resamples keep those. */
    public boolean hasDesign() {
        return surveyed != null;
    }

    /** The people behind the rows. Without a design, a row's weight is that many people. */
    public Respondents respondents() {
        return surveyed == null ? Respondents.counted(weights) : surveyed;
    }

    /** The rows of a subset, a fold or a resample of the {@link #respondents}. */
    public Dataset among(Respondents people) {
        return inPlace(people.weightsOfRows(weights.length), surveyed == null ? null : people);
    }

    /** The same rows with no design, each counting its people. */
    public Dataset unweighted() {
        if (surveyed == null) {
            return this;
        }
        double[] people = new double[weights.length];
        IntStream.range(0, surveyed.groups()).forEach(group -> people[surveyed.row(group)] += surveyed.count(group));
        return inPlace(people, null);
    }

    /** The number of observations: the sum of the weights. Survey weights sum to Kish's effective sample size. */
    public double size() {
        return size;
    }

    public int distinctRows() {
        return weights.length;
    }

    public double weight(int row) {
        return weights[row];
    }

    /** The {@linkplain Variable outcome} of a variable in a distinct row, or {@link #NOT_RECORDED}. */
    public int outcome(int row, int variable) {
        return columns[variable][row];
    }

    /** The outcomes of all variables in a distinct row. */
    public int[] row(int row) {
        int[] outcomes = new int[columns.length];
        for (int variable = 0; variable < outcomes.length; variable++) {
            outcomes[variable] = columns[variable][row];
        }
        return outcomes;
    }

    /** Whether some value of a distinct row was not recorded. */
    public boolean hasGap(int row) {
        return Arrays.stream(columns).anyMatch(column -> column[row] == NOT_RECORDED);
    }

    /** The number of observations in which a variable was not recorded. */
    public double notRecorded(int variable) {
        short[] column = columns[variable];
        double total = 0;
        for (int row = 0; row < column.length; row++) {
            if (column[row] == NOT_RECORDED) {
                total += weights[row];
            }
        }
        return total;
    }

    /** The number of observations with each outcome of a variable. */
    public double[] totals(int variable) {
        double[] totals = new double[variables.get(variable).arity()];
        short[] column = columns[variable];
        for (int row = 0; row < column.length; row++) {
            if (column[row] != NOT_RECORDED) {
                totals[column[row]] += weights[row];
            }
        }
        return totals;
    }

    /** Whether every value was recorded. */
    public boolean isComplete() {
        return IntStream.range(0, columns.length).allMatch(variable -> notRecorded(variable) == 0);
    }

    public int indexOf(String name) {
        Integer exact = places.get(name);
        return exact != null ? exact : Names.indexOf(name, Variable.names(variables), "column");
    }

    /** The named variables alone, in the order given. */
    public Dataset select(List<String> names) {
        return conformTo(
                names.stream().map(name -> variables.get(indexOf(name))).toList());
    }

    /**
     * The given variables alone, in their order and with their levels, which may be reordered or
     * include unseen ones.
     *
     * @throws FloretException if a variable is absent, or a row holds a level that its variable lacks
     */
    public Dataset conformTo(List<Variable> targets) {
        if (targets.equals(variables)) {
            return this;
        }
        Variable.requireDistinct(Variable.names(targets), "variable");
        short[][] recoded = new short[targets.size()][];
        for (int target = 0; target < recoded.length; target++) {
            int source = indexOf(targets.get(target).name());
            recoded[target] = recode(source, targets.get(target));
        }
        return readAlike(RowSorting.sorted(targets, recoded, weights, surveyed));
    }

    /** As {@link #conformTo}, but a variable that no column has the exact name of was not recorded in any row. */
    public Dataset padded(List<Variable> targets) {
        if (targets.equals(variables)) {
            return this;
        }
        Variable.requireDistinct(Variable.names(targets), "variable");
        short[] blank = new short[weights.length];
        Arrays.fill(blank, (short) NOT_RECORDED);
        short[][] recoded = targets.stream()
                .map(target -> places.containsKey(target.name()) ? recode(indexOf(target.name()), target) : blank)
                .toArray(short[][]::new);
        return readAlike(RowSorting.sorted(targets, recoded, weights, surveyed));
    }

    /** The same rows, with the named variables {@linkplain Variable#ordinal ordinal} in the present order of their levels. */
    public Dataset withOrdinal(List<String> names) {
        List<Variable> declared = new ArrayList<>(variables);
        names.stream()
                .mapToInt(this::indexOf)
                .forEach(v -> declared.set(v, variables.get(v).withOrdinal(true)));
        return conformTo(declared);
    }

    /** The same rows with other weights. Rows of weight 0 are left out. */
    public Dataset reweigh(IntToDoubleFunction weightOfRow) {
        double[] reweighed = IntStream.range(0, weights.length)
                .mapToDouble(row -> RowTally.requireWeight(weightOfRow.applyAsDouble(row)))
                .toArray();
        return inPlace(
                reweighed, surveyed == null ? null : surveyed.moved(row -> row, row -> reweighed[row] / weights[row]));
    }

    /** The same variables and weights, after a change is made in place to the outcomes of each distinct row. */
    public Dataset rewrite(Consumer<int[]> change) {
        short[][] changed = new short[columns.length][weights.length];
        for (int row = 0; row < weights.length; row++) {
            int[] outcomes = row(row);
            change.accept(outcomes);
            for (int v = 0; v < outcomes.length; v++) {
                changed[v][row] = (short) outcomes[v];
            }
        }
        return readAlike(RowSorting.sorted(variables, changed, weights, surveyed));
    }

    /** Takes the parts into which a distinct row is divided, each as outcomes with a weight. No array is kept. */
    @FunctionalInterface
    public interface Parts {
        void add(int row, int[] outcomes, double weight);
    }

    /** The rows into which a source divides these, as when gaps are filled in. Respondents are divided with them. */
    public Dataset divide(Consumer<Parts> source) {
        return divide(variables, source);
    }

    /** The same, for parts in other variables. A row's parts need not add up to it. */
    public Dataset divide(List<Variable> targets, Consumer<Parts> source) {
        if (surveyed == null) {
            return of(targets, sink -> source.accept((row, outcomes, weight) -> sink.accept(outcomes, weight)));
        }
        RowTally tally = new RowTally(targets.size());
        IntArrayList[] newRows = new IntArrayList[weights.length];
        DoubleArrayList[] shares = new DoubleArrayList[weights.length];
        Arrays.setAll(newRows, row -> new IntArrayList(1));
        Arrays.setAll(shares, row -> new DoubleArrayList(1));
        source.accept((row, outcomes, weight) -> {
            newRows[row].add(tally.numberOf(outcomes));
            shares[row].add(weight / weights[row]);
        });
        Respondents people = surveyed.divided(
                Arrays.stream(newRows).map(IntArrayList::toArray).toArray(int[][]::new),
                Arrays.stream(shares).map(DoubleArrayList::toArray).toArray(double[][]::new));
        return RowSorting.sorted(targets, tally.columns(), people.weightsOfRows(tally.size()), people);
    }

    /** A hash of the observations that does not depend on the order of rows, columns or levels. */
    public String fingerprint() {
        return Fingerprint.of(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Dataset that
                && variables.equals(that.variables)
                && Arrays.deepEquals(columns, that.columns)
                && Arrays.equals(weights, that.weights);
    }

    @Override
    public int hashCode() {
        return 31 * variables.hashCode() + Arrays.hashCode(weights);
    }

    @Override
    public String toString() {
        return "Dataset of " + size + " rows on " + Variable.names(variables);
    }

    private Dataset inPlace(double[] reweighed, @Nullable Respondents people) {
        int[] order = IntStream.range(0, weights.length).toArray();
        return readAlike(RowSorting.gather(variables, columns, reweighed, people, order));
    }

    private Dataset readAlike(Dataset rows) {
        return new Dataset(rows, reading, null, refusals);
    }

    private short[] recode(int source, Variable target) {
        Variable variable = variables.get(source);
        if (variable.equals(target)) {
            return columns[source];
        }
        // Looked up on first use, since a level that no row holds need not exist in the target.
        int[] known = new int[variable.arity()];
        Arrays.fill(known, NOT_RECORDED);
        short[] column = columns[source].clone();
        for (int row = 0; row < column.length; row++) {
            int outcome = column[row];
            if (outcome != NOT_RECORDED) {
                if (known[outcome] == NOT_RECORDED) {
                    known[outcome] = target.outcome(variable.label(outcome));
                }
                column[row] = (short) known[outcome];
            }
        }
        return column;
    }
}
