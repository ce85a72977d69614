package dev.floret.cli.learn;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import dev.floret.io.table.Account;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import dev.floret.model.tree.StageMap;
import dev.floret.report.Explorer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Learn a model, and serve a page on this machine to question and change it in.")
public final class ExploreCommand extends Verb {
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
    public void run(Terminal terminal) {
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
        TableReader reader = given == null
                ? reading.reader(terminal)
                : reading.readerFor(given, terminal).withBinsOf(given.variables());
        Account account = learning.read(data, reader, reading, learning.learner(terminal), terminal);
        StagedTree model = given == null ? account.learn() : given;
        Learner learner = given == null ? account.learner() : onTreeOf(given, account);

        return Explorer.of(
                ReportCommand.of(model, account, data, learning.run.threads, terminal), learning.search.each(learner));
    }

    /** Unless the options declare another tree, searches keep that of a saved model, so that their scores compare. */
    private Learner onTreeOf(StagedTree model, Account account) {
        if (learning.start.start != null
                || !learning.stages.apart.isEmpty()
                || reading.shape(account.data().variables()).isDeclared()) {
            return account.learner();
        }
        // A tree that came from a starting model is in no record of options.
        return model.fit()
                        .filter(fit -> fit.provenance().start().equals("model"))
                        .isPresent()
                ? account.learner().continuing(StagedTree.declare(model.eventTree(), StageMap.Unstored.SEPARATE))
                : account.learner().withShapeOf(model);
    }
}
