package dev.floret.io.result.panel;

import dev.floret.data.Dataset;
import dev.floret.infer.Forecasts;
import dev.floret.infer.Scorecard;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.prediction.Classification;
import dev.floret.io.result.prediction.Cutoff;
import dev.floret.panel.Panel;
import dev.floret.panel.PanelLearner;
import dev.floret.panel.PanelModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How well some ways of learning predict the histories of people who were held out. */
public record PanelScores(List<Row> rows, int splits, Cutoff cutoff) implements Result {
    /** A method, and its scores in each split. */
    public record Row(String method, List<Scorecard> cards) {
        double mean() {
            return cards.stream()
                            .mapToDouble(card -> card.n() * card.meanLogLik())
                            .sum()
                    / cards.stream().mapToDouble(Scorecard::n).sum();
        }
    }

    /** People to learn from, and those to test a model on, who may have to be read in its terms. */
    public record Trial(Panel train, Function<PanelModel, Dataset> test) {}

    /** Learns and scores each method in each trial, with forecasts of any target. */
    public static PanelScores of(
            Map<String, PanelLearner> methods, List<Trial> trials, @Nullable String target, Cutoff cutoff) {
        List<Row> rows = new ArrayList<>();
        methods.forEach((name, learner) -> rows.add(new Row(
                name,
                trials.stream()
                        .map(trial -> {
                            PanelModel model = learner.learn(trial.train);
                            Dataset test = trial.test.apply(model);
                            return target == null ? model.score(test) : model.score(test, target);
                        })
                        .toList())));
        return new PanelScores(rows, trials.size(), cutoff);
    }

    /** How well each method predicted the target, by name. */
    public Map<String, Classification> classifications() {
        Map<String, List<Forecasts>> forecasts = new LinkedHashMap<>();
        rows.forEach(row -> forecasts.put(
                row.method,
                row.cards.stream().flatMap(card -> card.forecasts().stream()).toList()));
        return Classification.onOneLevel(forecasts, cutoff);
    }

    @Override
    public Fields fields() {
        Map<String, Classification> classifications = classifications();
        return Fields.of("splits", splits)
                .with(
                        "methods",
                        rows.stream()
                                .map(row -> Fields.of("method", row.method, "meanLogLik", row.mean())
                                        .with("bySplit", row.cards.stream().map(Scorecard::meanLogLik))
                                        .withAll(Optional.ofNullable(classifications.get(row.method))
                                                .map(Classification::fields)
                                                .orElseGet(Fields::of))));
    }

    @Override
    public void describe(Document document) {
        document.line("The log-likelihood of a held-out person, over " + Decimals.count(splits, "split")
                + ". Higher is better.");
        document.table(
                ResultTable.of("methods", rows).text("method", Row::method).fixed("logLik", Row::mean, 4));
        Classification.compare(classifications(), document);
    }
}
