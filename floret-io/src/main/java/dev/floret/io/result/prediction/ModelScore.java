package dev.floret.io.result.prediction;

import dev.floret.infer.Scorecard;
import dev.floret.io.Decimals;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import java.util.List;
import java.util.Optional;

/** How well a model does on a table. */
public record ModelScore(Scorecard card, Cutoff cutoff) implements Result {
    private static final int DECIMALS = 6;

    public ModelScore(Scorecard card) {
        this(card, Cutoff.LIKELIEST);
    }

    /** How well the target was predicted, if there is one. */
    public Optional<Classification> classification() {
        return card.forecasts().map(forecasts -> new Classification(List.of(forecasts), cutoff));
    }

    @Override
    public Fields fields() {
        Fields fields = figures();
        classification().map(Classification::fields).ifPresent(fields::putAll);
        return fields;
    }

    /** The fields that are single numbers. */
    Fields figures() {
        Fields fields = Fields.of("n", card.n(), "meanLogLik", card.meanLogLik());
        classification().map(Classification::measures).ifPresent(fields::putAll);
        return fields.with("impossible", card.impossible())
                .with("meanLogLikOfPossible", Fields.orAbsent(card.meanLogLikOfPossible()))
                .with("unknown", card.unknown(), "sampled", card.sampled(), "standardError", card.standardError());
    }

    @Override
    public DataFrame frame() {
        return summary();
    }

    @Override
    public void describe(Document document) {
        document.line("Mean log-likelihood " + Decimals.fixed(card.meanLogLik(), DECIMALS) + " over "
                + Decimals.count(card.n(), "observation") + ".");
        card.accuracy().ifPresent(accuracy -> document.line("Accuracy " + Decimals.fixed(accuracy, DECIMALS) + "."));
        if (card.impossible() > 0) {
            String others = "; the mean of the others is " + Decimals.fixed(card.meanLogLikOfPossible(), DECIMALS);
            document.line("The model holds " + Decimals.count(card.impossible(), "observation") + " impossible"
                    + (Double.isNaN(card.meanLogLikOfPossible()) ? "" : others) + ".");
        }
        if (card.unknown() > 0) {
            document.line("In " + Decimals.count(card.unknown(), "observation")
                    + ", a level that the model does not know was taken as not recorded.");
        }
        if (card.sampled() > 0) {
            document.line("The gaps in " + Decimals.count(card.sampled(), "observation")
                    + " were summed out by sampling, which gives the mean a standard error of up to "
                    + Decimals.fixed(card.standardError(), DECIMALS) + ".");
        }
        classification().ifPresent(found -> {
            document.line("");
            found.describe(document);
        });
    }

    @Override
    public List<ResultTable<?>> tables() {
        return classification().map(Classification::tables).orElse(List.of());
    }
}
