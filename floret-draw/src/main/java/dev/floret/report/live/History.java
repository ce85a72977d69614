package dev.floret.report.live;

import dev.floret.io.Decimals;
import dev.floret.learn.Scoring;
import dev.floret.model.Estimator;
import dev.floret.model.StagedTree;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The models that an exploration has been through.
 *
 * @param now the place of the current one. Those after it were undone.
 */
public record History(List<Step> steps, int now) {
    private static final int MOST_STEPS = 200;

    /** A measure of the current model, and what the last step did to it: "better", "worse" or neither. */
    record Measure(String name, String value, String change, String verdict) {}

    public static History of(StagedTree model) {
        return new History(List.of(new Step("", List.of(), model)), 0);
    }

    public History then(Move move, StagedTree model) {
        List<Step> longer = new ArrayList<>(steps.subList(Math.max(0, now + 1 - MOST_STEPS), now + 1));
        longer.add(new Step(
                move.nameGiven(model),
                Stream.concat(step().moves().stream(), Stream.of(move)).toList(),
                model));
        return new History(longer, longer.size() - 1);
    }

    public History undone() {
        return canUndo() ? new History(steps, now - 1) : this;
    }

    public History redone() {
        return canRedo() ? new History(steps, now + 1) : this;
    }

    boolean canUndo() {
        return now > 0;
    }

    boolean canRedo() {
        return now + 1 < steps.size();
    }

    public Step step() {
        return steps.get(now);
    }

    public StagedTree model() {
        return step().model();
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

    /** The measure that is always in sight. */
    Measure leading() {
        return measures().get(0);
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
