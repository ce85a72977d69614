package dev.floret.draw;

import dev.floret.infer.Intervals;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The options of a {@link Plot}, which changes only fresh copies. */
final class Request {
    Plot.Kind kind = Plot.Kind.CEG;
    Style style = Style.defaults();
    Map<String, String> from = Map.of();
    Map<String, List<String>> evidence = Map.of();
    Optional<String> variable = Optional.empty();
    OptionalInt depth = OptionalInt.empty();
    OptionalInt paths = OptionalInt.empty();
    OptionalInt limit = OptionalInt.empty();
    Optional<Risk.Outcome> risk = Optional.empty();
    Optional<Subject> other = Optional.empty();
    Optional<Intervals> intervals = Optional.empty();
    boolean fold = true;

    Request copy() {
        Request copy = new Request();
        copy.kind = kind;
        copy.style = style;
        copy.from = from;
        copy.evidence = evidence;
        copy.variable = variable;
        copy.depth = depth;
        copy.paths = paths;
        copy.limit = limit;
        copy.risk = risk;
        copy.other = other;
        copy.intervals = intervals;
        copy.fold = fold;
        return copy;
    }

    /** Refuses an option that the kind of picture would ignore. */
    void validate() {
        boolean tree = kind == Plot.Kind.CEG || kind == Plot.Kind.TREE;
        String picture = "the kind " + kind.name().toLowerCase(Locale.ROOT);
        refuse(!tree && !from.isEmpty(), picture, "a path to start from");
        refuse(!tree && !evidence.isEmpty(), picture, "evidence");
        refuse(
                !evidence.isEmpty() && (other.isPresent() || variable.isPresent() || !from.isEmpty()),
                "evidence",
                "a second model, one variable or a path to start from");
        refuse(!tree && depth.isPresent(), picture, "a depth");
        refuse(!tree && paths.isPresent(), picture, "a number of paths");
        refuse(!tree && !fold, picture, "unfolding");
        refuse(kind == Plot.Kind.DAG && risk.isPresent(), picture, "an order by risk");
        refuse(kind == Plot.Kind.BARS && other.isPresent(), picture, "a second model");
        refuse(tree && other.isPresent() && variable.isPresent(), "a second model", "one variable over its parents");
    }

    private static void refuse(boolean clash, String one, String other) {
        if (clash) {
            throw new IllegalArgumentException(one + " does not go with " + other);
        }
    }
}
