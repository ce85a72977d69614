package dev.floret.report.live;

import dev.floret.model.StagedTree;
import java.util.List;
import java.util.UUID;

/**
 * One model, and how it came about.
 *
 * @param id tells this model from all others, so that a page knows whether it has saved it
 * @param moves all those that led here from the first model
 */
public record Step(String id, String name, List<Move> moves, Marginals marginals) {
    Step(String name, List<Move> moves, StagedTree model) {
        this(UUID.randomUUID().toString(), name, moves, new Marginals(model));
    }

    public StagedTree model() {
        return marginals.model();
    }
}
