package dev.floret.cli.ask;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.options.PanelOptions;
import dev.floret.cli.options.RunOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.io.ModelSource;
import dev.floret.io.table.Account;
import dev.floret.io.table.Table;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.Preparation;
import dev.floret.model.StagedTree;
import dev.floret.panel.Panel;
import dev.floret.panel.PanelLearner;
import dev.floret.panel.PanelModel;
import dev.floret.panel.Timeline;
import dev.floret.shape.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a question is put to: a table, a model, or a model and its rows. */
final class TableOrModel {
    @Parameters(index = "0", paramLabel = "DATA|MODEL", description = "A table, or a model file. - is standard input.")
    Path file = Path.of("");

    @Option(names = "--data", paramLabel = "DATA", description = "The model's rows, read as its own were.")
    @Nullable
    Path data;

    @Option(
            names = "--order",
            paramLabel = "COLUMN",
            split = ",",
            description = "Use these columns of a table alone, in this order. Default: all, as in the file.")
    List<String> order = new ArrayList<>();

    @Mixin
    RunOptions run = new RunOptions();

    @Mixin
    DataOptions reading = new DataOptions();

    @Mixin
    PanelOptions panel = new PanelOptions();

    /**
     * Rows with their skips marked and their other gaps as --gaps leaves them.
     *
     * @param learner the default one, for these rows or for parts of them in the same columns
     */
    record Rows(Dataset data, Learner learner) {}

    /** The waves of a panel, and its model, which may still have to be learnt. */
    record Dynamic(Timeline timeline, Supplier<PanelModel> model) {}

    /** A model, rows, or both. The rows are then in the model's variables. A panel's model is not an ordinary one. */
    record Source(Optional<StagedTree> model, Optional<Rows> rows, Optional<Dynamic> dynamic) {
        Source(Optional<StagedTree> model, Optional<Rows> rows) {
            this(model, rows, Optional.empty());
        }

        List<Variable> variables() {
            return model.map(StagedTree::variables)
                    .or(() -> dynamic.map(Dynamic::timeline)
                            .map(timeline -> timeline.columns(timeline.waves().size())))
                    .orElseGet(() -> rows.orElseThrow().data.variables());
        }
    }

    /**
     * Reads what was given, and notes what was done.
     *
     * @param question names or conditions as they were typed. A column of strata or clusters that they name is a variable.
     * @param causal whether the order must be one that can be read as causal
     */
    Source open(List<String> question, boolean causal, Terminal terminal) {
        return open(question, causal, UnaryOperator.identity(), terminal);
    }

    /** The same, for a question that needs only some of a table's columns. */
    Source open(List<String> question, boolean causal, UnaryOperator<TableReader> narrowing, Terminal terminal) {
        if (data != null && Terminal.isStandardStream(file) && Terminal.isStandardStream(data)) {
            throw new IllegalArgumentException("MODEL and DATA cannot both come from standard input");
        }
        if (data == null && !terminal.holdsModel(file)) {
            reading.expect(question);
            return panel.isGiven()
                    ? ofPanel(terminal)
                    : new Source(Optional.empty(), Optional.of(ofTable(narrowing, terminal)));
        }
        if (!order.isEmpty()) {
            throw new IllegalArgumentException("--order is for a table; a model has its own");
        }
        ModelSource source = terminal.openModel(file);
        if (source.panel().isPresent()) {
            return ofPanel(source.panel().orElseThrow(), terminal);
        }
        panel.requireNone();
        if (causal && source.written().filter(tree -> !tree.isOrdered()).isPresent()) {
            throw new FloretException(
                    "an intervention needs one causal order, but this tree's paths meet the variables in different orders");
        }
        StagedTree model = terminal.model(source);
        return new Source(Optional.of(model), Optional.ofNullable(data).map(rows -> ofModel(model, rows, terminal)));
    }

    private Rows ofTable(UnaryOperator<TableReader> narrowing, Terminal terminal) {
        Table table = DataOptions.read(narrowing.apply(reading.reader(terminal)).withColumns(order), file, terminal);
        Account account = Account.of(
                table,
                learner()
                        .withGaps(reading.gaps)
                        .withShape(reading.shape(table.whole().variables())));
        account.notesForEstimate(terminal::spell).forEach(terminal::note);
        return new Rows(account.data(), account.learner());
    }

    private Rows ofModel(StagedTree model, Path table, Terminal terminal) {
        Dataset rows = model.eventTree().conform(reading.readFor(model, table, List.of(), terminal));
        return marked(rows);
    }

    private Source ofPanel(Terminal terminal) {
        Panel people = panel.read(file, reading, order, terminal).panel();
        Dynamic dynamic =
                new Dynamic(people.timeline(), () -> PanelLearner.of(learner()).learn(people));
        return new Source(Optional.empty(), Optional.of(marked(people.carriedForward())), Optional.of(dynamic));
    }

    private Source ofPanel(PanelModel model, Terminal terminal) {
        reading.inheritDesign(model.baseline());
        Optional<Rows> rows = Optional.ofNullable(data)
                .map(table -> panel.rowsFor(model, table, reading, List.of(), terminal)
                        .dataset())
                .map(people -> marked(Panel.of(model.timeline(), people).carriedForward()));
        return new Source(Optional.empty(), rows, Optional.of(new Dynamic(model.timeline(), () -> model)));
    }

    /** Rows whose skips are marked already, so that no others are looked for. */
    private Rows marked(Dataset rows) {
        Learner learner = learner().withShape(Shape.defaults().withSkipLogic(false));
        Preparation prepared = learner.prepare(rows);
        return new Rows(prepared.data(), learner.withPreparation(prepared));
    }

    private Learner learner() {
        return Learner.defaults().withSeed(run.seed).withThreads(run.threads);
    }
}
