package dev.floret.cli.describe;

import dev.floret.cli.options.IntervalOptions;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.infer.Conditions;
import dev.floret.io.ModelSource;
import dev.floret.io.result.Result;
import dev.floret.io.result.model.Paths;
import dev.floret.io.result.model.StageEntry;
import dev.floret.io.result.model.StageListing;
import dev.floret.io.result.model.StageOfPath;
import dev.floret.io.result.model.StageSituations;
import dev.floret.io.result.model.StageTables;
import dev.floret.io.result.model.WrittenStages;
import dev.floret.io.result.panel.PanelStages;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.panel.Measure;
import dev.floret.panel.PanelModel;
import dev.floret.panel.Timeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Describe a model's stages in words, with intervals for their probabilities.")
public final class ShowCommand extends ResultVerb {
    private static final int STAGES_SHOWN = 40;
    private static final int PATHS_SHOWN = 10_000;

    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL)
    Path file = Path.of("");

    @Parameters(index = "1", arity = "0..1", paramLabel = "VARIABLE", description = "Show this variable alone.")
    @Nullable
    String variable;

    @Option(names = "--stage", paramLabel = "NAME", description = "List the paths in one stage of VARIABLE.")
    @Nullable
    String stageName;

    @Option(
            names = "--path",
            paramLabel = "A=x,B=y",
            description = "Show the stage that a path from the root leads to.")
    List<String> path = new ArrayList<>();

    @Option(names = "--paths", description = "List all root-to-leaf paths with their probabilities.")
    boolean paths;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "List at most N stages a variable, contexts a stage, or paths. Default: 40, 6 and 10000.")
    @Nullable
    Integer limit;

    @Mixin
    IntervalOptions uncertainty = new IntervalOptions();

    @Override
    public Result result(Terminal terminal) {
        if (Stream.of(stageName != null, !path.isEmpty(), paths)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new IllegalArgumentException("give only one of --stage, --path and --paths");
        }
        if (limit != null && limit < 1) {
            throw new IllegalArgumentException("--limit must be 1 or more");
        }
        if ((stageName != null && variable == null) || (paths && variable != null)) {
            throw new IllegalArgumentException(paths ? "--paths takes no variable" : "--stage needs a variable");
        }
        ModelSource source = terminal.openModel(file);
        if (source.panel().isPresent() && !paths && path.isEmpty() && stageName == null) {
            return stagesOf(source.panel().orElseThrow());
        }
        if (source.unconvertible().isPresent() && !paths && path.isEmpty() && stageName == null) {
            uncertainty.requireNone("a hand-written tree of this shape has no intervals");
            return new WrittenStages(source.unconvertible().orElseThrow(), variable, limitOr(STAGES_SHOWN));
        }
        StagedTree model = terminal.model(source);
        StageTables layout = new StageTables(model, uncertainty.of(model), limitOr(StageEntry.USUAL_CONTEXTS));
        if (paths) {
            uncertainty.requireNone("--paths has no intervals; 'floret bootstrap' gives one for any path");
            return new Paths(model, limitOr(PATHS_SHOWN));
        }
        if (!path.isEmpty()) {
            return StageOfPath.of(layout, new Conditions(model.variables()).path(path), variable);
        }
        List<Stratum> strata = variable == null
                ? model.strata()
                : List.of(model.stratum(model.eventTree().indexOf(variable)));
        // Part of a table of points is of no use for adding them up.
        boolean whole = variable != null && strata.get(0).hasPoints();
        return stageName == null
                ? new StageListing(layout, strata, limitOr(whole ? Integer.MAX_VALUE : STAGES_SHOWN))
                : new StageSituations(layout, strata.get(0).stage(stageName), limitOr(PATHS_SHOWN));
    }

    /** A measure has the stages of all later waves, and a covariate or a column of the first wave those of the baseline. */
    private Result stagesOf(PanelModel model) {
        Timeline timeline = model.timeline();
        if (variable == null) {
            return new PanelStages(model, PanelStages.all(model), uncertainty::of, limitOr(STAGES_SHOWN), true);
        }
        List<Variable> columns = timeline.columns(timeline.waves().size());
        int measures = timeline.measures().size();
        List<String> names = Stream.concat(
                        timeline.measures().stream().map(Measure::name), Variable.names(columns).stream())
                .toList();
        int column = Names.indexOf(variable, names, "variable") - measures;
        if (column >= 0 && timeline.waveOf(column) < 1) {
            StagedTree baseline = model.baseline();
            StageTables layout =
                    new StageTables(baseline, uncertainty.of(baseline), limitOr(StageEntry.USUAL_CONTEXTS));
            return new StageListing(layout, List.of(baseline.stratum(column)), limitOr(STAGES_SHOWN));
        }
        int measure = column < 0 ? column + measures : timeline.measureOf(column);
        return new PanelStages(model, List.of(measure), uncertainty::of, limitOr(Integer.MAX_VALUE), true);
    }

    private int limitOr(int otherwise) {
        return limit == null ? otherwise : limit;
    }
}
