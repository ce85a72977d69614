package dev.floret.cli.learn;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import dev.floret.io.ModelSource;
import dev.floret.io.table.Account;
import dev.floret.io.table.Table;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import dev.floret.report.PanelReport;
import dev.floret.report.Report;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write a model's pictures, stages, fit and geometry as one HTML file.")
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
            description = "The model's own table, to set its fit beside that of a Bayesian network.")
    public @Nullable Path data;

    @Option(names = "--title", paramLabel = "TEXT", description = "Default: the name of the model's file.")
    @Nullable
    String title;

    @Mixin
    DataOptions reading = new DataOptions();

    @Override
    public void run(Terminal terminal) {
        Terminal.requireOutput(output, file);
        Terminal.requireOneStream(file, data, "MODEL and DATA");
        ModelSource source = terminal.openModel(file);
        if (source.panel().isPresent()) {
            if (data != null) {
                terminal.note("the model of a panel holds its observed shares, so --data changes nothing");
            }
            PanelReport report = titled(PanelReport.of(source.panel().orElseThrow()), file);
            write(title == null ? report : report.withTitle(title), output, terminal);
            return;
        }
        Report report = data == null ? titled(Report.of(source), file) : withData(source.model(), data, terminal);
        write(title == null ? report : report.withTitle(title), output, terminal);
    }

    private Report withData(StagedTree model, Path table, Terminal terminal) {
        Terminal.requireOutput(output, table);
        Table rows = reading.tableFor(model, table, model.order(), terminal);
        Learner learner = Learner.defaults()
                .withGaps(reading.gaps)
                .withShape(reading.shape(rows.whole().variables()));
        return of(
                model,
                LearnerOptions.account(rows, learner, terminal),
                file,
                Runtime.getRuntime().availableProcessors(),
                terminal);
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
