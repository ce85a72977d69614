package dev.floret.draw.view;

import dev.floret.draw.Plot;
import dev.floret.draw.scene.Theme;
import dev.floret.draw.situation.OutcomeRisk;
import dev.floret.draw.situation.PlottedModel;
import dev.floret.infer.Intervals;
import dev.floret.support.Copyable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The options of a plot. */
public final class PlotOptions extends Copyable<PlotOptions> {
    public Plot.Kind kind = Plot.Kind.CEG;
    public Theme style = new Theme();
    public Map<String, String> from = Map.of();
    public Map<String, List<String>> evidence = Map.of();
    public Optional<String> variable = Optional.empty();
    public Optional<String> featured = Optional.empty();
    public OptionalInt depth = OptionalInt.empty();
    public OptionalInt paths = OptionalInt.empty();
    public OptionalInt limit = OptionalInt.empty();
    public Optional<OutcomeRisk.Outcome> risk = Optional.empty();
    public Optional<PlottedModel> other = Optional.empty();
    public Optional<Intervals> intervals = Optional.empty();
    public boolean fold = true;

    /** The variable that the user has singled out. */
    Optional<String> outcome() {
        return risk.map(OutcomeRisk.Outcome::variable).or(() -> featured);
    }

    /** Refuses an option that the kind of picture would ignore. */
    public void validate() {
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
        refuse((kind == Plot.Kind.DAG || kind == Plot.Kind.PARENTS) && risk.isPresent(), picture, "an order by risk");
        refuse(!tree && kind != Plot.Kind.DAG && other.isPresent(), picture, "a second model");
        refuse(tree && other.isPresent() && variable.isPresent(), "a second model", "one variable over its parents");
    }

    private static void refuse(boolean clash, String one, String other) {
        if (clash) {
            throw new IllegalArgumentException(one + " does not go with " + other);
        }
    }
}
