package dev.floret.report.section;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.io.Decimals;
import dev.floret.model.Fit;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What the model was fitted to.
 *
 * @param observations how many; empty if it was not fitted
 */
record DataAccount(String observations, List<String> notes, List<Column> columns, String leftOut) {
    private static final int MOST_COLUMNS = 200;
    private static final int MOST_LEVELS = 12;

    record Column(String name, List<Level> levels, String leftOut) {}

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
                subject.notes().stream().map(DataAccount::sentence).toList(),
                columns,
                Words.leftOut(model.strata().size() - columns.size(), "variable"));
    }

    private static String sentence(String note) {
        return note.isEmpty()
                ? note
                : Character.toUpperCase(note.charAt(0)) + note.substring(1) + (note.endsWith(".") ? "" : ".");
    }

    private static Column column(Stratum stratum, Optional<Fit> fit, Optional<Dataset> data) {
        Variable variable = stratum.map().variable();
        int place = data.map(rows -> rows.indexOf(variable.name())).orElse(0);
        double[] totals = data.map(rows -> rows.totals(place)).orElseGet(() -> totals(stratum));
        // After EM, a stage's counts are only what its rows are worth.
        boolean counted =
                data.isPresent() || fit.filter(known -> known.em().isEmpty()).isPresent();
        List<Level> levels = new ArrayList<>();
        for (int outcome :
                Words.largest(IntStream.range(0, totals.length).boxed().toList(), any -> totals[any], MOST_LEVELS)) {
            levels.add(new Level(variable.label(outcome), counted ? Decimals.count(totals[outcome]) : ""));
        }
        String leftOut = Words.leftOut(totals.length - levels.size(), "rarer level");
        data.map(rows -> rows.notRecorded(place))
                .filter(count -> count > 0)
                .ifPresent(count -> levels.add(new Level("(not recorded)", Decimals.count(count.doubleValue()))));
        return new Column(variable.name(), levels, leftOut);
    }

    private static double[] totals(Stratum stratum) {
        return IntStream.range(0, stratum.map().variable().arity())
                .mapToDouble(outcome -> IntStream.range(0, stratum.map().size())
                        .mapToDouble(stage -> stratum.count(stage, outcome))
                        .sum())
                .toArray();
    }
}
