package dev.floret.report.section;

import dev.floret.compare.Independence;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.learn.Start;
import dev.floret.model.Fit;
import dev.floret.model.StagedTree;
import dev.floret.model.tree.EventTree;
import dev.floret.shape.Shape;

/** A model's own rows, and two plainer models of them on the same event tree. */
public record Baselines(Dataset data, StagedTree independence, StagedTree network, boolean keepsOrder) {
    public static Baselines of(StagedTree model, Dataset table, int threads) {
        Fit fit = model.fit()
                .orElseThrow(
                        () -> new FloretException("the model was not fitted to data; refit it to these rows first"));
        Dataset data = model.eventTree().conform(table);
        if (!fit.isOf(data)) {
            throw new FloretException("these rows differ from those that the model was fitted to;"
                    + " read them with the options that it was learnt with, or refit it to them");
        }
        EventTree tree = model.eventTree();
        Learner free = Learner.defaults()
                .withThreads(threads)
                .withShape(Shape.defaults().withSkipLogic(false));
        Learner onTree = free.withOrder(tree.names()).withStart(Start.from(Independence.on(tree)));
        // Only a symmetric tree lets the network choose its own order.
        boolean keepsOrder = !tree.isSymmetricBefore(tree.size())
                || tree.variables().stream().anyMatch(Variable::skippable);
        return new Baselines(
                data,
                onTree.withSearch(Search.none()).learn(data),
                (keepsOrder ? onTree : free).withSearch(Search.network()).learn(data),
                keepsOrder);
    }
}
