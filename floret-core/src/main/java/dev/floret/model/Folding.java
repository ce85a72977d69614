package dev.floret.model;

import dev.floret.data.FloretException;
import dev.floret.model.cells.Cells;
import dev.floret.model.cells.Configurations;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import dev.floret.model.unfolding.PositionTable;
import dev.floret.model.unfolding.Unfolding;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.support.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Derives the {@link ChainEventGraph} of a model: unfolds it from the root, then merges from the leaves. */
final class Folding {
    private static final int WHOLE = -1;
    private static final int WORDS_PER_CONFIGURATION = 4;

    private final StagedTree model;
    private final EventTree tree;
    private final int maxPositions;
    private final Budget budget = Unfolding.budget(Unfolding.DEFAULT_BUDGET);
    private final Map<Extension, Configurations> extensions = new HashMap<>();
    private final Map<StageKey, Integer> stageNumbers = new HashMap<>();
    private final List<GraphStage> stages = new ArrayList<>();
    private final PositionTable table = new PositionTable();

    /** Situations are in one stage of the graph if their keys are equal. */
    private record StageKey(int variable, int stage, int copy) {}

    private record Extension(Configurations prefix, int variable) {}

    Folding(StagedTree model, int maxPositions) {
        this.model = model;
        this.tree = model.eventTree();
        this.maxPositions = maxPositions;
    }

    ChainEventGraph graph() {
        if (model.stageCount().doubleValue() > maxPositions && tree.isSymmetricBefore(tree.size())) {
            throw tooManyPositions();
        }
        List<Cells> cells;
        Unfolding unfolding;
        try {
            cells = model.strata().stream().map(Stratum::map).map(this::cells).toList();
            unfolding = Unfolding.whole(tree, cells::get);
        } catch (TooLargeException e) {
            throw new TooLargeException(Note.of(
                    "the chain event graph is too large to build: " + e.getMessage()
                            + ". It keeps apart all the histories that any later variable can tell apart, so learn a"
                            + " model of fewer variables with ",
                    Option.ORDER,
                    ", or put each close to those it depends on"));
        }
        unfolding.merge((layer, state, children) -> position(layer, state, cells.get(layer.variable()), children));
        if (table.size() == 0) {
            throw new FloretException("every variable is passed by, so the model has no graph");
        }
        int[] variables = IntStream.range(0, table.size()).map(table::variable).toArray();
        return new ChainEventGraph(tree.variables(), true, stages, table, variables);
    }

    /** The one place that decides which situations share a stage. */
    private StageKey identify(StageMap map, int stage, int cell) {
        Stage first =
                model.partsOf(model.stratum(map.index()).stages().get(stage)).get(0);
        return new StageKey(first.depth(), first.index(), map.copies(stage).bitLength() > 1 ? cell : WHOLE);
    }

    /** One more than the state's position in the table, so that the end of the unfolding is the table's leaf. */
    private int position(Unfolding.Layer layer, int state, Cells cells, int[] afterOutcome) {
        StageMap map = model.stratum(layer.variable()).map();
        int stage = map.stageOf(layer, state, cells);
        int[] children = map.outcomes(stage);
        Arrays.setAll(children, rank -> afterOutcome[children[rank]] - 1);
        int position = map.isSkipped(stage)
                ? children[0]
                : table.add(number(identify(map, stage, layer.cell(state))), layer.variable(), children);
        if (table.size() > maxPositions) {
            throw tooManyPositions();
        }
        return 1 + position;
    }

    private int number(StageKey key) {
        return stageNumbers.computeIfAbsent(key, unseen -> {
            Stratum stratum = model.stratum(key.variable);
            Stage source = stratum.stages().get(key.stage);
            int[] outcomes = stratum.map().outcomes(key.stage);
            stages.add(new GraphStage(
                    key.copy == WHOLE ? source.name() : source.name() + "." + (key.copy + 1),
                    model.partsOf(source).stream()
                            .map(part -> part.variable().name())
                            .toList(),
                    source.labels(),
                    Stage.pooledCounts(model.partsOf(source)),
                    stratum.hasProbabilities()
                            ? Arrays.stream(outcomes)
                                    .mapToDouble(outcome -> stratum.probability(key.stage, outcome))
                                    .toArray()
                            : null,
                    source));
            return stages.size() - 1;
        });
    }

    /** Where each configuration that is not stored is a stage of its own, all must be listed to tell them apart. */
    private Cells cells(StageMap map) {
        if (map.unstored() == StageMap.Unstored.POOLED || map.cells().isComplete()) {
            return map.cells();
        }
        Configurations listed = Configurations.NONE;
        for (int parent : map.cells().parents()) {
            listed = extensions.computeIfAbsent(new Extension(listed, parent), this::possible);
        }
        return listed;
    }

    private Configurations possible(Extension extension) {
        int arity = tree.variable(extension.variable).arity();
        budget.spend((long) WORDS_PER_CONFIGURATION * extension.prefix.keyRange(arity));
        int[] florets = tree.floretsOf(extension.variable, extension.prefix);
        BitSet keys = new BitSet();
        for (int cell = 0; cell < florets.length; cell++) {
            for (int outcome : tree.branching(extension.variable).outcomes(florets[cell])) {
                keys.set(cell * arity + outcome);
            }
        }
        return extension.prefix.extend(extension.variable, arity, keys);
    }

    private TooLargeException tooManyPositions() {
        return new TooLargeException("the chain event graph has more than " + maxPositions
                + " positions, the limit. Fewer variables or fewer stages make it smaller");
    }
}
