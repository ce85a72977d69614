package dev.floret.io;

import dev.floret.model.ChainEventGraph;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenTree;
import java.util.Optional;
import java.util.function.Supplier;

/** What a file describes: a model, or a hand-written tree, which may have stages that no {@link StagedTree} has. */
public final class ModelSource {
    private final Supplier<StagedTree> model;
    private final Optional<WrittenTree> written;

    private ModelSource(Supplier<StagedTree> model, Optional<WrittenTree> written) {
        this.model = model;
        this.written = written;
    }

    static ModelSource of(StagedTree model) {
        return new ModelSource(() -> model, Optional.empty());
    }

    static ModelSource of(WrittenTree tree) {
        return new ModelSource(tree::toStagedTree, Optional.of(tree));
    }

    /** The model, or {@linkplain WrittenTree#toStagedTree one with a hand-written tree's probabilities}. */
    public StagedTree model() {
        return model.get();
    }

    public Optional<WrittenTree> written() {
        return written;
    }

    /** A hand-written tree whose stages span variables, or whose paths follow no one order. */
    public Optional<WrittenTree> unconvertible() {
        return written.filter(tree -> tree.obstacle().isPresent());
    }

    /** The graph, which keeps a hand-written tree's stages and their names. */
    public ChainEventGraph graph() {
        return written.map(WrittenTree::graph).orElseGet(() -> ChainEventGraph.of(model()));
    }
}
