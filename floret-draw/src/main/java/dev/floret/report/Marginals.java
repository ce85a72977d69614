package dev.floret.report;

import dev.floret.infer.Answer;
import dev.floret.infer.Query;
import dev.floret.model.StagedTree;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A model, with each variable's distribution without evidence, worked out once. */
final class Marginals {
    private final StagedTree model;
    private final Map<String, Map<String, Answer>> known = new ConcurrentHashMap<>();

    Marginals(StagedTree model) {
        this.model = model;
    }

    StagedTree model() {
        return model;
    }

    Map<String, Answer> of(String variable) {
        return known.computeIfAbsent(variable, Query.of(model)::distribution);
    }
}
