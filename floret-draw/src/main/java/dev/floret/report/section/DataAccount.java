package dev.floret.report.section;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.io.Decimals;
import dev.floret.model.Fit;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.report.page.Fold;
import dev.floret.report.page.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What the model was fitted to.
 *
 * @param observations how many; empty if it was not fitted
 */
record DataAccount(String observations, List<String> notes, List<Column> columns, String leftOut) {
    private static final int MOST_COLUMNS = 2_000;
    private static final int MOST_OPEN = 40;
    /** More than a number is cut into, so that its ranges stay in order. */
    private static final int LEVELS_SHOWN = 30;

    record Column(String name, Fold<Level> levels, String gaps, String leftOut) {}

    /** A level, with its count if that is known. */
    record Level(String name, String count) {}

    static DataAccount of(Subject subject) {
        StagedTree model = subject.model();
        Optional<Dataset> data = subject.baselines().map(Baselines::data);
        List<Column> columns = model.strata().stream()
                .limit(MOST_COLUMNS)
                .map(stratum -> column(stratum, model.fit(), data))
                .toList();
        return new DataAccount(
                model.fit()
                        .map(fit -> Decimals.count(fit.sampleSize(), "observation"))
                        .orElse(""),
                subject.notes().stream().map(Words::sentence).toList(),
                columns,
                Words.leftOut(model.strata().size() - columns.size(), "variable"));
    }

    boolean isFolded() {
        return columns.size() > MOST_OPEN;
    }

    private static Column column(Stratum stratum, Optional<Fit> fit, Optional<Dataset> data) {
        Variable variable = stratum.map().variable();
        int place = data.map(rows -> rows.indexOf(variable.name())).orElse(0);
        double[] totals = data.map(rows -> rows.totals(place)).orElseGet(() -> totals(stratum));
        // After EM, a stage's counts are only what its rows are worth.
        boolean counted =
                data.isPresent() || fit.filter(known -> known.em().isEmpty()).isPresent();
        List<Integer> listed = Words.largest(
                IntStream.range(0, totals.length).boxed().toList(), any -> totals[any], ProbabilityBars.MOST_LEVELS);
        return new Column(
                variable.name(),
                Fold.largest(LEVELS_SHOWN, listed, any -> totals[any], "level")
                        .map(outcome ->
                                new Level(variable.label(outcome), counted ? Decimals.count(totals[outcome]) : "")),
                data.map(rows -> rows.notRecorded(place))
                        .filter(count -> count > 0)
                        .map(count -> Decimals.count(count.doubleValue()))
                        .orElse(""),
                Words.leftOut(totals.length - listed.size(), "rarer level"));
    }

    private static double[] totals(Stratum stratum) {
        return IntStream.range(0, stratum.map().variable().arity())
                .mapToDouble(outcome -> IntStream.range(0, stratum.map().size())
                        .mapToDouble(stage -> stratum.count(stage, outcome))
                        .sum())
                .toArray();
    }
}
