package dev.floret.cli.learn;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Variable;
import dev.floret.gaps.Gaps;
import dev.floret.io.ModelFiles;
import dev.floret.io.WrittenTreeJson;
import dev.floret.io.json.Fields;
import dev.floret.io.network.NetworkFormat;
import dev.floret.io.result.Result;
import dev.floret.io.result.model.ModelOverview;
import dev.floret.io.result.model.WrittenOverview;
import dev.floret.io.result.panel.PanelStages;
import dev.floret.io.table.Account;
import dev.floret.io.table.PanelReader;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenFit;
import dev.floret.model.WrittenTree;
import dev.floret.panel.PanelLearner;
import dev.floret.panel.PanelModel;
import dev.floret.report.PanelReport;
import dev.floret.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Learn a staged tree from a table.")
public final class LearnCommand extends ResultVerb {
    @Parameters(paramLabel = "DATA", description = DataOptions.DATA)
    Path data = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "MODEL.json",
            description = "Save the model. - writes it to standard output, in place of the summary.")
    @Nullable
    Path output;

    @Option(names = "--report", paramLabel = "OUT.html", description = "Write a report to read in a browser.")
    @Nullable
    Path report;

    @Mixin
    LearnerOptions learning = new LearnerOptions();

    @Mixin
    DataOptions reading = new DataOptions();

    @Mixin
    PanelLearning panel = new PanelLearning();

    @Override
    public Result result(Terminal terminal) {
        requireOutputs();
        if (panel.isGiven()) {
            return learnPanel(terminal);
        }
        Optional<WrittenTree> written = learning.start.takeUnconvertible(terminal);
        return written.isPresent() ? fit(written.get(), terminal) : learn(terminal);
    }

    private Result learn(Terminal terminal) {
        Learner learner = learning.learner(terminal);
        Account account = learning.read(data, reading, learner, terminal);
        StagedTree model = account.learn();
        if (output != null) {
            terminal.writeModel(model, output);
        }
        if (report != null) {
            ReportCommand.write(
                    ReportCommand.of(model, account, data, learning.run.threads, terminal), report, terminal);
        }
        return withAdvice(
                new ModelOverview(model, Fields.of("account", account.json(terminal::spell))), "prob", terminal);
    }

    private Result learnPanel(Terminal terminal) {
        if (output != null && NetworkFormat.ofName(output.toString()).isPresent()) {
            throw new IllegalArgumentException("a network cannot hold the model of a panel; save it as JSON");
        }
        PanelLearner learner = panel.learner(learning, terminal);
        PanelReader.Read read = panel.read(data, reading, learning.ordering, terminal);
        PanelModel model = learner.learn(read.panel());
        if (output != null) {
            terminal.writeFile(output, text -> ModelFiles.write(model, text));
        }
        if (report != null) {
            ReportCommand.write(
                    ReportCommand.titled(
                            PanelReport.of(model).withData(read.panel()).withNotes(read.notes(terminal::spell)), data),
                    report,
                    terminal);
        }
        return withAdvice(PanelStages.overview(model), "forecast", terminal);
    }

    private Result withAdvice(Result overview, String verb, Terminal terminal) {
        Result result = terminal.withTips(
                overview,
                "",
                output == null
                        ? "Add -o MODEL.json to save the model, for 'floret show' and 'floret " + verb + "'."
                        : "Saved as " + output + ". Read it with 'floret show', and ask it with 'floret " + verb
                                + "'.");
        return report == null ? result : terminal.withTips(result, "Open " + report + " in a browser.");
    }

    /** Fits a start whose stages only a hand-written tree can hold. */
    private Result fit(WrittenTree tree, Terminal terminal) {
        if (!learning.ordering.order.isEmpty() || learning.search.isGiven()) {
            throw StartOption.cannotSearch(tree);
        }
        if (output != null && NetworkFormat.ofName(output.toString()).isPresent()) {
            throw new IllegalArgumentException("a network cannot hold the stages of this tree; save it as JSON");
        }
        if (reading.gaps != Gaps.EM || learning.stages.isGiven()) {
            throw new IllegalArgumentException(
                    "a hand-written tree is fitted as it stands, so it takes no --gaps, --apart, --across-variables or --prior");
        }
        reading.noteUnusedShape(terminal);
        WrittenFit fit = learning.learner(terminal)
                .fit(
                        tree,
                        reading.read(data, Variable.names(tree.variables()), tree.variables(), terminal)
                                .whole());
        WrittenOverview result = new WrittenOverview(fit);
        if (output != null) {
            terminal.writeFile(output, text -> WrittenTreeJson.write(fit.tree(), text));
        }
        if (report != null) {
            ReportCommand.write(
                    ReportCommand.titled(Report.of(fit).withNotes(List.of(result.method())), data), report, terminal);
        }
        return result;
    }

    private void requireOutputs() {
        outputs().forEach(file -> Terminal.requireOutput(file, data));
        if (output != null
                && report != null
                && output.toAbsolutePath()
                        .normalize()
                        .equals(report.toAbsolutePath().normalize())) {
            throw new IllegalArgumentException("the model and the report need different names");
        }
    }

    private Stream<Path> outputs() {
        return Stream.concat(Stream.ofNullable(output), Stream.ofNullable(report));
    }
}
