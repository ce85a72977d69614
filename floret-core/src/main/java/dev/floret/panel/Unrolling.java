package dev.floret.panel;

import dev.floret.data.Variable;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.TooLargeException;
import dev.floret.model.cells.DecisionTree;
import dev.floret.model.tree.Branching;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.support.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Writes out one column of a dynamic model as a decision tree on the columns before it. */
final class Unrolling {
    private static final int MOST_LEAVES = 100_000;

    private final PanelModel model;
    private final Timeline timeline;
    private final List<Variable> columns;
    private final int column;
    private final int wave;
    private final StageMap stages;
    private final Feature[] features;
    // The outcomes that the splits above a node have settled.
    private final int[] known;
    private final DecisionTree.Builder builder = DecisionTree.builder();
    // A stage, or the complement of an outcome that is forced.
    private final Map<Integer, Integer> ofLeaf = new HashMap<>();
    private final int room;

    private Unrolling(PanelModel model, List<Variable> columns, int column, int room) {
        this.model = model;
        this.timeline = model.timeline();
        this.columns = columns;
        this.column = column;
        this.room = room;
        wave = timeline.waveOf(column);
        int stratum = model.dynamics.stratumOf(column);
        stages = model.dynamics.strata.get(stratum).map();
        features = model.dynamics.features(stratum);
        known = new int[column];
        Arrays.fill(known, Feature.UNKNOWN);
    }

    static StagedTree of(PanelModel model, int waves) {
        List<Variable> columns = model.timeline().columns(waves);
        EventTree tree = EventTree.of(columns);
        List<Unrolling> grown = new ArrayList<>();
        int room = MOST_LEAVES;
        for (int column = 0; column < columns.size(); column++) {
            Unrolling one = new Unrolling(model, columns, column, room);
            one.growGates(0, one.gates(), 0);
            room -= one.ofLeaf.size();
            tree = tree.with(column, one.branching());
            grown.add(one);
        }
        EventTree whole = tree;
        return StagedTree.of(grown.stream().map(one -> one.stratum(whole)).toList());
    }

    /** The columns whose absorbing levels decide this one, the stronger first. */
    private int[] gates() {
        if (wave < 0) {
            return new int[0];
        }
        int measure = timeline.measureOf(column);
        int endedAt = timeline.ending() == Timeline.Ending.SAME_WAVE ? wave : wave - 1;
        return IntStream.of(
                        timeline.variable(measure).skippable() && endedAt >= 0 ? timeline.column(endedAt, 0) : -1,
                        wave > 0 && !measureAt(column).absorbing().isEmpty() ? timeline.column(wave - 1, measure) : -1)
                .filter(gate -> gate >= 0)
                .toArray();
    }

    /** The outcome that a gate's level forces, or {@link Recall#FREE}. */
    private int forced(int gate, int level) {
        if (!measureAt(gate).absorbs(level)) {
            return Recall.FREE;
        }
        return measureAt(gate).equals(measureAt(column))
                ? level
                : columns.get(column).arity() - 1;
    }

    private Branching branching() {
        DecisionTree.Builder rule = DecisionTree.builder();
        Map<Integer, BitSet> possible = new HashMap<>();
        int free = 0;
        for (int gate : gates()) {
            int[] absorbing = IntStream.range(0, columns.get(gate).arity())
                    .filter(measureAt(gate)::absorbs)
                    .toArray();
            int[] branches = new int[columns.get(gate).arity()];
            IntStream.range(0, absorbing.length).forEach(i -> branches[absorbing[i]] = i + 1);
            free = rule.split(free, gate, branches);
            for (int level : absorbing) {
                possible.put(free + branches[level], Bits.of(forced(gate, level)));
            }
        }
        BitSet all = Bits.below(columns.get(column).levels().size());
        DecisionTree cells = rule.build();
        List<BitSet> ofCell = new ArrayList<>(Collections.nCopies(cells.size(), all));
        possible.forEach((node, outcomes) -> ofCell.set(cells.cellAt(node), outcomes));
        return Branching.of(cells, ofCell, all);
    }

    private void growGates(int node, int[] gates, int next) {
        if (next == gates.length) {
            grow(node);
            return;
        }
        split(node, gates[next], (child, level) -> {
            int forced = forced(gates[next], level);
            if (forced == Recall.FREE) {
                growGates(child, gates, next + 1);
            } else {
                ofLeaf.put(child, ~forced);
            }
        });
    }

    private void grow(int node) {
        int[][] allowed = Arrays.stream(features).map(this::allowed).toArray(int[][]::new);
        BitSet open = new BitSet();
        stages.forEachParent(feature -> allowed[feature], open::set);
        Optional<Feature> asked = open.stream()
                .filter(feature -> allowed[feature].length > 1)
                .mapToObj(feature -> features[feature])
                .min(Comparator.<Feature, Feature.Kind>comparing(feature -> feature.kind)
                        .thenComparingInt(feature -> feature.lag));
        if (asked.isPresent()) {
            split(node, unsettled(asked.get()), (child, level) -> grow(child));
            return;
        }
        int[] row = new int[features.length + 1];
        IntStream.range(0, features.length).forEach(i -> row[i] = allowed[i][0]);
        ofLeaf.put(node, stages.stageOf(row));
        if (ofLeaf.size() > room) {
            throw new TooLargeException(Note.of(
                    "this needs the model written out wave by wave, which takes over " + MOST_LEAVES
                            + " contexts, the limit; learn it with ",
                    Option.MEMORY.set("1"),
                    ", and leave out covariates with ",
                    Option.DROP));
        }
    }

    private void split(int node, int earlier, BiConsumer<Integer, Integer> below) {
        int arity = columns.get(earlier).arity();
        int first = builder.split(node, earlier, IntStream.range(0, arity).toArray());
        for (int level = 0; level < arity; level++) {
            known[earlier] = level;
            below.accept(first + level, level);
        }
        known[earlier] = Feature.UNKNOWN;
    }

    /** The next column that a feature has to ask for, or -1 if its value is settled. */
    private int unsettled(Feature feature) {
        int asked = switch (feature.kind) {
            case WAVE -> -1;
            case COVARIATE -> feature.source;
            case LAG -> lagged(feature, feature.lag);
            case DURATION, PREVIOUS_SPELL -> lagged(feature, spell(feature) + 1);
        };
        return asked >= 0 && known[asked] == Feature.UNKNOWN ? asked : -1;
    }

    /** The levels that a feature may still have. A history that cannot happen is given the first. */
    private int[] allowed(Feature feature) {
        if (unsettled(feature) >= 0) {
            int least = feature.kind == Feature.Kind.DURATION ? Math.max(0, feature.level(spell(feature))) : 0;
            return IntStream.range(least, feature.variable.arity()).toArray();
        }
        int value = switch (feature.kind) {
            case WAVE -> wave;
            case COVARIATE -> known[feature.source];
            case LAG -> valueAt(feature, feature.lag);
            case DURATION -> spell(feature);
            case PREVIOUS_SPELL -> valueAt(feature, spell(feature) + 1);
        };
        return new int[] {Math.max(0, feature.level(value))};
    }

    /** For how many waves back the measure is known to have had its last level. */
    private int spell(Feature feature) {
        int length = 0;
        while (valueAt(feature, length + 1) != Feature.UNKNOWN && valueAt(feature, length + 1) == valueAt(feature, 1)) {
            length++;
        }
        return length;
    }

    private int lagged(Feature feature, int lag) {
        return lag > wave ? -1 : timeline.column(wave - lag, feature.source);
    }

    private int valueAt(Feature feature, int lag) {
        return lag > wave ? Feature.UNKNOWN : known[lagged(feature, lag)];
    }

    private Measure measureAt(int any) {
        return timeline.measures().get(timeline.measureOf(any));
    }

    private Stratum stratum(EventTree tree) {
        DecisionTree cells = builder.build();
        int[] labels = new int[cells.size()];
        int[] meanings = new int[cells.size()];
        ofLeaf.forEach((node, meaning) -> {
            meanings[cells.cellAt(node)] = meaning;
            labels[cells.cellAt(node)] = meaning >= 0 ? meaning : stages.size() + ~meaning;
        });
        StageMap map = StageMap.of(tree, column, cells, labels, StageMap.Unstored.POOLED);
        double[][] probabilities = new double[map.size()][columns.get(column).arity()];
        for (int cell = 0; cell < meanings.length; cell++) {
            double[] own = probabilities[map.stageOfCell(cell)];
            if (meanings[cell] >= 0) {
                model.probabilities.write(column, meanings[cell], own);
            } else {
                own[~meanings[cell]] = 1;
            }
        }
        return Stratum.of(map, (stage, outcome) -> 0, (stage, outcome) -> probabilities[stage][outcome]);
    }
}
