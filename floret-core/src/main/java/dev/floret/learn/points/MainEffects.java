package dev.floret.learn.points;

import dev.floret.data.Variable;
import dev.floret.data.check.Memory;
import dev.floret.learn.count.SparseRows;
import dev.floret.model.Context;
import dev.floret.support.Bits;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The covariates that stand for whole variables. All regressions on one table share their rows. */
final class MainEffects {
    private final List<Variable> variables;
    // By variable, the rows of each outcome but the commonest.
    private final List<List<Covariate.Group>> groups;
    private final int[] commonest;
    private final int[] costs;
    private final Curves curves;

    /** @param variables those of the rows, and any after them */
    MainEffects(SparseRows rows, List<Variable> variables, Curves curves) {
        this.variables = variables;
        this.curves = curves;
        commonest = new int[rows.variables()];
        costs = new int[rows.variables()];
        groups = new ArrayList<>();
        Memory memory = new Memory("the search's copy of the rows");
        int[] all = IntStream.range(0, rows.size()).toArray();
        for (int v = 0; v < rows.variables(); v++) {
            int variable = v;
            int[][] byOutcome =
                    rows.divide(all, v, IntStream.range(0, rows.arity(v)).toArray());
            commonest[v] = Vectors.argmax(rows.totals(v));
            costs[v] = all.length - byOutcome[commonest[v]].length;
            memory.take((double) Integer.BYTES * costs[v]);
            groups.add(others(v)
                    .mapToObj(x ->
                            new Covariate.Group(Context.of(variables, Map.of(variable, Bits.of(x))), byOutcome[x]))
                    .toList());
        }
    }

    /** The rows that a sweep passes over for a variable. */
    int cost(int variable) {
        return costs[variable];
    }

    int commonest(int variable) {
        return commonest[variable];
    }

    /** The rows with each of a variable's {@link #others}. */
    List<Covariate.Group> groups(int variable) {
        return groups.get(variable);
    }

    /**
     * A scale gets a trend and some curves, and other levels get an effect each. Numbers that were not declared a scale
     * get both, as do words on a hidden one, and the priors find out which serve.
     */
    Covariate of(int v) {
        Variable variable = variables.get(v);
        int[] outcomes = others(v).toArray();
        int[] scale = outcomes.length > 1 ? variable.scale() : new int[0];
        List<Covariate.Term> terms = new ArrayList<>();
        List<double[]> own = outcomes.length > 1 ? curves.of(v) : List.of();
        for (double[] curve : own) {
            // Halved, a standardised term spans about as much as a binary one.
            terms.add(new Covariate.Term(
                    terms.isEmpty() ? Covariate.Kind.TREND : Covariate.Kind.CURVE,
                    0,
                    Arrays.stream(outcomes)
                            .mapToDouble(x -> (curve[x] - curve[commonest[v]]) / 2)
                            .toArray()));
        }
        BitSet smooth = variable.ordinal() ? Bits.of(scale) : new BitSet();
        Object kind = outcomes.length >= Curves.MANY_LEVELS
                ? variable
                : own.isEmpty() ? Covariate.Kind.LEVEL : Covariate.Kind.CURVE;
        IntStream.range(0, outcomes.length)
                .filter(i -> !smooth.get(outcomes[i]))
                .forEach(i -> terms.add(new Covariate.Term(kind, i, 1)));
        if (outcomes.length > 1 && !smooth.get(commonest[v])) {
            terms.add(new Covariate.Term(
                    kind, 0, Arrays.stream(outcomes).mapToDouble(x -> -1).toArray()));
        }
        return new Covariate(groups.get(v), terms, null);
    }

    /** All outcomes of a variable but the commonest. */
    IntStream others(int variable) {
        return IntStream.range(0, variables.get(variable).arity()).filter(x -> x != commonest[variable]);
    }
}
