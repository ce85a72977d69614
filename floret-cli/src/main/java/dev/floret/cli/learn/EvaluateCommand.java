package dev.floret.cli.learn;

import dev.floret.cli.options.ClassificationOptions;
import dev.floret.cli.options.DataOptions;
import dev.floret.cli.options.RunOptions;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Dataset;
import dev.floret.data.Split;
import dev.floret.evaluate.Contender;
import dev.floret.evaluate.Evaluation;
import dev.floret.evaluate.Methods;
import dev.floret.io.result.Result;
import dev.floret.io.result.prediction.Cutoff;
import dev.floret.io.result.prediction.MethodScores;
import dev.floret.io.table.Account;
import dev.floret.io.table.Table;
import dev.floret.learn.Learner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Compare ways of learning on held-out rows.")
public final class EvaluateCommand extends ResultVerb {
    @Parameters(paramLabel = "DATA", description = DataOptions.DATA)
    Path file = Path.of("");

    @Option(
            names = "--methods",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = StandardMethods.class,
            description = "Default: ${COMPLETION-CANDIDATES}; on a large table, not those that start from the full"
                    + " tree. Any of learn's searches will do too.")
    List<String> names = new ArrayList<>();

    @Mixin
    SplitOptions splitting = new SplitOptions();

    @Option(names = "--target", paramLabel = "VARIABLE", description = "Also say how well this is predicted.")
    @Nullable
    String target;

    @Mixin
    ClassificationOptions classifying = new ClassificationOptions();

    @Mixin
    OrderOptions ordering = new OrderOptions();

    @Option(
            names = "--lambda",
            paramLabel = "L",
            description = "Add L to every count. Default: 1, but auto and ahc smooth in their own ways.")
    @Nullable
    Double lambda;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "Give up on a method that takes longer on one split. Default: 60.")
    double seconds = 60;

    @Mixin
    RunOptions run = new RunOptions();

    @Mixin
    DataOptions reading = new DataOptions();

    @Mixin
    PanelLearning panel = new PanelLearning();

    @Override
    public Result result(Terminal terminal) {
        splitting.requireOneWay(file);
        Cutoff cutoff = classifying.cutoff(target, file);
        if (panel.isGiven()) {
            return PanelEvaluation.of(this, cutoff, terminal);
        }
        Learner base = ordering.applyTo(Learner.defaults())
                .withSeed(run.seed)
                .withThreads(run.threads)
                .withGaps(reading.gaps);
        // Unknown methods are refused before the table is read.
        names.forEach(methods(base)::named);
        List<String> named =
                Stream.concat(Stream.ofNullable(target), ordering.placed()).toList();
        Table table = DataOptions.read(
                reading.reader(terminal).withColumns(ordering.order).withKeptColumns(named), file, terminal);
        Account account = LearnerOptions.account(
                table, base.withShape(reading.shape(table.whole().variables())), terminal);
        List<Contender> contenders = (names.isEmpty() ? usual(account.prepared().data(), terminal) : names)
                .stream().map(methods(account.learner())::named).toList();

        List<Split> splits = splitting.of(account.prepared(), file, reading.reader(terminal), run.seed);
        if (target != null) {
            // An unknown level is refused before any method runs.
            Dataset rows = splits.get(0).train();
            cutoff.positive().ifPresent(rows.variables().get(rows.indexOf(target))::outcome);
        }
        Evaluation evaluation = Evaluation.of(splits)
                .withScoring(scorer -> scorer.withSeed(run.seed).withThreads(run.threads))
                .withTimeLimit(Duration.ofNanos((long) (seconds * 1e9)))
                .withProgress(terminal.progress());
        var results = (target == null ? evaluation : evaluation.withTarget(target)).run(contenders);
        MethodScores scores = new MethodScores(
                account, splits.size(), splitting.inWords(splits.size()), target, cutoff, results, terminal::spell);
        classifying.plot(terminal).ifPresent(file -> file.calibration(scores.classifications()));
        return scores;
    }

    private static List<String> usual(Dataset table, Terminal terminal) {
        List<String> usual = Methods.suiting(table);
        if (usual.size() < Methods.STANDARD.size()) {
            terminal.note("left out the searches of the full tree, which are slow on so large a table;"
                    + " name any in --methods, such as bhc");
        }
        return usual;
    }

    private Methods methods(Learner base) {
        Methods methods = Methods.of(base);
        methods = lambda == null ? methods : methods.withLambda(lambda);
        return target == null ? methods : methods.withTarget(target);
    }

    /** The names for the help. */
    static final class StandardMethods implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Methods.STANDARD.iterator();
        }
    }
}
