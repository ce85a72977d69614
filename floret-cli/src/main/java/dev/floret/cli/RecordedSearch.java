package dev.floret.cli;

import dev.floret.data.FloretException;
import dev.floret.data.Names;
import dev.floret.learn.Learner;
import dev.floret.model.Branching;
import dev.floret.model.Estimator;
import dev.floret.model.EventTree;
import dev.floret.model.Fit;
import dev.floret.model.StagedTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the learner that found a model again: from learn's options where they are given, and else from its record. */
final class RecordedSearch {
    private static final Pattern STEP = Pattern.compile(
            "(?<name>[a-z]+)(\\((?<settings>.*?)\\))?( on (?<scope>.+?))?( for at most (?<limit>\\d+) steps)?");
    private static final Pattern CLUSTERS = Pattern.compile("k(\\[(?<variable>.+?)])?=(?<k>\\d+|best)");

    /** Where a model's stages came from, as far as its record and the options tell. */
    enum Origin {
        SEARCHED,
        /** They are the saturated model's, or a network's that the user wrote. */
        DECLARED,
        /** They were taken from another model, or edited by hand. */
        UNKNOWN
    }

    private RecordedSearch() {}

    static Origin originOf(StagedTree model, LearnerOptions given) {
        Fit fit = model.fit().orElseThrow();
        if (given.search.searches.isEmpty() && !fit.edits().isEmpty()) {
            return Origin.UNKNOWN;
        }
        if (!given.search.searches.isEmpty() || !fit.search().equals("none")) {
            return Origin.SEARCHED;
        }
        return fit.start().equals("model") ? Origin.UNKNOWN : Origin.DECLARED;
    }

    /** Fills in the options that were not given, and refuses if the record lacks one that is needed. */
    static Learner learner(StagedTree model, LearnerOptions given, DataOptions reading, Terminal terminal) {
        Fit fit = model.fit().orElseThrow();
        if (given.search.searches.isEmpty()) {
            steps(fit.search(), given.search);
        }
        estimator(fit, given);
        if (given.start.start == null) {
            requireRecorded(!fit.start().equals("model"), "the model that the search started from", "--start");
            given.start.start = fit.start();
        }
        if (given.ordering.search == null && !fit.orderSearch().equals("given")) {
            given.ordering.search = fit.orderSearch();
        }
        given.stages.acrossVariables |= !model.sharedStages().isEmpty();
        requireRecorded(fit.logMarginal().isEmpty() || !given.stages.priors.isEmpty(), "its priors", "--prior");
        requireRecorded(
                !lacksEdges(model.eventTree())
                        || reading.onlyObserved
                        || !reading.impossible.isEmpty()
                        || fit.start().equals("model"),
                "why some edges are impossible",
                "--impossible or --only-observed");
        Learner learner = given.stages.applyTo(
                given.learner(terminal).withSeed(fit.seed()), reading.shape(model.variables()), model.variables());
        return fit.target().map(learner::withTarget).orElse(learner);
    }

    private static void steps(String record, SearchOptions options) {
        List<Matcher> steps =
                Stream.of(record.split(",", -1)).map(STEP::matcher).toList();
        requireRecorded(
                steps.stream().allMatch(step -> step.matches() && SearchOptions.isName(step.group("name"))),
                "how to repeat " + Names.quote(record),
                "--search");
        for (Matcher step : steps) {
            options.searches.add(step.group("name"));
            if (step.group("settings") != null) {
                settings(step.group("name"), step.group("settings"), options);
            }
        }
        List<String> scopes = steps.stream()
                .map(step -> Objects.requireNonNullElse(step.group("scope"), ""))
                .distinct()
                .toList();
        requireRecorded(scopes.size() == 1, "one scope for all its searches", "--search");
        if (options.scope.isEmpty() && !scopes.get(0).isEmpty()) {
            options.scope = List.of(scopes.get(0).split(" \\+ ", -1));
        }
        // A limit that only some steps have is their own default.
        if (steps.stream().allMatch(step -> step.group("limit") != null)) {
            options.maxIterations =
                    or(options.maxIterations, Integer.parseInt(steps.get(0).group("limit")));
        }
    }

    private static void settings(String name, String settings, SearchOptions options) {
        List<String> words = List.of(settings.split(" ", -1));
        String last = words.get(words.size() - 1);
        if (name.equals("kmeans")) {
            options.restarts = or(options.restarts, Integer.parseInt(last.replace("restarts=", "")));
        } else {
            options.distance = or(options.distance, words.get(0));
        }
        if (name.equals("bj")) {
            options.threshold = or(options.threshold, Double.parseDouble(last));
            return;
        }
        if (name.equals("hclust")) {
            options.linkage = or(options.linkage, words.get(1));
        }
        List<String> clusters = new ArrayList<>();
        for (Matcher k = CLUSTERS.matcher(settings); k.find(); ) {
            clusters.add((k.group("variable") == null ? "" : k.group("variable") + "=") + k.group("k"));
        }
        options.k = or(options.k, clusters);
    }

    private static void estimator(Fit fit, LearnerOptions options) {
        Estimator estimator = fit.estimator();
        // BIC is the default, and naming it would change what auto does in a chain.
        boolean byDefault = fit.score().equals("auto")
                || (fit.score().equals("bic") && !fit.search().matches("auto[^,]*"));
        if (options.search.score == null && !byDefault) {
            requireRecorded(
                    List.of("bic", "aic", "bdeu").contains(fit.score()), "how to work out its score", "--score");
            options.search.score = fit.score();
        }
        if (estimator.kind() == Estimator.Kind.BDEU) {
            options.search.alpha = or(options.search.alpha, estimator.parameter());
        } else if (estimator.kind() == Estimator.Kind.LAMBDA) {
            options.lambda = or(options.lambda, estimator.parameter());
        }
    }

    /** Whether some situation lacks a level for another reason than that the variable is skipped. */
    private static boolean lacksEdges(EventTree tree) {
        return IntStream.range(0, tree.size()).anyMatch(v -> {
            Branching branching = tree.branching(v);
            int levels = tree.variable(v).levels().size();
            return IntStream.range(0, branching.florets())
                    .anyMatch(floret -> branching.edges(floret) < levels && !branching.isPossible(floret, levels));
        });
    }

    private static void requireRecorded(boolean known, String what, String option) {
        if (!known) {
            throw new FloretException(
                    "the larger model does not record " + what + "; give " + option + " as for learn");
        }
    }

    private static <T> T or(@Nullable T given, T recorded) {
        return Objects.requireNonNullElse(given, recorded);
    }
}
