package dev.floret.io;

import dev.floret.data.FloretException;
import dev.floret.model.ChainEventGraph;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenTree;
import dev.floret.panel.PanelModel;
import java.util.Optional;
import java.util.function.Supplier;

/** What a file describes: a model, or a hand-written tree, which may have stages that no {@link StagedTree} has. */
public final class ModelSource {
    private final Supplier<StagedTree> model;
    private final Optional<WrittenTree> written;
    private final Optional<PanelModel> panel;

    private ModelSource(Supplier<StagedTree> model, Optional<WrittenTree> written, Optional<PanelModel> panel) {
        this.panel = panel;
        this.model = model;
        this.written = written;
    }

    static ModelSource of(StagedTree model) {
        return new ModelSource(() -> model, Optional.empty(), Optional.empty());
    }

    static ModelSource of(WrittenTree tree) {
        return new ModelSource(tree::toStagedTree, Optional.of(tree), Optional.empty());
    }

    static ModelSource of(PanelModel panel) {
        return new ModelSource(panel::unrolled, Optional.empty(), Optional.of(panel));
    }

    /** A dynamic model, whose {@link #model} is its tree unrolled over the observed waves. */
    public Optional<PanelModel> panel() {
        return panel;
    }

    /** The model, or {@linkplain WrittenTree#toStagedTree one with a hand-written tree's probabilities}. */
    public StagedTree model() {
        return model.get();
    }

    /** This source, unless it is a dynamic model, whose unrolled tree no longer ties the stages of its waves together. */
    public ModelSource toRefit() {
        if (panel.isPresent()) {
            throw new FloretException(
                    "a panel's model cannot be fitted again as an ordinary tree, whose waves would share"
                            + " no stages; learn the panel afresh, and set models side by side by scoring each");
        }
        return this;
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
