package dev.floret.report.section;

import dev.floret.compare.Independence;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.learn.Start;
import dev.floret.model.Fit;
import dev.floret.model.Provenance;
import dev.floret.model.StagedTree;
import dev.floret.shape.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A model's own rows, and two plainer models of them. */
public final class Baselines {
    private final Dataset data;
    private final StagedTree independence;
    private final StagedTree network;
    private final int threads;
    // An exploration asks again with each picture that is chosen.
    private final Map<Provenance, Optional<HeldOut>> heldOut = new ConcurrentHashMap<>();

    private Baselines(Dataset data, StagedTree independence, StagedTree network, int threads) {
        this.data = data;
        this.independence = independence;
        this.network = network;
        this.threads = threads;
    }

    public static Baselines of(StagedTree model, Dataset table, int threads) {
        Fit fit = model.fit()
                .orElseThrow(
                        () -> new FloretException("the model was not fitted to data; refit it to these rows first"));
        Dataset data = model.eventTree().conform(table);
        if (!fit.isOf(data)) {
            throw new FloretException("these rows differ from those that the model was fitted to;"
                    + " read them with the options that it was learnt with, or refit it to them");
        }
        Learner onTree = Learner.defaults()
                .withThreads(threads)
                .withShape(Shape.defaults().withSkipLogic(false))
                .withOrder(model.order())
                .withStart(Start.from(Independence.on(model.eventTree())));
        return new Baselines(
                data, onTree.withSearch(Search.none()).learn(data), network(model, fit, data, onTree), threads);
    }

    public Dataset data() {
        return data;
    }

    StagedTree independence() {
        return independence;
    }

    /** What the model's own options give with the search {@code bn}. */
    StagedTree network() {
        return network;
    }

    /** For any model of these rows, as it was before any edits. */
    Optional<HeldOut> heldOut(StagedTree model) {
        Fit unedited = beforeEdits(model.fit().orElseThrow());
        return heldOut.computeIfAbsent(
                unedited.provenance(), search -> HeldOut.of(model.withFit(unedited), data, threads));
    }

    private static StagedTree network(StagedTree model, Fit fit, Dataset data, Learner onTree) {
        try {
            return Learner.of(model.withFit(beforeEdits(fit)))
                    .withThreads(onTree.threads())
                    .withSearch(Search.network())
                    .learn(data);
        } catch (FloretException | IllegalArgumentException e) {
            // No record holds a starting model, and a network takes no priors on edges.
            return onTree.withSearch(Search.network()).learn(data);
        }
    }

    /** Edits leave the options of the search on record. */
    private static Fit beforeEdits(Fit fit) {
        Provenance last = fit.provenance();
        Provenance first = new Provenance(
                last.orderSearch(),
                last.start(),
                last.search(),
                last.score(),
                last.target(),
                last.seed(),
                last.optimal(),
                last.settings(),
                List.of());
        return Fit.plain(fit.sampleSize(), fit.logLikelihood(), fit.dataHash(), first);
    }
}
