package dev.floret.learn.points;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.learn.count.SparseRows;
import dev.floret.model.Context;
import dev.floret.model.tree.Branching;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The distribution of one variable given others, as a step to an estimate. It is the regression behind points,
 * neither rounded nor banded, and shrunk less than suits prediction: what both of two such models shrink away is left to
 * confound. Safe for several threads.
 */
public final class Conditional implements Function<int[], double[]> {
    private static final int FIRST_SWEEPS = 6;
    private static final int LATER_SWEEPS = 4;
    private static final int MOST_ROUNDS = 8;
    // A round of interactions that gains less log evidence than this is the last.
    private static final double SMALL_GAIN = 1;

    private final Response response;
    // By variable, outcome and axis.
    private final double[][][] ofLevels;
    private final Map<List<Integer>, Combinations> ofCombinations = new LinkedHashMap<>();
    private final List<Context> contexts = new ArrayList<>();
    private final List<double[]> ofContexts = new ArrayList<>();

    /** The effects of some variables' combinations, by their {@link #key}. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Combinations(int[] variables, LongObjectHashMap<double[]> effects) {}

    private Conditional(Regression regression, List<Variable> given) {
        response = regression.response;
        ofLevels = given.stream()
                .map(variable -> new double[variable.arity()][response.axes()])
                .toArray(double[][][]::new);
        for (Covariate covariate : regression.covariates) {
            List<double[]> effects = IntStream.range(0, response.axes())
                    .mapToObj(covariate::effects)
                    .toList();
            for (int i = 0; i < covariate.groups.size(); i++) {
                int group = i;
                add(
                        covariate.groups.get(group).where,
                        effects.stream().mapToDouble(axis -> axis[group]).toArray());
            }
        }
    }

    /** Fits the last variable of some complete rows. The result takes the outcomes of the others, in their order. */
    public static Function<int[], double[]> ofLast(Dataset data) {
        return ofLast(data, true);
    }

    /** The same, at a fraction of the cost if no interactions are looked for. */
    public static Function<int[], double[]> ofLast(Dataset data, boolean interacting) {
        List<Variable> variables = data.variables();
        int last = variables.size() - 1;
        double[] totals = data.totals(last);
        int[] varying = IntStream.range(0, last)
                .filter(v -> Vectors.seen(data.totals(v)).length > 1)
                .toArray();
        if (varying.length == 0 || Vectors.seen(totals).length < 2) {
            double[] shares = Arrays.stream(totals)
                    .map(total -> data.size() > 0 ? total / data.size() : 1.0 / totals.length)
                    .toArray();
            return history -> shares.clone();
        }
        SparseRows rows = SparseRows.of(data);
        int[] all = IntStream.range(0, rows.size()).toArray();
        Axes axes = Axes.of(variables.get(last), rows.crosstab(last, last).count(all, 0, all.length));
        Regression regression =
                new Regression(new Response(rows, last, axes, Branching.everywhere(totals.length), new int[][] {all}));
        MainEffects mains = new MainEffects(rows, variables, new Curves(rows));
        Arrays.stream(varying).mapToObj(mains::of).forEach(regression.covariates::add);
        sweep(regression, FIRST_SWEEPS);
        Crossings crossings = new Crossings(regression, rows, variables, varying);
        double before = Double.NEGATIVE_INFINITY;
        for (int round = 0;
                interacting && round < MOST_ROUNDS && regression.logBayesFactor() > before + SMALL_GAIN;
                round++) {
            before = regression.logBayesFactor();
            sweep(regression, crossings.add() ? LATER_SWEEPS : 0);
            sweep(regression, new Interactions(regression, mains, rows, variables, varying).add(0) ? LATER_SWEEPS : 0);
        }
        regression.loosen();
        sweep(regression, LATER_SWEEPS);
        return new Conditional(regression, variables.subList(0, last));
    }

    @Override
    public double[] apply(int[] history) {
        double[] totals = new double[response.axes()];
        for (int v = 0; v < ofLevels.length; v++) {
            Vectors.add(totals, ofLevels[v][history[v]]);
        }
        double[] none = new double[totals.length];
        for (Combinations crossed : ofCombinations.values()) {
            Vectors.add(totals, crossed.effects.getOrDefault(key(crossed.variables, history), none));
        }
        for (int i = 0; i < contexts.size(); i++) {
            if (contexts.get(i).contains(history)) {
                Vectors.add(totals, ofContexts.get(i));
            }
        }
        return response.probabilitiesAt(totals);
    }

    private void add(Context where, double[] effects) {
        int[] tested = where.constrained();
        if (tested.length == 1) {
            where.outcomes(tested[0]).stream().forEach(level -> Vectors.add(ofLevels[tested[0]][level], effects));
        } else if (Arrays.stream(tested).allMatch(v -> where.allowed(v).length == 1) && fitsKey(tested)) {
            LongObjectHashMap<double[]> known = ofCombinations.computeIfAbsent(
                            Arrays.stream(tested).boxed().toList(),
                            first -> new Combinations(tested, new LongObjectHashMap<>()))
                    .effects;
            long key = key(tested, where.firstHistory());
            known.put(key, known.containsKey(key) ? Vectors.plus(known.get(key), effects) : effects);
        } else {
            contexts.add(where);
            ofContexts.add(effects);
        }
    }

    private boolean fitsKey(int[] variables) {
        return Arrays.stream(variables).mapToDouble(v -> ofLevels[v].length).reduce(1, (a, b) -> a * b)
                < Long.MAX_VALUE;
    }

    private long key(int[] variables, int[] history) {
        long key = 0;
        for (int v : variables) {
            key = key * ofLevels[v].length + history[v];
        }
        return key;
    }

    private static void sweep(Regression regression, int times) {
        for (int sweep = 0; sweep < times; sweep++) {
            regression.sweep();
        }
    }
}
