package dev.floret.cli;

import static dev.floret.io.json.JsonText.object;

import dev.floret.data.Names;
import dev.floret.learn.Scoring;
import dev.floret.model.Estimator;
import dev.floret.model.Fit;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a model is, how it was found, and how well it fits. */
final class FitSummary {
    private static final int MOST_NAMED = 12;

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
            json.put("search", fit.search());
            json.put("score", fit.score());
            json.put("optimal", fit.optimal());
            json.put("edits", fit.edits());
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
        String variables = model.order().size() <= MOST_NAMED
                ? String.join(", ", model.order())
                : Numbers.count(model.order().size(), "variable");
        terminal.line("A staged tree on " + variables + ", with " + Numbers.count(model.stageCount(), "stage") + " and "
                + Numbers.count(model.df(), "parameter") + ".");
        model.fit().ifPresent(fit -> {
            terminal.line("Fitted to " + Numbers.count(fit.sampleSize(), "observation") + ". " + search(model, fit));
            if (!fit.edits().isEmpty()) {
                terminal.line("It was then edited by " + String.join("; ", fit.edits()) + ".");
            }
            String marginal = fit.estimator().kind() == Estimator.Kind.BDEU
                    ? "; log marginal likelihood " + Numbers.fixed(Scoring.logMarginal(model), 3)
                    : "";
            terminal.line("Log-likelihood " + Numbers.fixed(fit.logLikelihood(), 3) + marginal + "; AIC "
                    + Numbers.fixed(model.aic(), 2) + " and BIC " + Numbers.fixed(model.bic(), 2)
                    + " (lower is better).");
            fit.em()
                    .ifPresent(em -> terminal.line("These are " + (em.exact() ? "" : "estimates, by sampling, ")
                            + "of the recorded values, and each stage's n is what those are worth."));
        });
    }

    private static String search(StagedTree model, Fit fit) {
        String order = fit.orderSearch().equals("given")
                ? ""
                : " The order search was " + Names.quote(fit.orderSearch()) + ".";
        if (fit.search().equals("none")) {
            return "The stages are those of the start, " + Names.quote(fit.start()) + "." + order;
        }
        String found = "The search was " + Names.quote(fit.search())
                + (fit.score().equals("auto") ? "" : ", scored by " + fit.score())
                + fit.target().map(target -> ", for predicting " + target).orElse("");
        if (fit.optimal()) {
            String where = fit.orderSearch().equals("best") ? "any order searched" : "this order";
            boolean unobserved = model.strata().stream()
                    .flatMap(stratum -> stratum.stages().stream())
                    .anyMatch(Stage::isUnobserved);
            found += "; it is proved that no staging in " + where + " scores better"
                    + (unobserved ? " with the unobserved situations kept apart" : "");
        } else if (fit.search().contains("optimal") && fit.edits().isEmpty()) {
            found += "; this is the best staging found, but it is not proved best";
        }
        return found + "." + order;
    }
}
