package dev.floret.learn.points;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.learn.count.SparseRows;
import dev.floret.learn.run.Draft;
import dev.floret.learn.run.Staged;
import dev.floret.model.Context;
import dev.floret.model.Stratum;
import dev.floret.model.cells.Cells;
import dev.floret.model.cells.DecisionTree;
import dev.floret.model.cells.Total;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import dev.floret.staging.score.TableScore;
import dev.floret.support.Bits;
import dev.floret.support.Vectors;
import dev.floret.support.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Stages variables by bands of a total of points. Safe for several threads. */
public final class PointSearch {
    private static final int MOST_BANDS = 64;
    private static final int MOST_BANDS_OF_SEVERAL = 256;
    private static final int LAST_SWEEPS = 15;
    private static final int SWEEPS_PER_ROUND = 3;
    private static final int FIRST_SWEEPS = 4;
    private static final int MOST_ROUNDS = 3;
    // A sweep, or a round of interactions, that gains less log evidence than some in all and a share ends the fitting.
    private static final double SMALL_GAIN = 0.2;
    private static final double SMALL_SHARE = 0.001;
    private static final double SMALL_GAIN_OF_ROUND = 2;
    private static final double SMALL_SHARE_OF_ROUND = 0.03;
    // What later rounds may yet add to the evidence, beyond the pace of the sweeps: some in all, and a share of it.
    private static final double HOPE = 5;
    private static final double HOPE_SHARE = 0.02;
    // Where levels alone reach less than this share of what contexts do, points are no shorter way to say the same.
    private static final double ADDITIVE_SHARE = 0.6;
    // Rows passed over in one sweep of every variable. Past that, each fits only its likeliest covariates.
    private static final double MOST_WORK = 2.5e8;
    private static final double LEAST_WORK_PER_ROW = 20;
    private static final double MOST_PROBABILITIES = 5e7;
    // So many rows of the table might have been anything, which keeps every probability off 0.
    private static final double STRAY_ROWS = 0.3;

    private final SparseRows rows;
    private final EventTree tree;
    private final MainEffects mains;
    private final Workers workers;
    private final int[] allRows;

    /** What the user allows one variable. */
    public record Limits(int parents, int splits, BitSet forbidden) {}

    public PointSearch(SparseRows rows, EventTree tree, Curves curves, Workers workers) {
        this.rows = rows;
        this.tree = tree;
        this.workers = workers;
        this.mains = new MainEffects(rows, tree.variables(), curves);
        this.allRows = IntStream.range(0, rows.size()).toArray();
    }

    /**
     * The staging of a variable, unless it is clear that its log Bayes factor would not reach a bar.
     *
     * @param contexts a tree for the variable, whose nodes may carry points too
     */
    public Optional<Staged> of(int variable, DecisionTree contexts, double bar, Limits limits) {
        if (variable == 0 || (double) rows.size() * rows.arity(variable) > MOST_PROBABILITIES) {
            return Optional.empty();
        }
        DecisionTree shape = tree.branching(variable).rule().asTree().build();
        List<Covariate.Group> ofShape = nodes(shape);
        int[][] florets = rowsOfFlorets(variable, shape, ofShape);
        // A row with only one way to go, as past a skip, would make an axis that no points can move.
        int[] free = IntStream.range(0, florets.length)
                .filter(floret -> tree.branching(variable).edges(floret) > 1)
                .flatMap(floret -> Arrays.stream(florets[floret]))
                .toArray();
        SparseRows.Crosstab table = rows.crosstab(variable, variable).count(free, 0, free.length);
        int[] chosen = Vectors.seen(table.totals).length < 2 ? new int[0] : screen(variable, table, contexts, limits);
        if (chosen.length == 0) {
            return Optional.empty();
        }
        Axes axes = Axes.of(tree.variable(variable), table);
        Regression regression = new Regression(new Response(rows, variable, axes, tree.branching(variable), florets));
        Arrays.stream(chosen).mapToObj(mains::of).forEach(regression.covariates::add);
        regression.passOver(Covariate.Kind.LEVEL, variable - chosen.length);
        if (!fit(regression, contexts, chosen, bar)) {
            return Optional.empty();
        }
        List<Total> totals = IntStream.range(0, axes.size())
                .mapToObj(axis ->
                        Rounding.of(regression.covariates, axis, axes.scores().get(axis), tree.variables()))
                .flatMap(Optional::stream)
                .toList();
        double evidence = regression.logBayesFactor() - axes.parameters() * totals.size();
        return totals.isEmpty() || evidence <= bar
                ? Optional.empty()
                : Optional.of(new Staged(draft(variable, totals, shape, ofShape, regression, limits), evidence));
    }

    /** The tree's parents, and then the variables by their standardised chi-squared, as far as the limits allow. */
    private int[] screen(int variable, SparseRows.Crosstab table, DecisionTree contexts, Limits limits) {
        BitSet chosen = Bits.of(contexts.parents());
        chosen.andNot(limits.forbidden);
        double[] strength = new double[variable];
        double undivided = TableScore.logLikelihood(table.totals);
        Arrays.setAll(strength, v -> {
            if (mains.cost(v) == 0 || chosen.get(v) || limits.forbidden.get(v)) {
                return Double.NEGATIVE_INFINITY;
            }
            double df = (rows.arity(v) - 1.0) * (rows.arity(variable) - 1);
            double gain =
                    TableScore.logLikelihood(table.counts, rows.firstFeature(v), rows.firstFeature(v + 1)) - undivided;
            return (2 * gain - df) / Math.sqrt(2 * df);
        });
        int axes = Math.min(Axes.MOST, rows.arity(variable) - 1);
        double work = Math.max(LEAST_WORK_PER_ROW * rows.size(), MOST_WORK / tree.size() / axes);
        for (int best = Vectors.argmax(strength);
                Double.isFinite(strength[best]) && work > 0 && chosen.cardinality() < limits.parents;
                best = Vectors.argmax(strength)) {
            chosen.set(best);
            work -= mains.cost(best);
            strength[best] = Double.NEGATIVE_INFINITY;
        }
        return chosen.stream().toArray();
    }

    /** Fits the levels first, so that contexts get only what those leave unexplained. Returns false on giving up. */
    private boolean fit(Regression regression, DecisionTree contexts, int[] chosen, double bar) {
        sweep(regression, FIRST_SWEEPS);

        if (regression.logBayesFactor() < ADDITIVE_SHARE * bar - HOPE
                && worthOfOthers(regression, chosen, contexts) < HOPE) {
            return false;
        }
        Interactions interactions = new Interactions(regression, mains, rows, tree.variables(), chosen);
        double before = regression.logBayesFactor();
        interactions.add();
        interactions.addSplits(contexts, nodes(contexts));
        double pace = sweep(regression, FIRST_SWEEPS);
        if (regression.logBayesFactor() + LAST_SWEEPS * Math.max(0, pace) + HOPE + HOPE_SHARE * Math.abs(bar) < bar) {
            return false;
        }
        for (int round = 1;
                round < MOST_ROUNDS
                        && regression.logBayesFactor() > before + (SMALL_GAIN_OF_ROUND + SMALL_SHARE_OF_ROUND * before);
                round++) {

            before = regression.logBayesFactor();
            sweep(regression, interactions.add() ? SWEEPS_PER_ROUND : 0);
        }

        sweep(regression, LAST_SWEEPS);
        sweep(regression, regression.dropNoise() ? SWEEPS_PER_ROUND : 0);
        return true;
    }

    /** About the log-likelihood gained by the variables that the contexts do without. */
    private static double worthOfOthers(Regression regression, int[] chosen, DecisionTree contexts) {
        BitSet parents = Bits.of(contexts.parents());
        return IntStream.range(0, chosen.length)
                .filter(i -> !parents.get(chosen[i]))
                .mapToDouble(i -> regression.covariates.get(i).importance() / 2)
                .sum();
    }

    /** Returns the gain of the last sweep. */
    private double sweep(Regression regression, int most) {
        double gain = Double.POSITIVE_INFINITY;
        for (int sweep = 0;
                sweep < most && (sweep < 2 || Math.abs(gain) > SMALL_GAIN + SMALL_SHARE * regression.logBayesFactor());
                sweep++) {
            gain = regression.sweep();
            workers.checkpoint();
        }
        return gain;
    }

    /** The context and the rows of each node of a tree. */
    private List<Covariate.Group> nodes(DecisionTree contexts) {
        List<Covariate.Group> nodes =
                new ArrayList<>(List.of(new Covariate.Group(Context.any(tree.variables()), allRows)));
        for (DecisionTree.Split any : contexts.splits()) {
            DecisionTree.LevelSplit split = (DecisionTree.LevelSplit) any;
            int[] branches =
                    split.branchOfOutcome().stream().mapToInt(Integer::intValue).toArray();
            nodes.addAll(nodes.get(split.node()).divide(rows, tree.variables(), split.variable(), branches));
        }
        return nodes;
    }

    private int[][] rowsOfFlorets(int variable, DecisionTree shape, List<Covariate.Group> nodes) {
        int[] floretOfCell = tree.floretsOf(variable, shape);
        IntArrayList[] ofFloret = new IntArrayList[tree.branching(variable).florets()];
        Arrays.setAll(ofFloret, floret -> new IntArrayList());
        for (int node : leaves(shape)) {
            ofFloret[floretOfCell[shape.cellAt(node)]].add(nodes.get(node).rows);
        }
        return Arrays.stream(ofFloret).map(IntArrayList::toArray).toArray(int[][]::new);
    }

    /** The splits that decide the floret come first, and the bands under them. */
    private Draft draft(
            int variable,
            List<Total> totals,
            DecisionTree shape,
            List<Covariate.Group> nodes,
            Regression regression,
            Limits limits) {
        int[] tops = leaves(shape);
        int most = Math.min(limits.splits, (totals.size() == 1 ? MOST_BANDS : MOST_BANDS_OF_SEVERAL) - 1);
        DecisionTree.Builder builder = shape.asTree();
        int[] read = totals.stream()
                .flatMapToInt(total -> Arrays.stream(total.variables()))
                .distinct()
                .toArray();
        int[][] points;
        Bands.Splitter splitter;
        if (read.length == 1 && (rows.variable(read[0]).ordinal() || rows.arity(read[0]) == 2)) {
            // The bands of one scale are plainer as runs of its levels.
            int[] places = places(read[0]);
            points = new int[][] {
                Arrays.stream(allRows)
                        .map(row -> places[rows.outcome(row, read[0])])
                        .toArray()
            };
            splitter = (node, total, cuts) -> builder.split(
                    node,
                    read[0],
                    Arrays.stream(places)
                            .map(place -> (int) Arrays.stream(cuts)
                                    .filter(cut -> cut <= place)
                                    .count())
                            .toArray());
        } else {
            points = totals.stream()
                    .map(total -> Rounding.ofRows(total, regression.covariates, rows))
                    .toArray(int[][]::new);
            splitter = (node, total, cuts) -> builder.split(node, totals.get(total), cuts);
        }
        Bands bands = new Bands(
                points,
                Arrays.stream(tops).mapToObj(node -> nodes.get(node).rows).toList(),
                rows,
                variable,
                regression.response,
                most);
        Map<Integer, double[][]> ofLeaf = new HashMap<>();
        for (int group = 0; group < tops.length; group++) {
            bands.graft(
                    group,
                    splitter,
                    tops[group],
                    (node, fitted, counts) -> ofLeaf.put(node, new double[][] {fitted, counts}));
        }
        DecisionTree cells = builder.build();
        int arity = rows.arity(variable);
        double[] fitted = new double[cells.size() * arity];
        double[] counts = new double[fitted.length];
        ofLeaf.forEach((node, tallies) -> {
            System.arraycopy(tallies[0], 0, fitted, cells.cellAt(node) * arity, arity);
            System.arraycopy(tallies[1], 0, counts, cells.cellAt(node) * arity, arity);
        });
        Draft draft = new Draft(
                        tree,
                        variable,
                        cells,
                        counts,
                        IntStream.range(0, cells.size()).toArray(),
                        StageMap.Unstored.POOLED)
                .poolUnobserved();
        StageMap map = draft.stageMap();
        double[] expected = draft.recount(fitted).counts(map);
        double stray = STRAY_ROWS / (STRAY_ROWS + Vectors.sum(counts));
        double[] probabilities = new double[expected.length];
        for (int stage = 0; stage < map.size(); stage++) {
            double size =
                    Arrays.stream(expected, stage * arity, (stage + 1) * arity).sum();
            for (int outcome : map.outcomes(stage)) {
                double even = 1.0 / map.edges(stage);
                probabilities[stage * arity + outcome] =
                        size == 0 ? even : (1 - stray) * expected[stage * arity + outcome] / size + stray * even;
            }
        }
        return draft.guidedBy(Stratum.of(map, draft.counts(map), probabilities));
    }

    private static int[] leaves(DecisionTree tree) {
        return IntStream.range(0, tree.nodes())
                .filter(node -> tree.cellAt(node) != Cells.UNSTORED)
                .toArray();
    }

    /** The place of each outcome on a variable's scale. Those that are off it come last. */
    private int[] places(int variable) {
        int[] scale = rows.scale(variable);
        int[] places = new int[rows.arity(variable)];
        Arrays.setAll(places, outcome -> scale.length + outcome);
        IntStream.range(0, scale.length).forEach(place -> places[scale[place]] = place);
        return places;
    }
}
