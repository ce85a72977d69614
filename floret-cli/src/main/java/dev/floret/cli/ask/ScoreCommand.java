package dev.floret.cli.ask;

import dev.floret.cli.options.ClassificationOptions;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.gaps.Gaps;
import dev.floret.infer.Scorecard;
import dev.floret.infer.Scorer;
import dev.floret.io.ModelSource;
import dev.floret.io.result.Result;
import dev.floret.io.result.prediction.Cutoff;
import dev.floret.io.result.prediction.ModelScore;
import dev.floret.io.table.ModelRows;
import dev.floret.model.StagedTree;
import dev.floret.panel.PanelModel;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Score a model on a table: mean log-likelihood, and how well it predicts.")
public final class ScoreCommand extends ResultVerb {
    @Option(names = "--target", paramLabel = "VARIABLE", description = "Also say how well this is predicted.")
    @Nullable
    String target;

    @Mixin
    ClassificationOptions classifying = new ClassificationOptions();

    @Mixin
    ModelAndData input = new ModelAndData();

    @Override
    public Result result(Terminal terminal) {
        Cutoff cutoff = classifying.cutoff(target, input.model, input.data);
        ModelSource source = input.openModel(terminal);
        Scorecard card = source.panel()
                .map(dynamic -> ofPanel(dynamic, terminal))
                .orElseGet(() -> ofTree(input.tree(source, terminal), terminal));
        if (target != null && card.accuracy().isEmpty()) {
            throw new FloretException("no row records " + Names.quote(target) + ", so there is no accuracy to give");
        }
        ModelScore score = new ModelScore(card, cutoff);
        score.classification()
                .ifPresent(found -> classifying.plot(terminal).ifPresent(file -> file.calibration(found)));
        return score;
    }

    private Scorecard ofPanel(PanelModel model, Terminal terminal) {
        Dataset people = input.people(model, List.of(), terminal).dataset();
        return target == null ? model.score(people) : model.score(people, target);
    }

    private Scorecard ofTree(StagedTree model, Terminal terminal) {
        Scorer scorer = Scorer.of(model).withSeed(input.run.seed).withThreads(input.run.threads);
        scorer = target == null ? scorer : scorer.withTarget(target);
        Scorecard card;
        try (ModelRows rows = input.open(model, null, terminal)) {
            // The scorer settles blanks itself, and keeps the target from having a say in that.
            card = scorer.score(
                    input.reading.gaps == Gaps.DROP ? input.reading.collect(rows, model, terminal) : rows.collect());
            rows.text().notes().forEach(terminal::note);
        }
        return card;
    }
}
