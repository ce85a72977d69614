package dev.floret.learn;

import dev.floret.staging.Score;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A learner's choices, with their defaults. Only a fresh copy is ever changed. */
final class Options implements Cloneable {
    List<String> order = List.of();
    Start start = Start.full();
    Search search = Search.auto();
    // The score in force: the one that was chosen, or else the search's own.
    Score score = Score.bic();

    @Nullable
    Score chosenScore;

    @Nullable
    OrderSearch orderSearch;

    @Nullable
    String target;

    // Whether the order has been searched already, and is the one given.
    boolean orderIsSettled;

    // Whether every variable after the target depends on it, as in a classifier of the naive Bayes family.
    boolean pinsTarget;

    int maxParents = Integer.MAX_VALUE;
    double lambda;
    boolean lambdaChosen;
    boolean refitsShrunk;
    Unobserved unobserved = Unobserved.POOL;
    long seed = 1;
    int threads = Runtime.getRuntime().availableProcessors();
    Consumer<Progress> listener = progress -> {};

    /** Whether the probabilities are smoothed in {@code auto}'s way, the user having chosen no other. */
    boolean shrinks() {
        return !lambdaChosen && (refitsShrunk || usesAuto());
    }

    boolean usesAuto() {
        return search.steps().stream().anyMatch(step -> step.method() instanceof AutoMethod);
    }

    /** The name of the score in force. {@code auto} has one of its own. */
    String scoreName() {
        boolean autoAlone = usesAuto() && search.steps().size() == 1;
        return autoAlone && chosenScore == null ? "auto" : score.name();
    }

    Options with(Consumer<Options> change) {
        try {
            Options copy = (Options) clone();
            change.accept(copy);
            copy.score = Objects.requireNonNullElse(copy.chosenScore, copy.search.defaultScore());
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
