package dev.floret.report.section;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.diagnose.Checker;
import dev.floret.diagnose.DriverRanking;
import dev.floret.draw.CalibrationPlot;
import dev.floret.draw.Picture;
import dev.floret.infer.Predictor;
import dev.floret.infer.Scorer;
import dev.floret.io.result.diagnose.CheckReport;
import dev.floret.io.result.diagnose.DriversReport;
import dev.floret.io.result.prediction.Classification;
import dev.floret.io.result.prediction.Cutoff;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import java.util.List;
import java.util.Optional;

/** What the page says of where a model is wrong, of what drives its outcome, and of how well it predicts that. */
final class Checks {
    /** In a model of more variables, summing out each row's gaps would hold the page up. */
    private static final int MOST_WITH_GAPS = 12;

    /** So would a probability for each row and each of more levels than this. */
    private static final int MOST_LEVELS = 100;

    private Checks() {}

    /** The drivers of a variable and, if there are rows, how well it is predicted; each part as HTML. */
    record Outcome(String variable, String drivers, List<Prediction> prediction) {}

    record Prediction(String measures, String svg, long widest, boolean completeRowsOnly) {}

    /** The headline of the check, if the report has the rows. */
    static List<String> headline(Subject subject) {
        try {
            return subject.baselines()
                    .map(own -> new CheckReport(
                                    Checker.of(subject.model()).quickly().check(own.data()))
                            .headline())
                    .orElse(List.of());
        } catch (FloretException e) {
            return List.of("Not checked: " + e.getMessage() + ".");
        }
    }

    /** About the variable in focus, or else the model's target or last variable. None if there are no probabilities. */
    static List<Outcome> outcome(Subject subject, Optional<String> focus) {
        StagedTree model = subject.model();
        if (!model.stratum(0).hasProbabilities()) {
            return List.of();
        }
        String variable = focus.orElseGet(() -> Predictor.of(model).target().name());
        return List.of(new Outcome(
                variable,
                drivers(model, variable),
                subject.baselines().flatMap(own -> prediction(model, variable, own.data())).stream()
                        .toList()));
    }

    /** Empty if the model is too large. */
    private static String drivers(StagedTree model, String variable) {
        try {
            return new DriversReport(DriverRanking.of(model).quickly().rank(variable)).html();
        } catch (TooLargeException e) {
            return "";
        }
    }

    private static Optional<Prediction> prediction(StagedTree model, String variable, Dataset data) {
        if (model.variables().get(model.eventTree().indexOf(variable)).arity() > MOST_LEVELS) {
            return Optional.empty();
        }
        boolean drops = model.variables().size() > MOST_WITH_GAPS && !data.isComplete();
        Dataset rows = drops ? data.reweigh(row -> data.hasGap(row) ? 0 : data.weight(row)) : data;
        return Scorer.of(model).withTarget(variable).forecasts(rows).map(forecasts -> {
            Classification found = new Classification(List.of(forecasts), Cutoff.LIKELIEST);
            Picture plot = CalibrationPlot.of(found);
            return new Prediction(found.html(), plot.svg(), Math.round(plot.width()), drops);
        });
    }
}
