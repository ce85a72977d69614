package dev.floret.learn.run;

import dev.floret.gaps.Gaps;
import dev.floret.learn.OrderSearch;
import dev.floret.learn.Preparation;
import dev.floret.learn.Progress;
import dev.floret.learn.Start;
import dev.floret.learn.Unobserved;
import dev.floret.model.StagedTree;
import dev.floret.model.tree.Priors;
import dev.floret.shape.Shape;
import dev.floret.staging.Score;
import dev.floret.support.Copyable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The user's choices, with their defaults; what a run finds out is in {@link LearningRun}. Only a fresh copy is ever
 * changed, and a model records them.
 */
public final class Options extends Copyable<Options> {
    // The columns to use. Unlike an order, they leave a search free to move them.
    public List<String> columns = List.of();
    public List<String> order = List.of();
    public @Nullable OrderSearch orderSearch;
    public Start start = Start.full();
    public List<Step> steps = List.of();
    public @Nullable Score chosenScore;
    public @Nullable String target;
    public int maxParents = Integer.MAX_VALUE;
    public List<ForbiddenArc> forbidden = List.of();
    public @Nullable Double lambda;
    // Whether a model that was estimated by shrinkage is being fitted again.
    public boolean refitsShrunk;
    public Unobserved unobserved = Unobserved.POOL;
    public Shape shape = Shape.defaults();
    public Gaps gaps = Gaps.EM;
    // The whole of which the data is a part, if its gaps have been settled already.
    public @Nullable Preparation prepared;
    // The model of the rows of which the data is a bootstrap resample.
    public @Nullable StagedTree resampled;
    public Priors priors = Priors.NONE;
    public boolean sharesAcrossVariables;
    public long seed = 1;
    public int threads = Runtime.getRuntime().availableProcessors();
    public Consumer<Progress> listener = progress -> {};

    /** The score in force: the one that was chosen, or else the searches' own. Priors on edges need a Bayesian one. */
    public Score score() {
        Score own = Step.scoreOf(steps);
        return chosenScore != null ? chosenScore : priors.isEmpty() || own.isBayesian() ? own : Score.bdeu();
    }

    /** Whether some search {@linkplain SearchMethod#shrinks shrinks}. */
    public boolean searchShrinks() {
        return steps.stream().anyMatch(step -> step.method().shrinks());
    }

    /** Whether the probabilities are estimated by shrinkage, the user having chosen no other way. */
    public boolean shrinks() {
        return lambda == null && (refitsShrunk || searchShrinks());
    }

    /** Whether {@code auto} is searching a resample. The classical searches take one as any other table, as published. */
    public boolean allowsForResampling() {
        return resampled != null && searchShrinks();
    }

    public boolean beginsWith(Predicate<SearchMethod> kind) {
        return !steps.isEmpty() && kind.test(steps.get(0).method());
    }

    /** Whether the first search picks the cells of every variable, and so has no use for the start's. */
    public boolean replacesStart() {
        return beginsWith(SearchMethod::choosesParents) && steps.get(0).scope().isEmpty();
    }

    public Options with(Consumer<Options> change) {
        Options copy = copy();
        change.accept(copy);
        return copy;
    }
}
