package dev.floret.io.result.panel;

import dev.floret.infer.Answer;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.query.BootstrapAnswers;
import dev.floret.io.result.query.BootstrapReport;
import dev.floret.panel.Panel;
import dev.floret.panel.PanelLearner;
import dev.floret.panel.PanelQuery;
import dev.floret.remedy.Note;
import dev.floret.resample.Replicates;
import dev.floret.resample.Resampled;
import java.util.List;

/** Probabilities with intervals from learning again on resampled people, which allow for the search. */
public record PanelBootstrap(BootstrapAnswers answers, int replicates, double level) implements Result {
    /** Asks every model each question, over so many waves. */
    public static PanelBootstrap of(
            PanelLearner learner, Panel panel, int waves, BootstrapReport.Questions questions, Replicates replicates) {
        List<Resampled> risks = learner.bootstrap(
                panel,
                replicates,
                model -> questions.events().stream()
                        .flatMap(event -> questions.scenarios().stream()
                                .map(scenario ->
                                        PanelQuery.of(model, waves).in(scenario).answer(event)))
                        .mapToDouble(Answer::probability)
                        .toArray());
        return new PanelBootstrap(BootstrapAnswers.of(questions, risks), replicates.count(), questions.level());
    }

    @Override
    public Fields fields() {
        return Fields.of("replicates", replicates, "level", level, "queries", answers.fields());
    }

    @Override
    public void describe(Document document) {
        document.line("The search was repeated on " + Decimals.count(replicates, "resample") + " of people.");
        answers.describe(document);
    }

    @Override
    public List<ResultTable<?>> tables() {
        return List.of(answers.table());
    }

    @Override
    public List<Note> notes() {
        return answers.notes();
    }
}
