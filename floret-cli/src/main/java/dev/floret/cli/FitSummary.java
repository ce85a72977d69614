package dev.floret.cli;

import static dev.floret.io.json.JsonText.object;

import dev.floret.io.Summary;
import dev.floret.learn.Scoring;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a model is, how it was found, and how well it fits. */
final class FitSummary {
    private FitSummary() {}

    static Map<String, @Nullable Object> json(StagedTree model) {
        Map<String, @Nullable Object> json =
                object("order", model.order(), "stages", model.stageCount(), "df", model.df());
        model.fit().ifPresent(fit -> {
            json.put("n", fit.sampleSize());
            json.put("logLik", fit.logLikelihood());
            json.put("aic", model.aic());
            json.put("bic", model.bic());
            json.put("logMarginal", Scoring.logMarginal(model));
            json.put("search", fit.provenance().search());
            json.put("score", fit.provenance().score());
            json.put("optimal", fit.provenance().optimal());
            json.put("edits", fit.provenance().edits());
            fit.em()
                    .ifPresent(em -> json.put(
                            "em", object("round", em.round(), "iterations", em.iterations(), "exact", em.exact())));
        });
        if (!model.sharedStages().isEmpty()) {
            json.put(
                    "sharedStages",
                    model.sharedStages().stream().map(FitSummary::json).toList());
        }
        return json;
    }

    private static Object json(List<Stage> parts) {
        return parts.stream()
                .map(part -> object("variable", part.variable().name(), "stage", part.name()))
                .toList();
    }

    static void print(StagedTree model, Terminal terminal) {
        Summary.of(model).forEach(terminal::line);
    }
}
