package dev.floret.io.result.prediction;

import dev.floret.evaluate.Result;
import dev.floret.evaluate.Result.Trial;
import dev.floret.infer.Forecasts;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.ResultTable;
import dev.floret.io.table.Account;
import dev.floret.remedy.Remedy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How several ways of learning did on held-out rows.
 *
 * @param design how the rows were split, in words
 * @param spelling how the front end names options in notes
 */
public record MethodScores(
        Account account,
        int splits,
        String design,
        @Nullable String target,
        Cutoff cutoff,
        List<Result> methods,
        Function<Remedy, String> spelling)
        implements dev.floret.io.result.Result {
    /** A saturated model of many variables has too many parameters to write out. */
    private static final double MOST_PLAIN = 1e12;

    @Override
    public Fields fields() {
        return Fields.of("n", account.prepared().data().size(), "splits", splits, "target", target)
                .with("account", account.json(spelling))
                .with("methods", methods.stream().map(this::fields));
    }

    /** How well each method predicted the target, by name. All are judged on the same level. */
    public Map<String, Classification> classifications() {
        Map<String, List<Forecasts>> forecasts = new LinkedHashMap<>();
        methods.forEach(method -> forecasts.put(method.method(), method.forecasts()));
        return Classification.onOneLevel(forecasts, cutoff);
    }

    private Fields fields(Result method) {
        Fields fields = Fields.of("method", method.method());
        if (method.failure().isPresent()) {
            return fields.with("failure", method.failure().get().spell(spelling));
        }
        fields.with("df", method.mean(Trial::df), "logLik", method.mean(Trial::logLik))
                .with("aic", method.mean(Trial::aic), "bic", method.mean(Trial::bic))
                .with("meanLogLik", method.heldOutLogLik());
        Optional.ofNullable(classifications().get(method.method()))
                .map(Classification::fields)
                .ifPresent(fields::putAll);
        return fields.with("seconds", method.mean(Trial::seconds))
                .with("splits", method.trials().stream().map(this::fields));
    }

    private Fields fields(Trial trial) {
        return Fields.of("df", trial.df(), "logLik", trial.logLik(), "aic", trial.aic(), "bic", trial.bic())
                .withAll(new ModelScore(trial.heldOut()).figures())
                .with("seconds", trial.seconds());
    }

    @Override
    public void describe(Document document) {
        document.line(design + ". df to BIC are of the training rows; held-out is the log-likelihood of one test row.");
        ResultTable<Result> table = ResultTable.of("methods", methods).text("method", Result::method);
        figure(table, "df", method -> method.mean(Trial::df), 1);
        figure(table, "logLik", method -> method.mean(Trial::logLik), 2);
        figure(table, "AIC", method -> method.mean(Trial::aic), 2);
        figure(table, "BIC", method -> method.mean(Trial::bic), 2);
        figure(table, "held-out", Result::heldOutLogLik, 4).named("meanLogLik");
        figure(
                        table,
                        target == null ? "" : "accuracy",
                        method -> method.accuracy().orElse(Double.NaN),
                        4)
                .named("accuracy");
        figure(table, "seconds", method -> method.mean(Trial::seconds), 3);
        document.table(table.text(
                        "",
                        method -> method.failure()
                                .map(cause -> "failed: " + cause.spell(spelling))
                                .orElse(""))
                .named("failure"));
        Classification.compare(classifications(), document);
    }

    private static ResultTable<Result> figure(
            ResultTable<Result> table, String header, ToDoubleFunction<Result> figure, int decimals) {
        return table.number(header, figure).right().shownAs(method -> {
            double value = figure.applyAsDouble(method);
            if (Double.isNaN(value)) {
                return "";
            }
            return Double.isFinite(value) && value > MOST_PLAIN
                    ? String.format(Locale.ROOT, "%.2e", value)
                    : Decimals.fixed(value, decimals);
        });
    }
}
