package dev.floret.cli.ask;

import dev.floret.cli.terminal.PictureFile;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.effect.EffectEstimate;
import dev.floret.effect.EffectEstimator;
import dev.floret.infer.Conditions;
import dev.floret.infer.Effects;
import dev.floret.infer.Interval;
import dev.floret.io.result.Result;
import dev.floret.io.result.effect.AdjustedEffectReport;
import dev.floret.io.result.query.EffectReport;
import dev.floret.io.result.query.PotentialOutcomesReport;
import dev.floret.model.StagedTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Estimate the effect of a treatment, adjusted for confounders, with intervals.")
public final class EffectCommand extends ResultVerb {
    @Mixin
    TableOrModel subject = new TableOrModel();

    @Parameters(
            index = "1",
            paramLabel = "OUTCOME",
            description = "An event such as Y=y, for the effects on it. Or a bare Y for its potential outcomes.")
    String outcome = "";

    @Option(names = "--treatment", paramLabel = "T", required = true, description = "The variable to set.")
    String treatment = "";

    @Option(names = "--control", paramLabel = "LEVEL", description = "The level to compare with. Default: the first.")
    @Nullable
    String control;

    @Option(
            names = "--given",
            paramLabel = "C=z",
            description = "Narrow the population by a variable before the treatment. It may repeat.")
    List<String> given = new ArrayList<>();

    @Option(names = "--level", paramLabel = "P", description = "The intervals' level. Default: 0.95.")
    double level = Interval.USUAL_LEVEL;

    @Option(
            names = "--adjust",
            paramLabel = "COLUMN",
            split = ",",
            description = "The confounders, or 'none'. Default: everything before the treatment.")
    List<String> adjust = new ArrayList<>();

    @Option(names = "--on-treated", description = "The effect on those who had any level but the control.")
    boolean onTreated;

    @Option(names = "--plot", paramLabel = "FILE", description = "Draw a forest plot: .svg, .png, .pdf, .tex or .tikz.")
    @Nullable
    Path plot;

    @Option(names = "--table", paramLabel = "FILE.csv", description = "Write a tidy table, with a row for each figure.")
    @Nullable
    Path table;

    @Override
    public Result result(Terminal terminal) {
        Interval.requireLevel(level);
        Stream.of(plot, table).filter(Objects::nonNull).forEach(output -> {
            Terminal.requireOutput(output, subject.file);
            Terminal.requireOutput(output, Objects.requireNonNullElse(subject.data, subject.file));
        });
        Optional.ofNullable(plot).ifPresent(PictureFile::requireWritable);
        List<String> question = Stream.of(List.of(outcome, treatment), given, confounders())
                .flatMap(List::stream)
                .toList();
        TableOrModel.Source source = subject.open(
                question,
                true,
                reader -> reader.withNeededColumns(columns(), adjust.isEmpty() ? treatment : null),
                terminal);
        Conditions conditions = new Conditions(source.variables());
        Optional<Dataset> rows = source.rows().map(TableOrModel.Rows::data);
        boolean needsRows = !adjust.isEmpty() || onTreated || plot != null || table != null;
        Optional<StagedTree> answering = source.model().filter(model -> !needsRows && !isSearched(model));
        if (answering.isPresent()) {
            return ofModel(answering.orElseThrow(), rows, conditions);
        }
        Dataset data = rows.orElseThrow(() -> withoutRows(needsRows));
        if (adjust.isEmpty()
                && source.model()
                        .flatMap(StagedTree::fit)
                        .filter(fit -> fit.provenance().hasOrderSearch())
                        .isPresent()) {
            throw new FloretException(
                    "the model's order was chosen for its fit, so it cannot say what precedes the treatment;"
                            + " name the confounders with --adjust");
        }
        EffectEstimator estimator = EffectEstimator.of(data, treatment);
        return ofRows(source.dynamic().isPresent() ? estimator.overWaves() : estimator, conditions, terminal);
    }

    private Result ofRows(EffectEstimator plain, Conditions conditions, Terminal terminal) {
        EffectEstimator estimator = plain.given(conditions.event(given))
                .withLevel(level)
                .withSeed(subject.run.seed)
                .withThreads(subject.run.threads);
        estimator = adjust.isEmpty() ? estimator : estimator.adjustingFor(confounders());
        estimator = control == null ? estimator : estimator.withControl(control);
        estimator = onTreated ? estimator.onTreated() : estimator;
        EffectEstimate found = conditions.isBare(outcome)
                ? estimator.on(conditions.variable(outcome).name())
                : estimator.on(conditions.event(List.of(outcome)));
        Result report = new AdjustedEffectReport(found);
        if (plot != null) {
            new PictureFile(plot, terminal).forest(found);
        }
        if (table != null) {
            terminal.writeFile(table, report.tables().get(0)::writeCsv);
        }
        return report;
    }

    private Result ofModel(StagedTree model, Optional<Dataset> rows, Conditions conditions) {
        Effects effects = Effects.of(model, conditions.variable(treatment).name())
                .given(conditions.event(given))
                .withLevel(level)
                .withSeed(subject.run.seed);
        return conditions.isBare(outcome)
                ? new PotentialOutcomesReport(effects, conditions.variable(outcome), rows)
                : new EffectReport(effects, conditions.event(List.of(outcome)), Optional.ofNullable(control), rows);
    }

    private List<String> confounders() {
        return adjust.equals(List.of("none")) ? List.of() : adjust;
    }

    /** Those that are surely columns, so that a slip in one is told with all the table's names at hand. */
    private List<String> columns() {
        Stream<String> leading = Stream.concat(Stream.of(outcome), given.stream())
                .map(text -> text.replaceFirst("(?s)(!?=|[<>]).*", "").strip());
        return Stream.of(Stream.of(treatment), confounders().stream(), leading)
                .flatMap(names -> names)
                .toList();
    }

    private static boolean isSearched(StagedTree model) {
        return model.fit().filter(fit -> fit.provenance().hasSearch()).isPresent();
    }

    private static FloretException withoutRows(boolean forOptions) {
        return new FloretException((forOptions
                        ? "--adjust, --on-treated, --plot and --table need rows"
                        : "an effect needs rows, since a search drops the weak dependences that confound it")
                + "; give the model's table with --data");
    }
}
