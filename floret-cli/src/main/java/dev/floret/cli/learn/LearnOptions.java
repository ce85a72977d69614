package dev.floret.cli.learn;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.terminal.Flags;
import dev.floret.cli.terminal.Terminal;
import dev.floret.io.table.Account;
import dev.floret.io.table.PanelReader;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.Progress;
import dev.floret.model.StagedTree;
import dev.floret.model.tree.StageMap;
import dev.floret.panel.PanelModel;
import dev.floret.report.PanelReport;
import dev.floret.report.Report;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;

/** All that learn is told of a table and its model, for a verb that reads and learns in steps of its own. */
public final class LearnOptions {
    @Mixin
    LearnerOptions learning = new LearnerOptions();

    @Mixin
    public DataOptions reading = new DataOptions();

    @Mixin
    PanelLearning panel = new PanelLearning();

    public boolean isPanel() {
        return panel.isGiven();
    }

    public Account read(Path data, Terminal terminal) {
        return learning.read(data, reading, learning.learner(terminal), terminal);
    }

    /** Reads a saved model's rows as they were read for it. */
    public Account readFor(StagedTree saved, Path data, Terminal terminal) {
        learning.ordering.order = saved.order();
        TableReader reader = reading.readerFor(saved, terminal).withBinsOf(saved.variables());
        Account account = learning.read(data, reader, reading, learning.learner(terminal), terminal);
        return new Account(account.table(), account.prepared(), onTreeOf(saved, account));
    }

    public PanelReader.Read readPanel(Path data, Terminal terminal) {
        // Options that a panel does not take are refused before it is read.
        panel.learner(learning, terminal);
        return panel.read(data, reading, learning.ordering, terminal);
    }

    public PanelModel learn(PanelReader.Read read, Consumer<Progress> progress, Terminal terminal) {
        return panel.learner(learning.learner(terminal).withProgress(progress)).learn(read.panel());
    }

    public Report report(StagedTree model, Account account, Path data, Terminal terminal) {
        return ReportCommand.of(model, account, data, learning.run.threads, terminal);
    }

    public static PanelReport report(PanelModel model, PanelReader.Read read, Path data) {
        return ReportCommand.titled(
                PanelReport.of(model).withData(read.panel()).withNotes(read.notes(Flags::of)), data);
    }

    /** Each search by its name, with those of the options that it takes. */
    public Map<String, Learner> searches(Account account) {
        return learning.search.each(account.learner());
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
