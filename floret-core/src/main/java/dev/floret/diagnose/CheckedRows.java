package dev.floret.diagnose;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.gaps.em.Expectation;
import dev.floret.gaps.em.Imputation;
import dev.floret.infer.Predictor;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.tree.Branching;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import dev.floret.panel.CompletedPanel;
import dev.floret.support.Workers;
import dev.floret.survey.Respondents;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table made ready to be set against a model. Its gaps are filled from the model: if that is true, and values are
 * missing at random, the result is a sample of it, which the rows that happen to be complete are not.
 */
final class CheckedRows {
    /** While gaps are filled, every edge has at least this probability, so that a surprising row is still a row. */
    private static final double LEAST_PROBABILITY = 1e-12;

    private static final int COMPLETIONS = 2;
    private static final double ROUNDING = 1e-9;

    final Dataset data;
    final double[] weights;
    final double designDf;
    final double designUnits;
    /** Whether the model's probabilities have a sampling error that these rows do not share. */
    final boolean areFresh;

    private final List<Grouping> levels;

    /** Some rows, and what became of the table that they are from. */
    record Accounted(CheckedRows rows, Diagnosis.Rows account) {}

    /**
     * @param data without gaps
     * @param people those who gave the rows, before any were divided
     */
    CheckedRows(Dataset data, Respondents people, boolean areFresh, Workers workers) {
        this.data = data;
        this.areFresh = areFresh;
        weights = IntStream.range(0, data.distinctRows())
                .mapToDouble(data::weight)
                .toArray();
        designUnits = people.units(group -> true);
        designDf = people.degreesOfFreedom(group -> true);
        levels = workers.map(data.variables().size(), v -> Grouping.byLevel(data, v));
    }

    static Accounted of(StagedTree model, Dataset table, long seed, Workers workers) {
        Dataset read = inTermsOf(model, table);
        Dataset onTree = read.reweigh(row -> isOnTree(model.eventTree(), read.row(row)) ? read.weight(row) : 0);
        requireSome(onTree);
        Diagnosis.Rows account = account(
                read, onTree, onTree, model.fit().filter(fit -> fit.isOf(read)).isPresent());
        Dataset data = onTree.isComplete() ? onTree : completed(model, onTree, seed, workers);
        boolean fresh = model.fit().isPresent() && !account.own();
        return new Accounted(new CheckedRows(data, onTree.respondents(), fresh, workers), account);
    }

    static Accounted of(CompletedPanel histories, Workers workers) {
        Dataset data = requireSome(histories.completed());
        Dataset recorded = histories.recorded();
        Diagnosis.Rows account = account(recorded, data, histories.carriedForward(), histories.areTheModelsOwn());
        return new Accounted(new CheckedRows(data, recorded.respondents(), !account.own(), workers), account);
    }

    /** In people, whatever their weights. */
    private static Diagnosis.Rows account(Dataset all, Dataset onTree, Dataset unfilled, boolean own) {
        double people = all.unweighted().size();
        double left = people - onTree.unweighted().size();
        double offTree = left > ROUNDING * people ? left : 0;
        Dataset counted = unfilled.unweighted();
        double withGaps = IntStream.range(0, counted.distinctRows())
                .filter(row -> counted.hasGap(row))
                .mapToDouble(counted::weight)
                .sum();
        return new Diagnosis.Rows(people - offTree, own, withGaps, offTree);
    }

    Grouping levels(int variable) {
        return levels.get(variable);
    }

    private static Dataset requireSome(Dataset rows) {
        if (rows.distinctRows() == 0) {
            throw new FloretException("there are no observations on the model's tree to check it against");
        }
        return rows;
    }

    private static Dataset completed(StagedTree model, Dataset rows, long seed, Workers workers) {
        StagedTree lenient = model.withStrata(
                model.strata().stream().map(CheckedRows::withoutZeros).toList());
        boolean dense = model.strata().stream().anyMatch(Stratum::hasPoints);
        return dense && Imputation.pays(rows)
                ? new Imputation(lenient, rows, COMPLETIONS, seed, workers).completed()
                : new Expectation(lenient, rows, seed, workers).completed(lenient, true);
    }

    private static Dataset inTermsOf(StagedTree model, Dataset table) {
        Dataset columns = table.select(model.order());
        int[][] known = new int[model.variables().size()][];
        Arrays.setAll(
                known,
                v -> columns.variables().get(v).labels().stream()
                        .mapToInt(label -> Predictor.outcome(model.variables().get(v), label))
                        .toArray());
        boolean allKnown = Arrays.stream(known).flatMapToInt(Arrays::stream).allMatch(outcome -> outcome >= 0);
        return model.eventTree()
                .conform(
                        allKnown
                                ? columns
                                : columns.rewrite(row -> Arrays.setAll(
                                        row, v -> row[v] < 0 || known[v][row[v]] < 0 ? Dataset.NOT_RECORDED : row[v])));
    }

    /** Whether each recorded step is an edge, as far as the recorded values tell. */
    private static boolean isOnTree(EventTree tree, int[] row) {
        for (int v = 0; v < row.length; v++) {
            Branching branching = tree.branching(v);
            if (row[v] >= 0
                    && !branching.allowsAll(tree.variable(v).arity())
                    && Arrays.stream(branching.rule().parents()).allMatch(parent -> row[parent] >= 0)
                    && !branching.isPossible(branching.floretOf(row), row[v])) {
                return false;
            }
        }
        return true;
    }

    private static Stratum withoutZeros(Stratum stratum) {
        StageMap map = stratum.map();
        Branching branching = map.tree().branching(map.index());
        return Stratum.of(
                map,
                stratum::count,
                (stage, outcome) -> branching.isPossible(map.floret(stage), outcome)
                        ? (stratum.probability(stage, outcome) + LEAST_PROBABILITY)
                                / (1 + LEAST_PROBABILITY * map.edges(stage))
                        : 0);
    }
}
