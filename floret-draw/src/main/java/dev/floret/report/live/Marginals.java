package dev.floret.report.live;

import dev.floret.infer.Overview;
import dev.floret.infer.Query;
import dev.floret.model.StagedTree;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A model, with its variables' distributions without evidence, worked out once. */
public final class Marginals {
    private final StagedTree model;
    private final Map<List<String>, Overview> known = new ConcurrentHashMap<>();

    Marginals(StagedTree model) {
        this.model = model;
    }

    StagedTree model() {
        return model;
    }

    Overview of(List<String> variables) {
        return known.computeIfAbsent(variables, Query.of(model)::overview);
    }
}
