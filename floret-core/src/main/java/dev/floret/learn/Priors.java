package dev.floret.learn;

import dev.floret.data.Names;
import dev.floret.model.Configurations;
import dev.floret.model.Context;
import dev.floret.model.EventTree;
import dev.floret.model.StageMap;
import dev.floret.staging.StagingSearch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Dirichlet parameters that a user gave to some edges. The other edges keep BDeu's. */
record Priors(List<Priors.Given> given) {
    static final Priors NONE = new Priors(List.of());

    record Given(Map<String, List<String>> edges, double mass) {}

    Priors and(Map<String, List<String>> edges, double mass) {
        if (edges.isEmpty() || !(mass > 0 && Double.isFinite(mass))) {
            throw new IllegalArgumentException("a prior needs an edge and a mass above 0");
        }
        Given next = new Given(
                edges.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, edge -> List.copyOf(edge.getValue()))),
                mass);
        return new Priors(Stream.concat(given.stream(), Stream.of(next)).toList());
    }

    boolean isEmpty() {
        return given.isEmpty();
    }

    /** The search, judging one variable's situations by these priors. */
    StagingSearch around(StagingSearch search, EventTree tree, int variable) {
        if (of(tree, variable).isEmpty()) {
            return search;
        }
        BiConsumer<int[], double[]> overrule = overrule(tree, variable);
        return (problem, start, maxSteps) -> search.run(
                problem.withPriors((prior, cell) -> overrule.accept(problem.context(cell), prior)), start, maxSteps);
    }

    /** Replaces the BDeu prior of a variable's stages, at {@code stage * arity + outcome}, with the sum of their situations'. */
    void applyTo(double[] prior, StageMap map, double alpha) {
        if (of(map.tree(), map.index()).isEmpty()) {
            return;
        }
        if (!(map.cells() instanceof Configurations cells && cells.parents().length == map.index())) {
            throw new IllegalArgumentException(
                    "a prior on " + Names.quote(map.variable().name())
                            + " needs its situations listed; start from the full tree or from independence");
        }
        BiConsumer<int[], double[]> overrule = overrule(map.tree(), map.index());
        double[] logShares = map.tree().logShares(map.index(), cells);
        Arrays.fill(prior, 0);
        for (int cell = 0; cell < cells.size(); cell++) {
            int stage = map.stageOfCell(cell);
            if (stage != StageMap.NO_STAGE) {
                int[] outcomes = map.outcomes(stage);
                double[] own = new double[outcomes.length];
                Arrays.fill(own, alpha * Math.exp(logShares[cell]) / own.length);
                overrule.accept(cells.outcomes(cell), own);
                for (int rank = 0; rank < own.length; rank++) {
                    prior[stage * map.variable().arity() + outcomes[rank]] += own[rank];
                }
            }
        }
    }

    /** Takes a situation's path and the parameters of its edges, and changes those that were given. */
    private BiConsumer<int[], double[]> overrule(EventTree tree, int variable) {
        List<Given> own = of(tree, variable);
        List<Context> contexts = own.stream()
                .map(edge -> Context.named(tree.variables(), edge.edges))
                .toList();
        return (path, prior) -> {
            int[] history = Arrays.copyOf(path, tree.size());
            int[] outcomes =
                    tree.branching(variable).outcomes(tree.branching(variable).floretOf(history));
            for (int rank = 0; rank < outcomes.length; rank++) {
                history[variable] = outcomes[rank];
                for (int i = 0; i < own.size(); i++) {
                    prior[rank] = contexts.get(i).contains(history) ? own.get(i).mass : prior[rank];
                }
            }
        };
    }

    private List<Given> of(EventTree tree, int variable) {
        return given.stream()
                .filter(edge -> edge.edges.keySet().stream()
                                .mapToInt(tree::indexOf)
                                .max()
                                .orElseThrow()
                        == variable)
                .toList();
    }
}
