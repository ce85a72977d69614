package dev.floret.cli;

import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import dev.floret.report.Explorer;
import dev.floret.report.Report;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Learn a model, and serve a page on this machine to question and change it in.")
final class ExploreCommand extends Verb {
    private static final int LAST_PORT = 65_535;

    @Parameters(paramLabel = "DATA", description = DataOptions.DATA)
    Path data = Path.of("");

    @Option(names = "--model", paramLabel = "MODEL", description = "Begin with this saved model of DATA.")
    @Nullable
    Path saved;

    @Option(names = "--port", paramLabel = "N", description = "The port, on loopback. Default: a free one.")
    int port;

    @Mixin
    LearnerOptions learning = new LearnerOptions();

    @Mixin
    DataOptions reading = new DataOptions();

    @Override
    void run(Terminal terminal) {
        if (port < 0 || port > LAST_PORT) {
            throw new IllegalArgumentException("--port must be from 1 to " + LAST_PORT + ", not " + port);
        }
        try (ExploreServer server = new ExploreServer(explorer(terminal), port)) {
            terminal.note("Open this address in a browser. Ctrl-C stops Floret; download your model first.");
            terminal.line(server.address());
            terminal.flush();
            Thread.currentThread().join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Explorer explorer(Terminal terminal) {
        StagedTree given = saved == null ? null : terminal.readModel(saved);
        if (given != null) {
            learning.ordering.order = given.order();
        }
        Intake intake = learning.read(data, reading, learning.learner(terminal), terminal);
        StagedTree model = given == null ? intake.learner().learn(intake.data()) : given;
        Map<String, Learner> searches = new LinkedHashMap<>();
        SearchOptions.usual()
                .forEach((name, search) -> searches.put(name, intake.learner().withSearch(search)));
        Report report = ReportCommand.of(model, intake, data, learning.run.threads);
        return Explorer.of(report, searches);
    }
}
