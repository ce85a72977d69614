package dev.floret.cli.describe;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.options.RunOptions;
import dev.floret.cli.terminal.Flags;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.compare.Comparison;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.io.Decimals;
import dev.floret.io.result.Result;
import dev.floret.io.result.compare.ComparisonReport;
import dev.floret.io.table.ModelRows;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import dev.floret.resample.Replicates;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Compare two models: their stages, scores and distributions, and a test if they are nested.",
        footer = "%nThe calibrated p-value repeats the search that the larger model records.")
public final class CompareCommand extends ResultVerb {
    @Parameters(arity = "2", paramLabel = "MODEL", description = MODEL)
    List<Path> files = List.of();

    @Option(
            names = "--data",
            paramLabel = "DATA",
            description = "Score both models on this table, refitting one that was fitted to other rows or to none.")
    public @Nullable Path data;

    @Option(names = "--lambda", paramLabel = "L", description = "Add L to every count of a model that --data refits.")
    @Nullable
    Double lambda;

    @Option(names = "--no-scores", description = "Leave out the scores and the test, as for models of different data.")
    boolean noScores;

    @Option(
            names = "--replicates",
            paramLabel = "N",
            description = "The tables drawn for the calibrated p-value; 0 leaves it out. Default: 999.")
    int replicates = 999;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "List at most N overlaps of stages for a variable. Default: 12, but all in JSON.")
    @Nullable
    Integer limit;

    @Mixin
    RunOptions run = new RunOptions();

    @Mixin
    DataOptions reading = new DataOptions();

    @Override
    public Result result(Terminal terminal) {
        requireSensible();
        Optional<Replicates> draws =
                Optional.of(replicates).filter(count -> count != 0).map(count -> run.replicates(count, terminal));
        reading.noteUnusedShape(terminal);
        List<StagedTree> models = files.stream()
                .map(terminal::openModel)
                .map(source -> terminal.model(data == null ? source : source.toRefit()))
                .toList();
        Comparison given = Comparison.of(models.get(0), models.get(1));
        // Only a fitted model knows how its table's blanks were read.
        StagedTree reader = given.first().fit().isPresent() ? given.first() : given.second();
        Optional<Dataset> rows = Optional.ofNullable(data).map(file -> read(file, reader, terminal));
        Comparison comparison =
                rows.map(table -> fitted(given, table, terminal)).orElse(given);
        List<String> names =
                files.stream().map(file -> String.valueOf(file.getFileName())).toList();
        OptionalInt most = limit == null ? OptionalInt.empty() : OptionalInt.of(limit);
        return new ComparisonReport(
                comparison, new ComparisonReport.Request(names, most, !noScores, draws, rows, Flags::spell));
    }

    private void requireSensible() {
        if (Stream.concat(files.stream(), Stream.ofNullable(data))
                        .filter(Terminal::isStandardStream)
                        .count()
                > 1) {
            throw new IllegalArgumentException("only one input can come from standard input");
        }
        if (limit != null && limit < 1) {
            throw new IllegalArgumentException("--limit must be 1 or more");
        }
        if (lambda != null && data == null) {
            throw new IllegalArgumentException("--lambda needs --data");
        }
    }

    private Dataset read(Path file, StagedTree model, Terminal terminal) {
        reading.noteUnusedBins(terminal);
        try (ModelRows rows = reading.open(model, file, terminal)) {
            if (!rows.absent().isEmpty()) {
                throw new FloretException("the data has no column for " + Names.list(rows.absent()));
            }
            return model.eventTree().conform(reading.collect(rows, model, terminal));
        }
    }

    private Comparison fitted(Comparison given, Dataset rows, Terminal terminal) {
        noteRefit("first", given.first(), rows, terminal);
        noteRefit("second", given.second(), rows, terminal);
        Learner learner = Learner.defaults().withThreads(run.threads);
        return given.fittedTo(rows, lambda == null ? learner : learner.withLambda(lambda));
    }

    private static void noteRefit(String which, StagedTree model, Dataset rows, Terminal terminal) {
        if (model.fit().filter(fit -> fit.isOf(rows)).isEmpty()) {
            terminal.note("The " + which + " model keeps its stages, and is fitted to these "
                    + Decimals.count(rows.size(), "observation") + ".");
        }
    }
}
