package dev.floret.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a model's order and stages came from. It holds no clock, so equal runs give equal models.
 *
 * @param orderSearch the search that found the order, or {@value #GIVEN_ORDER}
 * @param start the staging that the searches began with
 * @param search the searches that found the stages, with their settings, or {@value #NO_SEARCH}
 * @param score the name of the score that they improved
 * @param target the variable that the model was learnt to predict
 * @param optimal whether it is proved that no staging scores better: in any order if the order search
 *     was "best", and else in this one
 * @param settings the learner's options, from which {@code Learner.of} repeats the search
 * @param edits what was done to the model by hand since the search, in order
 */
public record Provenance(
        String orderSearch,
        String start,
        String search,
        String score,
        Optional<String> target,
        long seed,
        boolean optimal,
        Settings settings,
        List<String> edits) {
    /** The {@link #orderSearch} of a model whose order was not searched for. */
    public static final String GIVEN_ORDER = "given";

    /** The {@link #search} of a model that has the stages of its start. */
    public static final String NO_SEARCH = "none";

    public Provenance {
        edits = List.copyOf(edits);
    }

    /** That of a model which no learner found, and which has the stages of the named start. */
    public static Provenance unsearched(String start, long seed) {
        return new Provenance(
                GIVEN_ORDER, start, NO_SEARCH, "bic", Optional.empty(), seed, false, Settings.NONE, List.of());
    }

    public boolean hasOrderSearch() {
        return !orderSearch.equals(GIVEN_ORDER);
    }

    public boolean hasSearch() {
        return !search.equals(NO_SEARCH);
    }

    /** After one more edit, which leaves the model these variables. */
    Provenance edited(String edit, List<String> variables) {
        List<String> all = Stream.concat(edits.stream(), Stream.of(edit)).toList();
        return new Provenance(
                orderSearch, start, search, score, target.filter(variables::contains), seed, false, settings, all);
    }
}
