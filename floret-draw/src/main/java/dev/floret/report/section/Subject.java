package dev.floret.report.section;

import dev.floret.effect.EffectEstimate;
import dev.floret.model.Estimator;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.WrittenFit;
import dev.floret.model.WrittenTree;
import java.util.List;
import java.util.Optional;

/**
 * What a report is about.
 *
 * @param notes sentences for the account of the data
 * @param baselines present if the report has the model's rows
 * @param chosenOutcome the variable to lead with, if the user named one
 */
public record Subject(
        StagedTree model,
        Optional<WrittenTree> written,
        Optional<WrittenFit> writtenFit,
        String title,
        List<String> notes,
        Optional<Baselines> baselines,
        Optional<String> chosenOutcome,
        Optional<EffectEstimate> effect) {
    private static final String UNTITLED = "A staged tree";

    public static Subject of(StagedTree model) {
        return new Subject(
                model,
                Optional.empty(),
                Optional.empty(),
                UNTITLED,
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    public static Subject of(WrittenTree tree, Optional<WrittenFit> fit) {
        return new Subject(
                tree.toStagedTree(),
                Optional.of(tree),
                fit,
                UNTITLED,
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    public Subject withTitle(String text) {
        return new Subject(model, written, writtenFit, text, notes, baselines, chosenOutcome, effect);
    }

    public Subject withNotes(List<String> sentences) {
        return new Subject(model, written, writtenFit, title, List.copyOf(sentences), baselines, chosenOutcome, effect);
    }

    public Subject withBaselines(Baselines plainer) {
        return new Subject(model, written, writtenFit, title, notes, Optional.of(plainer), chosenOutcome, effect);
    }

    public Subject withOutcome(String variable) {
        Optional<String> name = Optional.of(stratum(variable).map().variable().name());
        return new Subject(model, written, writtenFit, title, notes, baselines, name, effect);
    }

    public Subject withEffect(EffectEstimate estimate) {
        return new Subject(model, written, writtenFit, title, notes, baselines, chosenOutcome, Optional.of(estimate));
    }

    /** The variable to lead with: the one chosen, or else the target, or else the last. */
    public String outcome() {
        return chosenOutcome
                .or(() -> model.fit().flatMap(fit -> fit.provenance().target()))
                .orElseGet(() -> model.order().get(model.order().size() - 1));
    }

    Stratum stratum(String variable) {
        return model.stratum(model.eventTree().indexOf(variable));
    }

    /** The same for another model of the same rows. */
    public Subject about(StagedTree other) {
        return new Subject(other, Optional.empty(), Optional.empty(), title, notes, baselines, chosenOutcome, effect);
    }

    /** Whether the probabilities differ from the plain shares of the counts. */
    boolean isSmoothed() {
        return model.fit()
                .filter(fit -> !fit.estimator().equals(Estimator.lambda(0)))
                .isPresent();
    }
}
