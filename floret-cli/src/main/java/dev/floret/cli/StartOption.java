package dev.floret.cli;

import dev.floret.data.FloretException;
import dev.floret.learn.Learner;
import dev.floret.learn.Start;
import dev.floret.model.Network;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The staging that a search begins with. */
final class StartOption {
    @Option(
            names = "--start",
            paramLabel = "START",
            description = "full (the default), indep, a model or network file, or a network as in \"[A][B|A][C|A:B]\".")
    @Nullable
    String start;

    Learner applyTo(Learner learner, Terminal terminal) {
        if (start == null || start.equalsIgnoreCase("full")) {
            return learner.withStart(Start.full());
        }
        if (start.equalsIgnoreCase("indep")) {
            return learner.withStart(Start.independent());
        }
        return learner.withStart(
                start.strip().startsWith("[")
                        ? Start.from(network(start))
                        : Start.from(terminal.readModel(terminal.resolve(start))));
    }

    private static Network network(String modelString) {
        try {
            return Network.parse(modelString);
        } catch (FloretException e) {
            throw new IllegalArgumentException("--start: " + e.getMessage(), e);
        }
    }
}
