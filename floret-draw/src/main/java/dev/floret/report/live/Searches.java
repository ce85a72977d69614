package dev.floret.report.live;

import dev.floret.data.Dataset;
import dev.floret.data.check.Names;
import dev.floret.learn.Learner;
import dev.floret.learn.SearchType;
import dev.floret.model.StagedTree;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The searches that a page offers, by name and in order, and the rows that they run on. */
public record Searches(Map<String, Learner> learners, Dataset data) {

    public List<Choice> choices() {
        return learners.keySet().stream()
                .map(name -> new Choice(name, described(name)))
                .toList();
    }

    public Task<StagedTree> start(Move.Search search, StagedTree current) {
        Learner named = learner(search.name());
        Learner learner = search.refines() ? named.continuing(current) : named;
        return new Task<>(progress -> learner.withProgress(progress).learn(data));
    }

    /** A caller's own learner may have any name. */
    private static String described(String name) {
        return Stream.of(SearchType.values())
                .filter(type -> type.toString().equals(name))
                .map(type -> name + ": " + type.description())
                .findFirst()
                .orElse(name);
    }

    private Learner learner(String name) {
        Learner learner = learners.get(name);
        if (learner == null) {
            throw new IllegalArgumentException("there is no search " + Names.quote(name));
        }
        return learner;
    }
}
