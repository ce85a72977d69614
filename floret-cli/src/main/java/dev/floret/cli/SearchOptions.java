package dev.floret.cli;

import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.staging.Score;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which searches to run, and by what score. */
final class SearchOptions {
    @Option(
            names = "--search",
            paramLabel = "NAME",
            split = ",",
            description = "optimal (the default), bhc, hc or none. Several run one after another.")
    List<String> searches = new ArrayList<>();

    @Option(names = "--score", paramLabel = "NAME", description = "bic (the default), aic or bdeu.")
    @Nullable
    String score;

    @Option(
            names = "--alpha",
            paramLabel = "A",
            description = "bdeu's prior mass. Default: the most levels of a variable.")
    @Nullable
    Double alpha;

    @Option(names = "--scope", paramLabel = "VARIABLE", split = ",", description = "Search these variables alone.")
    List<String> scope = new ArrayList<>();

    @Option(names = "--max-iter", paramLabel = "N", description = "The most steps that a search makes on a variable.")
    @Nullable
    Integer maxIterations;

    Learner applyTo(Learner learner) {
        Search search = searches.stream()
                .map(SearchOptions::search)
                .reduce(Search::then)
                .orElse(Search.optimal())
                .withScope(scope);
        return learner.withSearch(maxIterations == null ? search : search.withMaxIterations(maxIterations))
                .withScore(score());
    }

    private static Search search(String name) {
        return switch (Choices.of(name, "search", "optimal", "bhc", "hc", "none")) {
            case "optimal" -> Search.optimal();
            case "bhc" -> Search.backwardMerging();
            case "hc" -> Search.hillClimbing();
            default -> Search.none();
        };
    }

    private Score score() {
        String name = Choices.of(score == null ? "bic" : score, "score", "bic", "aic", "bdeu");
        if (name.equals("bdeu")) {
            return alpha == null ? Score.bdeu() : Score.bdeu(alpha);
        }
        if (alpha != null) {
            throw new IllegalArgumentException("--alpha needs --score bdeu");
        }
        return name.equals("aic") ? Score.aic() : Score.bic();
    }
}
