package dev.floret.cli.learn;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.options.PanelOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.effect.EffectEstimate;
import dev.floret.effect.EffectEstimator;
import dev.floret.infer.Conditions;
import dev.floret.infer.Event;
import dev.floret.infer.Predictor;
import dev.floret.io.ModelSource;
import dev.floret.io.table.Account;
import dev.floret.io.table.Table;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import dev.floret.panel.Panel;
import dev.floret.panel.PanelModel;
import dev.floret.report.PanelReport;
import dev.floret.report.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write what a model says of its outcome, with its pictures and checks, as one HTML file.")
public final class ReportCommand extends Verb {
    @Parameters(paramLabel = "MODEL", description = MODEL)
    Path file = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.html",
            required = true,
            description = "The report. - is standard output.")
    Path output = Path.of("");

    @Option(
            names = "--data",
            paramLabel = "DATA",
            description = "The model's own table, to check it, and to compare it with a Bayesian network.")
    public @Nullable Path data;

    @Option(names = "--title", paramLabel = "TEXT", description = "Default: the name of the model's file.")
    @Nullable
    String title;

    @Option(
            names = "--outcome",
            paramLabel = "Y",
            description = "The variable to lead with, or for an effect Y=y. Default: the target, or else the last.")
    @Nullable
    String outcome;

    @Option(names = "--treatment", paramLabel = "T", description = "Add its effect on the outcome. It needs --data.")
    @Nullable
    String treatment;

    @Option(names = "--control", paramLabel = "LEVEL", description = "The level to compare with. Default: the first.")
    @Nullable
    String control;

    @Option(
            names = "--adjust",
            paramLabel = "VARIABLE",
            split = ",",
            description = "The confounders, or 'none'. Default: everything before the treatment.")
    List<String> adjust = new ArrayList<>();

    @Mixin
    DataOptions reading = new DataOptions();

    @Mixin
    PanelOptions layout = new PanelOptions();

    @Override
    public void run(Terminal terminal) {
        Terminal.requireOutput(output, file);
        Terminal.requireOneStream(file, data, "MODEL and DATA");
        if (treatment == null && (control != null || !adjust.isEmpty())) {
            throw new IllegalArgumentException("--control and --adjust need --treatment");
        }
        if (treatment != null && data == null) {
            throw new IllegalArgumentException("an effect comes from the rows, so --treatment needs --data");
        }
        Optional.ofNullable(data).ifPresent(table -> Terminal.requireOutput(output, table));
        ModelSource source = terminal.openModel(file);
        if (source.panel().isPresent()) {
            write(ofPanel(source.panel().orElseThrow(), terminal), output, terminal);
            return;
        }
        layout.requireNone();
        Report report = data == null ? titled(Report.of(source), file) : withData(source.model(), data, terminal);
        report = outcome == null ? report : report.withOutcome(outcomeVariable(source.model(), outcome));
        write(title == null ? report : report.withTitle(title), output, terminal);
    }

    private PanelReport ofPanel(PanelModel model, Terminal terminal) {
        if (outcome != null || treatment != null) {
            throw new IllegalArgumentException("the report of a panel takes no --outcome or --treatment");
        }
        PanelReport report = titled(PanelReport.of(model), file);
        if (data != null) {
            reading.inheritDesign(model.baseline());
            Dataset people =
                    layout.rowsFor(model, data, reading, List.of(), terminal).dataset();
            report = report.withData(Panel.of(model.timeline(), people));
        }
        return title == null ? report : report.withTitle(title);
    }

    private static String outcomeVariable(StagedTree model, String text) {
        Conditions conditions = new Conditions(model.variables());
        return conditions
                .variable(
                        conditions.isBare(text)
                                ? text
                                : text.replaceFirst("(?s)!?=.*", "").strip())
                .name();
    }

    private EffectEstimate effect(StagedTree model, Dataset rows, String variable) {
        if (adjust.isEmpty() && model.fit().orElseThrow().provenance().hasOrderSearch()) {
            throw new FloretException(
                    "the model's order was chosen for its fit, so it cannot say what precedes the treatment;"
                            + " name the confounders with --adjust");
        }
        EffectEstimator estimator = EffectEstimator.of(model.eventTree().conform(rows), variable);
        estimator = adjust.isEmpty()
                ? estimator
                : estimator.adjustingFor(adjust.equals(List.of("none")) ? List.of() : adjust);
        estimator = control == null ? estimator : estimator.withControl(control);
        Conditions conditions = new Conditions(model.variables());
        if (outcome != null && !conditions.isBare(outcome)) {
            return estimator.on(conditions.event(List.of(outcome)));
        }
        Variable asked = outcome == null ? Predictor.of(model).target() : conditions.variable(outcome);
        // The risks of two levels mirror each other.
        return asked.arity() == 2
                ? estimator.on(Event.of(asked.name(), List.of(asked.label(1))))
                : estimator.on(asked.name());
    }

    private Report withData(StagedTree model, Path table, Terminal terminal) {
        Table rows = reading.tableFor(model, table, model.order(), terminal);
        Learner learner = Learner.defaults()
                .withGaps(reading.gaps)
                .withShape(reading.shape(rows.whole().variables()));
        Account account = LearnerOptions.account(rows, learner, terminal);
        Report report = of(model, account, file, Runtime.getRuntime().availableProcessors(), terminal);
        return treatment == null ? report : report.withEffect(effect(model, account.data(), treatment));
    }

    /** The report of a model whose data is at hand. */
    public static Report of(StagedTree model, Account account, Path namesake, int threads, Terminal terminal) {
        return titled(Report.of(model), namesake)
                .withData(account.data(), threads)
                .withNotes(account.allNotes(terminal::spell));
    }

    /** Names a report after a file, without the folders, which are the user's own business. */
    static Report titled(Report report, Path file) {
        return Terminal.isStandardStream(file) ? report : report.withTitle(String.valueOf(file.getFileName()));
    }

    static PanelReport titled(PanelReport report, Path file) {
        return Terminal.isStandardStream(file) ? report : report.withTitle(String.valueOf(file.getFileName()));
    }

    static void write(PanelReport report, Path output, Terminal terminal) {
        String html = report.html();
        terminal.writeFile(output, text -> text.write(html));
    }

    static void write(Report report, Path output, Terminal terminal) {
        String html = report.html();
        terminal.writeFile(output, text -> text.write(html));
    }
}
