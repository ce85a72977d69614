package dev.floret.cli.describe;

import dev.floret.cli.options.RunOptions;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.diagnose.DriverRanking;
import dev.floret.infer.Predictor;
import dev.floret.io.ModelSource;
import dev.floret.io.result.Result;
import dev.floret.io.result.diagnose.DriversReport;
import dev.floret.model.StagedTree;
import dev.floret.panel.PanelModel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Rank what drives a variable, with the direction and the contexts.")
public final class DriversCommand extends ResultVerb {
    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL)
    Path file = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "VARIABLE",
            description = "Default: the model's target, or its last variable; a panel's first variable of the waves.")
    @Nullable
    String variable;

    @Option(
            names = "--positive",
            paramLabel = "LEVEL",
            description = "The level that directions are about. Default: the last of two, or the top of a scale.")
    @Nullable
    String positive;

    @Option(names = "--all", description = "Predict it from later variables too, as a model's target always is.")
    boolean all;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "Describe at most N predictors. Default: ${DEFAULT-VALUE}.")
    int limit = DriversReport.USUAL_LIMIT;

    @Mixin
    RunOptions run = new RunOptions();

    @Override
    public Result result(Terminal terminal) {
        ModelSource source = terminal.openModel(file);
        String name;
        DriverRanking ranking;
        if (source.panel().isPresent()) {
            PanelModel dynamic = source.panel().orElseThrow();
            name = variable == null ? dynamic.timeline().measures().get(0).name() : variable;
            ranking = DriverRanking.of(dynamic);
        } else {
            StagedTree model = terminal.model(source);
            name = variable == null ? Predictor.of(model).target().name() : variable;
            ranking = DriverRanking.of(model);
        }
        ranking = ranking.withSeed(run.seed).withThreads(run.threads);
        ranking = positive == null ? ranking : ranking.withLevel(positive);
        return new DriversReport((all ? ranking.fromAllOthers() : ranking).rank(name), limit);
    }
}
