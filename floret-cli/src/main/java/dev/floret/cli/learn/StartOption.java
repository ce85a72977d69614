package dev.floret.cli.learn;

import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Usage;
import dev.floret.data.FloretException;
import dev.floret.io.ModelSource;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.Start;
import dev.floret.model.Coding;
import dev.floret.model.Network;
import dev.floret.model.WrittenTree;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The staging that a search begins with. */
@Usage.Heading("The search")
final class StartOption {
    @Option(
            names = "--start",
            paramLabel = "START",
            description = "full (the default), indep, a model or network file, or a network as in \"[A][B|A][C|A:B]\".")
    @Nullable
    String start;

    private @Nullable ModelSource source;

    Learner applyTo(Learner learner, Terminal terminal) {
        Optional<ModelSource> file = file(terminal);
        if (file.isPresent()) {
            file.get().unconvertible().ifPresent(tree -> {
                throw cannotSearch(tree);
            });
            return learner.withStart(Start.from(file.get().toRefit().model()));
        }
        if (start == null || start.equalsIgnoreCase("full")) {
            return learner.withStart(Start.full());
        }
        return learner.withStart(start.equalsIgnoreCase("indep") ? Start.independent() : Start.from(network(start)));
    }

    /** A reader that prepares the table as that of a starting model was. */
    TableReader applyTo(TableReader reader, Terminal terminal) {
        return file(terminal)
                .map(source -> source.toRefit().model())
                .map(model -> reader.withCleaningOf(Coding.of(model)).withBinsOf(model.variables()))
                .orElseGet(() -> start != null && start.strip().startsWith("[")
                        ? reader.withKeptColumns(List.of(start.split("\\s*[\\[\\]|:]\\s*")))
                        : reader);
    }

    /** Takes the start away if it is a hand-written tree that a learner can only fit, and returns it. */
    Optional<WrittenTree> takeUnconvertible(Terminal terminal) {
        Optional<WrittenTree> tree = file(terminal).flatMap(ModelSource::unconvertible);
        start = tree.isPresent() ? null : start;
        return tree;
    }

    static IllegalArgumentException cannotSearch(WrittenTree tree) {
        return new IllegalArgumentException("the starting tree can only be fitted as it is, by learn with no --search"
                + " or --order, since " + tree.obstacle().orElseThrow());
    }

    /** Read once, since it may be standard input. */
    private Optional<ModelSource> file(Terminal terminal) {
        if (start == null
                || start.equalsIgnoreCase("full")
                || start.equalsIgnoreCase("indep")
                || start.strip().startsWith("[")) {
            return Optional.empty();
        }
        if (source == null) {
            source = terminal.openModel(terminal.resolve(start));
        }
        return Optional.of(source);
    }

    private static Network network(String modelString) {
        try {
            return Network.parse(modelString);
        } catch (FloretException e) {
            throw new IllegalArgumentException("--start: " + e.getMessage(), e);
        }
    }
}
