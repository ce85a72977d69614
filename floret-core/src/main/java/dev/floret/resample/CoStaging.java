package dev.floret.resample;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.model.StagedTree;
import dev.floret.model.cells.Configurations;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** How often the replicates put each pair of one variable's situations in one stage. It covers those that have data. */
public final class CoStaging implements SituationPairs {
    /** The most pairs that a run follows, over all variables. */
    public static final int MAX_PAIRS = 1_000_000;

    /** A pair is settled if at least this share of the replicates agree on whether it shares a stage. */
    public static final double SETTLED = 0.9;

    private final EventTree tree;
    private final int variable;
    private final Configurations cells;
    // The cells in which the variable applies, and their histories.
    private final int[] situations;
    private final int[][] histories;
    // For each situation and each earlier one: the replicates that joined them, and those that left both unobserved.
    private final int[][] joined;
    private final int[][] bothUnseen;
    private final int[] unseen;
    private int replicates;

    private CoStaging(StageMap map, Configurations cells) {
        this.tree = map.tree();
        this.variable = map.index();
        this.cells = cells;
        situations = IntStream.range(0, cells.size())
                .filter(cell -> !map.isSkipped(map.stageOf(cells.outcomes(cell))))
                .toArray();
        histories = Arrays.stream(situations).mapToObj(cells::outcomes).toArray(int[][]::new);
        bothUnseen = triangle(situations.length);
        unseen = new int[situations.length];
        joined = triangle(situations.length);
    }

    /** Empty tallies for the first variables of a model, as many as the limit allows. */
    static List<CoStaging> of(StagedTree model, Dataset data) {
        List<CoStaging> tallies = new ArrayList<>();
        Configurations cells = Configurations.NONE;
        int[] cellOfRow = new int[data.distinctRows()];
        long pairs = 0;
        for (int v = 0; v < model.variables().size(); v++) {
            pairs += (long) cells.size() * (cells.size() - 1) / 2;
            if (pairs > MAX_PAIRS || cells.size() == 0) {
                break;
            }
            tallies.add(new CoStaging(model.stratum(v).map(), cells));
            int next = v;
            cells = cells.extendAlong(v, data.variables().get(v).arity(), cellOfRow, row -> data.outcome(row, next));
        }
        return List.copyOf(tallies);
    }

    @Override
    public Variable variable() {
        return tree.variable(variable);
    }

    @Override
    public List<Map<String, String>> situations() {
        return Arrays.stream(histories).map(this::inWords).toList();
    }

    /**
     * The share of the replicates that put two situations, by their places in {@link #situations}, in one
     * stage. Replicates that left either unobserved do not count, and it is NaN if all did.
     */
    @Override
    public double frequency(int first, int second) {
        int later = Math.max(first, second);
        int earlier = Math.min(first, second);
        return first == second
                ? 1
                : (double) joined[later][earlier]
                        / (replicates - unseen[later] - unseen[earlier] + bothUnseen[later][earlier]);
    }

    /** The share of the pairs that are {@linkplain #SETTLED settled}, which is 1 if there are none. */
    public double settledShare() {
        return IntStream.range(0, situations.length)
                .boxed()
                .flatMapToDouble(a -> IntStream.range(0, a).mapToDouble(b -> frequency(a, b)))
                .map(frequency -> Math.max(frequency, 1 - frequency) >= SETTLED ? 1 : 0)
                .average()
                .orElse(1);
    }

    /** Counts one replicate's model, which must have the same order. */
    void add(StagedTree replicate) {
        StageMap map = replicate.stratum(variable).map();
        Map<Integer, IntArrayList> ofStage = new HashMap<>();
        IntArrayList lacking = new IntArrayList();
        for (int i = 0; i < histories.length; i++) {
            int stage = map.stageOf(histories[i]);
            boolean seen = stage != StageMap.NO_STAGE && !replicate.lacksData(variable, stage);
            (seen ? ofStage.computeIfAbsent(stage, first -> new IntArrayList()) : lacking).add(i);
        }
        synchronized (this) {
            replicates++;
            ofStage.values().forEach(together -> countPairs(together.toArray(), joined));
            countPairs(lacking.toArray(), bothUnseen);
            Arrays.stream(lacking.toArray()).forEach(situation -> unseen[situation]++);
        }
    }

    private static void countPairs(int[] ascending, int[][] triangle) {
        for (int later = 1; later < ascending.length; later++) {
            int[] line = triangle[ascending[later]];
            for (int earlier = 0; earlier < later; earlier++) {
                line[ascending[earlier]]++;
            }
        }
    }

    /** The staging that joins groups of situations while their mean frequency is above a threshold. */
    StageMap consensus(double threshold) {
        int[] florets = tree.floretsOf(variable, cells);
        int[] groups = AverageLinkage.groups(
                situations.length,
                (a, b) -> florets[situations[a]] == florets[situations[b]] ? frequency(a, b) : Double.NEGATIVE_INFINITY,
                threshold);
        // The cells that skip the variable have one edge, so they share a stage whatever their label.
        int[] labels = new int[cells.size()];
        IntStream.range(0, groups.length).forEach(i -> labels[situations[i]] = groups[i]);
        return StageMap.of(tree, variable, cells, labels, StageMap.Unstored.POOLED);
    }

    private static int[][] triangle(int size) {
        return IntStream.range(0, size).mapToObj(int[]::new).toArray(int[][]::new);
    }

    private Map<String, String> inWords(int[] history) {
        Map<String, String> path = new LinkedHashMap<>();
        IntStream.range(0, variable)
                // A skip is named only where it is one of several edges, as when its gate was left out.
                .filter(v -> !tree.variable(v).isSkip(history[v])
                        || tree.branching(v).edges(tree.branching(v).floretOf(history)) > 1)
                .forEach(v -> path.put(tree.names().get(v), tree.variable(v).label(history[v])));
        return Collections.unmodifiableMap(path);
    }
}
