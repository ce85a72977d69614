package dev.floret.report.section;

import dev.floret.compare.Independence;
import dev.floret.io.Decimals;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenFit;
import dev.floret.report.page.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A model's fit beside that of plainer ones. It has no rows if the model was not fitted. */
record FitTable(List<Row> rows, boolean lacksNetwork, String networkOrder, boolean smoothed) {
    /** A model, with how far its BIC lies above that of the model in the first row. */
    record Row(String name, String df, String logLik, String aic, String bic, String behind, boolean best) {}

    static FitTable of(Subject subject) {
        StagedTree model = subject.model();
        if (model.fit().isEmpty()) {
            return new FitTable(subject.writtenFit().map(FitTable::row).stream().toList(), false, "", false);
        }
        Map<String, StagedTree> models = new LinkedHashMap<>();
        models.put("This model", model);
        subject.baselines().ifPresent(plainer -> models.put("Bayesian network", plainer.network()));
        subject.baselines()
                .map(Baselines::independence)
                .or(() -> Independence.of(model))
                .ifPresent(independence -> models.put("Independence", independence));
        double least =
                models.values().stream().mapToDouble(StagedTree::bic).min().orElseThrow();
        return new FitTable(
                models.entrySet().stream()
                        .map(entry -> row(entry.getKey(), entry.getValue(), model, least))
                        .toList(),
                subject.baselines().isEmpty(),
                subject.baselines()
                        .map(plainer -> plainer.network().order().equals(model.order())
                                ? "this model's order"
                                : "an order of its own")
                        .orElse(""),
                subject.isSmoothed());
    }

    private static Row row(WrittenFit fit) {
        return new Row(
                "This model",
                Decimals.count(fit.tree().df()),
                Words.score(fit.logLikelihood()),
                Words.score(fit.aic()),
                Words.score(fit.bic()),
                "",
                true);
    }

    private static Row row(String name, StagedTree model, StagedTree own, double least) {
        return new Row(
                name,
                Decimals.count(model.df()),
                Words.score(model.logLikelihood()),
                Words.score(model.aic()),
                Words.score(model.bic()),
                model.equals(own) ? "" : Words.change(model.bic() - own.bic()),
                Words.score(model.bic()).equals(Words.score(least)));
    }
}
