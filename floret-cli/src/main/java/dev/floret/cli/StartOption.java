package dev.floret.cli;

import dev.floret.learn.Learner;
import dev.floret.learn.Start;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The staging that a search begins with. */
final class StartOption {
    @Option(names = "--start", paramLabel = "START", description = "full (the default), indep, or a model's file.")
    @Nullable
    String start;

    Learner applyTo(Learner learner, Terminal terminal) {
        if (start == null || start.equalsIgnoreCase("full")) {
            return learner.withStart(Start.full());
        }
        return learner.withStart(
                start.equalsIgnoreCase("indep")
                        ? Start.independent()
                        : Start.from(terminal.readModel(terminal.resolve(start))));
    }
}
