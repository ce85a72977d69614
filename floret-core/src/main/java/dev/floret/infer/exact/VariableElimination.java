package dev.floret.infer.exact;

import dev.floret.model.Context;
import dev.floret.model.StagedTree;
import dev.floret.model.tree.StageMap;
import dev.floret.support.Interrupts;
import dev.floret.support.LogSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Bucket elimination (Dechter 1999), in logs. Its cost follows the largest table, whatever the model's order. */
public final class VariableElimination implements Summation {
    // A word of an unfolding costs about as much time as this many table entries.
    private static final int ENTRIES_PER_WORD = 2;
    // The same, where decision trees must be followed.
    private static final int ENTRIES_PER_WORD_OF_TREES = 12;
    // How many times longer an entry takes to fill if a total must be summed for it.
    private static final int COST_OF_TOTALS = 2;

    private final StagedTree model;
    private final int[] variables;
    private final int kept;
    // The allowed outcomes of each variable; tables are indexed by places in these lists.
    private final int[][] domains;
    private final int[] sizes;
    private final List<BitSet> scopes = new ArrayList<>();
    private final EliminationOrder order;

    /** Plans to sum the weights of some variables, each of which depends on its scope alone. */
    VariableElimination(
            StagedTree model,
            int[] variables,
            int[][] domains,
            IntFunction<int[]> scopeOf,
            int kept,
            long mostEntries) {
        this.model = model;
        this.variables = variables;
        this.kept = kept;
        this.domains = Arrays.copyOf(domains, variables[variables.length - 1] + 1);
        this.sizes =
                Arrays.stream(this.domains).mapToInt(domain -> domain.length).toArray();
        for (int v : variables) {
            BitSet scope = new BitSet();
            Arrays.stream(scopeOf.apply(v)).forEach(p -> scope.set(p, sizes[p] > 1));
            scope.set(v, sizes[v] > 1);
            scopes.add(scope);
        }
        boolean totals = Arrays.stream(variables)
                .anyMatch(v -> model.stratum(v).map().cells().hasTotals());
        this.order = new EliminationOrder(scopes, sizes, kept, totals ? mostEntries / COST_OF_TOTALS : mostEntries);
    }

    public static VariableElimination of(
            StagedTree model, BitSet relevant, Context context, int kept, long mostEntries) {
        int[][] domains = new int[relevant.length()][];
        Arrays.setAll(domains, v -> context.outcomes(v).stream().toArray());
        IntFunction<int[]> parents = v -> model.stratum(v).map().parentsWithin(context);
        return new VariableElimination(model, relevant.stream().toArray(), domains, parents, kept, mostEntries);
    }

    boolean isAffordable() {
        return order.isComplete();
    }

    /** The cost of elimination is known beforehand, so an unfolding gets that long to prove itself cheaper. */
    long rivalBudget(long most) {
        boolean trees = Arrays.stream(variables)
                .anyMatch(v -> !model.stratum(v).map().cells().areConfigurations());
        return isAffordable()
                ? Math.min(most, order.cost() / (trees ? ENTRIES_PER_WORD_OF_TREES : ENTRIES_PER_WORD))
                : most;
    }

    @Override
    public double[] sum(StageWeights weights) {
        int[] sequence = order.sequence();
        int[] turn = new int[sizes.length];
        Arrays.fill(turn, sequence.length);
        for (int i = 0; i < sequence.length; i++) {
            turn[sequence[i]] = i;
        }
        List<List<Factor>> buckets = Stream.<List<Factor>>generate(ArrayList::new)
                .limit(sequence.length + 1L)
                .toList();
        int[] history = Arrays.stream(domains).mapToInt(domain -> domain[0]).toArray();
        for (int i = 0; i < variables.length; i++) {
            file(table(variables[i], scopes.get(i), history, weights), buckets, turn);
        }
        for (int i = 0; i < sequence.length; i++) {
            Interrupts.check();
            file(Factor.sumOut(sequence[i], buckets.get(i), sizes), buckets, turn);
            buckets.get(i).clear();
        }
        double[] sums = new double[model.variables().get(kept).arity()];
        Arrays.fill(sums, LogSpace.ZERO);
        for (int place = 0; place < sizes[kept]; place++) {
            int at = place;
            sums[domains[kept][place]] = buckets.get(sequence.length).stream()
                    .mapToDouble(factor -> factor.logs[factor.scope.length == 0 ? 0 : at])
                    .reduce(0, Double::sum);
        }
        return sums;
    }

    /** Puts a factor with the first of its variables to be summed out. */
    private static void file(Factor factor, List<List<Factor>> buckets, int[] turn) {
        buckets.get(Arrays.stream(factor.scope).map(v -> turn[v]).min().orElse(buckets.size() - 1))
                .add(factor);
    }

    /** Outside the scope any allowed outcome gives the same stage, so the history may hold leftovers there. */
    private Factor table(int variable, BitSet scope, int[] history, StageWeights weights) {
        StageMap map = model.stratum(variable).map();
        Factor factor = new Factor(scope, sizes);
        int[] parents = scope.get(0, variable).stream().toArray();
        int[] places = new int[parents.length];
        Arrays.stream(parents).forEach(parent -> history[parent] = domains[parent][0]);
        // The variable itself comes last in its scope, so it runs slowest.
        int configurations = factor.logs.length / sizes[variable];
        for (int entry = 0; entry < configurations; entry++) {
            int stage = map.stageOf(history);
            for (int place = 0; place < sizes[variable]; place++) {
                factor.logs[place * configurations + entry] = weights.log(variable, stage, domains[variable][place]);
            }
            boolean carry = true;
            for (int i = 0; i < places.length && carry; i++) {
                carry = ++places[i] == sizes[parents[i]];
                places[i] = carry ? 0 : places[i];
                history[parents[i]] = domains[parents[i]][places[i]];
            }
        }
        return factor;
    }
}
