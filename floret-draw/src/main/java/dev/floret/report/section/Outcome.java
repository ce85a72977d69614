package dev.floret.report.section;

import dev.floret.data.Dataset;
import dev.floret.diagnose.DriverRanking;
import dev.floret.diagnose.Drivers;
import dev.floret.draw.CalibrationPlot;
import dev.floret.infer.Scorer;
import dev.floret.io.result.diagnose.DriversReport;
import dev.floret.io.result.prediction.Classification;
import dev.floret.io.result.prediction.Cutoff;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import dev.floret.panel.PanelModel;
import dev.floret.report.page.Figure;
import java.util.List;
import java.util.Optional;

/**
 * What drives a variable and, if there are rows, how well it is predicted.
 *
 * @param drivers absent if the model is too large, or has no probabilities
 */
record Outcome(String variable, Optional<Drivers> drivers, List<Prediction> prediction) {
    /** In a model of more variables, summing out each row's gaps would hold the page up. */
    private static final int MOST_WITH_GAPS = 12;
    /** So would a probability for each row and each of more levels than this. */
    private static final int MOST_LEVELS = 100;

    record Prediction(String measures, Figure calibration, boolean completeRowsOnly) {}

    static Outcome of(Subject subject, String variable) {
        if (!subject.stratum(variable).hasProbabilities()) {
            return new Outcome(variable, Optional.empty(), List.of());
        }
        return new Outcome(
                variable,
                drivers(DriverRanking.of(subject.model()), variable),
                subject.baselines().flatMap(own -> prediction(subject.model(), variable, own.data())).stream()
                        .toList());
    }

    /** Of a measure at each wave after the first. */
    static Outcome of(PanelModel model, String measure) {
        return new Outcome(measure, drivers(DriverRanking.of(model), measure), List.of());
    }

    /** The drivers as HTML. */
    String ranking() {
        return drivers.map(found -> new DriversReport(found).html()).orElse("");
    }

    private static Optional<Drivers> drivers(DriverRanking ranking, String variable) {
        try {
            return Optional.of(ranking.quickly().rank(variable));
        } catch (TooLargeException e) {
            return Optional.empty();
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
            Figure plot = Figure.of("calibration", "Calibration", CalibrationPlot.of(found, Figure.STYLE));
            return new Prediction(found.html(), plot, drops);
        });
    }
}
