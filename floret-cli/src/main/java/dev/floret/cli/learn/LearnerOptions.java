package dev.floret.cli.learn;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.options.RunOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Usage;
import dev.floret.data.Variable;
import dev.floret.io.table.Account;
import dev.floret.io.table.Table;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.Unobserved;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How to learn a model, spelt the same in every verb that learns. */
@Usage.Heading("Fitting")
final class LearnerOptions {
    @Mixin
    OrderOptions ordering = new OrderOptions();

    @Mixin
    SearchOptions search = new SearchOptions();

    @Mixin
    StartOption start = new StartOption();

    @Mixin
    StageOptions stages = new StageOptions();

    @Option(
            names = "--lambda",
            paramLabel = "L",
            description = "Add L to every count. Default: 0, but auto smooths in its own way.")
    @Nullable
    Double lambda;

    @Option(
            names = "--unobserved",
            paramLabel = "HOW",
            description = "pool (the default) the situations without data in one stage, or keep them as ordinary ones.")
    Unobserved unobserved = Unobserved.POOL;

    @Option(names = "--target", paramLabel = "VARIABLE", description = "Learn for predicting this variable.")
    @Nullable
    String target;

    @Mixin
    RunOptions run = new RunOptions();

    /** Reads a table for one of these options' learners, and tells that learner what is known of the tree. */
    Account read(Path file, DataOptions reading, Learner learner, Terminal terminal) {
        return read(file, reading.reader(terminal), reading, learner, terminal);
    }

    /** As above, with a reader that was made from the options. */
    Account read(Path file, TableReader reader, DataOptions reading, Learner learner, Terminal terminal) {
        List<String> named =
                Stream.concat(Stream.ofNullable(target), ordering.placed()).toList();
        Table table = DataOptions.read(
                start.applyTo(reader, terminal).withColumns(ordering.order).withKeptColumns(named), file, terminal);
        List<Variable> variables = table.whole().variables();
        return account(
                table, stages.applyTo(learner.withGaps(reading.gaps), reading.shape(variables), variables), terminal);
    }

    /** Settles a table's gaps, and says what became of them. */
    static Account account(Table table, Learner learner, Terminal terminal) {
        Account account = Account.of(table, learner);
        account.notes(terminal::spell).forEach(terminal::note);
        return account;
    }

    Learner learner(Terminal terminal) {
        Learner learner = Learner.defaults()
                .withUnobserved(unobserved)
                .withSeed(run.seed)
                .withThreads(run.threads)
                .withProgress(terminal.progress());
        learner = lambda == null ? learner : learner.withLambda(lambda);
        learner = target == null ? learner : learner.withTarget(target);
        return start.applyTo(search.applyTo(ordering.applyTo(learner)), terminal);
    }
}
