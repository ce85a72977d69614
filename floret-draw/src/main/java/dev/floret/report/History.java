package dev.floret.report;

import dev.floret.io.Decimals;
import dev.floret.learn.Scoring;
import dev.floret.model.Estimator;
import dev.floret.model.StagedTree;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The models that an exploration has been through.
 *
 * @param now the place of the current one. Those after it were undone.
 */
record History(List<Step> steps, int now) {
    private static final int MOST_STEPS = 200;

    record Step(String name, Marginals marginals) {}

    /** A measure of the current model, and what the last step did to it: "better", "worse" or neither. */
    record Measure(String name, String value, String change, String verdict) {}

    static History of(StagedTree model) {
        return new History(List.of(new Step("", new Marginals(model))), 0);
    }

    History then(String name, StagedTree model) {
        List<Step> longer = new ArrayList<>(steps.subList(Math.max(0, now + 1 - MOST_STEPS), now + 1));
        longer.add(new Step(name, new Marginals(model)));
        return new History(longer, longer.size() - 1);
    }

    History undone() {
        return canUndo() ? new History(steps, now - 1) : this;
    }

    History redone() {
        return canRedo() ? new History(steps, now + 1) : this;
    }

    boolean canUndo() {
        return now > 0;
    }

    boolean canRedo() {
        return now + 1 < steps.size();
    }

    StagedTree model() {
        return marginals().model();
    }

    Marginals marginals() {
        return steps.get(now).marginals();
    }

    String lastStep() {
        return steps.get(now).name();
    }

    String size() {
        return Decimals.count(model().stageCount(), "stage") + ", " + Decimals.count(model().df(), "parameter");
    }

    List<Measure> measures() {
        List<Measure> measures = new ArrayList<>(List.of(
                measure("BIC", StagedTree::bic, -1),
                measure("AIC", StagedTree::aic, -1),
                measure("Log-likelihood", StagedTree::logLikelihood, 1)));
        if (isBayesian(model()) && isBayesian(before())) {
            measures.add(0, measure("Log marginal", Scoring::logMarginal, 1));
        }
        return measures;
    }

    private static boolean isBayesian(StagedTree model) {
        return model.fit().orElseThrow().estimator().kind() == Estimator.Kind.BDEU;
    }

    private StagedTree before() {
        return undone().model();
    }

    private Measure measure(String name, ToDoubleFunction<StagedTree> of, int goodSign) {
        double value = of.applyAsDouble(model());
        double change = value - of.applyAsDouble(before());
        String shown = canUndo() ? Words.change(change) : "";
        boolean moved = canUndo() && !shown.equals(Words.change(0));
        return new Measure(name, Words.score(value), shown, !moved ? "" : goodSign * change > 0 ? "better" : "worse");
    }
}
