package dev.floret.io.result.query;

import dev.floret.infer.Event;
import dev.floret.infer.Scenario;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.effect.AdjustedEffectReport;
import dev.floret.io.result.model.ModelSummary;
import dev.floret.model.StagedTree;
import dev.floret.remedy.Note;
import dev.floret.resample.Bootstrap;
import dev.floret.resample.CoStaging;
import dev.floret.resample.Replicates;
import dev.floret.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A bootstrap of a whole search: intervals for some risks and their contrasts, and how stable the stages are. */
public final class BootstrapReport implements Result {

    private final Bootstrap.Result run;
    private final double level;
    private final PositivityReport positivity;
    private final Stability stability;
    private final Optional<EstimatedEffects> effects;
    private final BootstrapAnswers answers;

    /** The risks of some events in a scenario and, for a contrast, in a reference, with intervals at a level. */
    public record Questions(List<Event> events, Scenario scenario, Optional<Scenario> reference, double level) {
        public List<Scenario> scenarios() {
            return Stream.concat(Stream.of(scenario), reference.stream()).toList();
        }
    }

    /** Runs the bootstrap. The threshold is that of {@link Bootstrap.Result#consensus}. */
    public BootstrapReport(Bootstrap bootstrap, Replicates replicates, Questions questions, double threshold) {
        List<Scenario> scenarios = questions.scenarios();
        level = questions.level;
        positivity = PositivityReport.of(bootstrap.model(), scenarios, Optional.of(bootstrap.data()));
        effects = EstimatedEffects.of(bootstrap, questions, replicates.seed());
        List<Event> resampled = effects.isPresent() ? List.of() : questions.events;
        run = bootstrap.run(
                replicates,
                resampled.stream()
                        .flatMap(event -> scenarios.stream().map(scenario -> scenario.risk(event)))
                        .toList());
        stability = new Stability(run, run.consensus(threshold), questions.events.isEmpty());
        answers = effects.map(found -> BootstrapAnswers.ofEffects(found, questions))
                .orElseGet(() -> BootstrapAnswers.of(questions, run.figures()));
    }

    public List<CoStaging> coStaging() {
        return run.coStaging();
    }

    public StagedTree consensus() {
        return stability.consensus();
    }

    @Override
    public Fields fields() {
        return new ModelSummary(run.model())
                .fields()
                .with("replicates", run.replicates(), "level", level)
                .with("queries", answers.fields())
                .withAll(positivity.fields())
                .withAll(stability.fields());
    }

    @Override
    public void describe(Document document) {
        new ModelSummary(run.model()).describe(document);
        document.line("The search was repeated on " + Decimals.count(run.replicates(), "resample") + ".");
        if (!answers.isEmpty()) {
            document.line("");
            answers.describe(document);
            effects.ifPresentOrElse(
                    found -> new AdjustedEffectReport(found.byEvent().get(0)).qualify(document),
                    () -> positivity.describe(document));
        }
        stability.describe(document);
    }

    @Override
    public List<ResultTable<?>> tables() {
        return Stream.concat(Stream.of(answers.table()), stability.tables().stream())
                .toList();
    }

    @Override
    public List<Note> notes() {
        return Lists.union(positivity.notes(), answers.notes());
    }
}
