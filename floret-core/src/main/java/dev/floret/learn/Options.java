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
    Search search = Search.optimal();
    // The score in force: the one that was chosen, or else the search's own.
    Score score = Score.bic();

    @Nullable
    Score chosenScore;

    double lambda;
    Unobserved unobserved = Unobserved.POOL;
    long seed = 1;
    int threads = Runtime.getRuntime().availableProcessors();
    Consumer<Progress> listener = progress -> {};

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
