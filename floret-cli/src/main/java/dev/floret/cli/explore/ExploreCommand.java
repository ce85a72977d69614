package dev.floret.cli.explore;

import dev.floret.cli.learn.LearnOptions;
import dev.floret.cli.options.DataOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import dev.floret.io.FileErrors;
import dev.floret.io.ModelSource;
import dev.floret.model.StagedTree;
import dev.floret.report.PanelReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Serve a page on this machine, in which to open a table, learn a model and question it.")
public final class ExploreCommand extends Verb {
    private static final int LAST_PORT = 65_535;
    private static final String PIPED = "input";

    @Parameters(
            paramLabel = "DATA",
            arity = "0..1",
            description = {DataOptions.DATA, "Default: open one in the page."})
    @Nullable
    Path data;

    @Option(names = "--model", paramLabel = "MODEL", description = "Begin with this saved model of DATA.")
    @Nullable
    Path saved;

    @Option(names = "--port", paramLabel = "N", description = "The port, on loopback. Default: a free one.")
    int port;

    @Mixin
    LearnOptions learning = new LearnOptions();

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public void run(Terminal terminal) {
        if (port < 0 || port > LAST_PORT) {
            throw new IllegalArgumentException("--port must be from 1 to " + LAST_PORT + ", not " + port);
        }
        if (saved != null && data == null) {
            throw new IllegalArgumentException("--model needs DATA, the table that it was learnt from");
        }
        System.setProperty("java.awt.headless", "true");
        Arguments arguments = Arguments.of(spec.commandLine().getParseResult()).without("--model", "--port");
        Parser parser = new Parser(terminal.resolve(""));
        try (Workspace workspace = new Workspace(parser, data == null ? arguments : Arguments.NONE)) {
            if (data != null) {
                workspace.begin(first(table(data, workspace.uploads(), terminal), arguments, parser, terminal));
            }
            serve(workspace, terminal);
        }
    }

    private void serve(Workspace workspace, Terminal terminal) {
        try (ExploreServer server = new ExploreServer(workspace, port)) {
            terminal.note("Open this address in a browser. Ctrl-C stops Floret.");
            terminal.line(server.address());
            terminal.flush();
            Thread.currentThread().join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The pages read a table again and again, so what comes from a pipe is copied. */
    private DataFile table(Path file, Uploads uploads, Terminal terminal) {
        if (Terminal.isStandardStream(file)) {
            return uploads.keep(PIPED, terminal.in());
        }
        if (Files.isRegularFile(file) || Files.isDirectory(file) || !Files.exists(file)) {
            return new DataFile(
                    file,
                    spec.positionalParameters().get(0).originalStringValues().get(0));
        }
        try (InputStream pipe = Files.newInputStream(file)) {
            return uploads.keep(PIPED, pipe);
        } catch (IOException e) {
            throw FileErrors.of("read", file, e);
        }
    }

    private Analysis first(DataFile table, Arguments given, Parser parser, Terminal terminal) {
        if (saved == null) {
            return Analysis.learn(new Recipe(table, given, Optional.empty()), parser, terminal.progress(), terminal);
        }
        Optional<String> name =
                Optional.of(spec.findOption("--model").originalStringValues().get(0));
        ModelSource source = terminal.openModel(saved);
        if (source.panel().isPresent()) {
            return PanelAnalysis.of(
                    source.panel().get(),
                    PanelReport.of(source.panel().get()).withTitle(table.title()),
                    new Recipe(table, given, name));
        }
        if (learning.isPanel()) {
            throw new IllegalArgumentException(
                    "--id, --time and --waves are for a panel, but the model is an ordinary one");
        }
        StagedTree model = terminal.model(source);
        Arguments arguments =
                model.fit().map(fit -> TreeAnalysis.inheriting(given, fit)).orElse(given);
        LearnOptions options = parser.filled(new LearnOptions(), arguments);
        return TreeAnalysis.of(
                model,
                options.readFor(model, table.path(), terminal),
                new Recipe(table, arguments, name),
                options,
                terminal);
    }
}
