package dev.floret.model;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.model.ChainEventGraph.Edge;
import dev.floret.support.LogSpace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * How probability runs through a {@link ChainEventGraph}, given some evidence. The graph keeps its
 * nodes and edges; those that the evidence rules out have probability 0. Immutable.
 */
public final class Flow {
    private final ChainEventGraph graph;
    private final double[] logWeight;
    // By node: the log probability of the paths to it, and from it, that agree with the evidence.
    private final double[] before;
    private final double[] after;

    Flow(ChainEventGraph graph, Map<String, ? extends Collection<String>> evidence) {
        this.graph = graph;
        List<Edge> edges = graph.edges();
        logWeight = edges.stream()
                .mapToDouble(edge -> Math.log(graph.stageOf(edge.from()).probability(edge.rank())))
                .toArray();
        Context context = Context.named(graph.variables(), evidence);
        for (int variable : context.constrained()) {
            restrict(variable, context.outcomes(variable));
        }
        before = startingAt(0);
        for (Edge edge : edges) {
            before[edge.to()] = LogSpace.add(before[edge.to()], before[edge.from()] + logWeight[edge.index()]);
        }
        if (context.constrained().length == 0) {
            after = new double[graph.nodeCount()];
            return;
        }
        after = startingAt(graph.sink());
        for (int index = edges.size() - 1; index >= 0; index--) {
            Edge edge = edges.get(index);
            after[edge.from()] = LogSpace.add(after[edge.from()], logWeight[index] + after[edge.to()]);
        }
        if (logEvidence() == LogSpace.ZERO) {
            throw new FloretException("the evidence " + context + " has probability 0 in this model");
        }
    }

    /** The log of the probability of the evidence. */
    public double logEvidence() {
        return after[0];
    }

    /** The probability that a path passes through a node. */
    public double reach(int node) {
        return node == graph.sink() ? 1 : probability(before[node] + after[node] - logEvidence());
    }

    /** The probability that a path holds an edge. */
    public double through(Edge edge) {
        return reach(edge.from()) * probability(edge);
    }

    /** The probability of taking an edge from its position; 0 if the evidence cannot follow that position. */
    public double probability(Edge edge) {
        if (logWeight[edge.index()] + after[edge.to()] == LogSpace.ZERO) {
            return 0;
        }
        // Where the evidence says nothing about the next step, the stage's own number comes back unrounded.
        return after[edge.to()] == after[edge.from()]
                ? graph.stageOf(edge.from()).probability(edge.rank())
                : probability(logWeight[edge.index()] + after[edge.to()] - after[edge.from()]);
    }

    /** Cuts the edges with other outcomes. A path skips a variable at the edge after which it cannot meet it. */
    private void restrict(int index, BitSet allowed) {
        Variable variable = graph.variables().get(index);
        List<String> labels = allowed.stream().mapToObj(variable::label).toList();
        boolean maySkip = allowed.get(variable.levels().size());
        boolean[] mayMeet = new boolean[graph.nodeCount()];
        for (int position = graph.sink() - 1; position >= 0; position--) {
            if (graph.variableOf(position) == ChainEventGraph.SEVERAL) {
                throw new FloretException("positions of this tree span depths, so evidence needs it to name variables");
            }
            List<Edge> edges = graph.edgesFrom(position);
            boolean here = graph.variableOf(position) == index;
            mayMeet[position] = here || edges.stream().anyMatch(edge -> mayMeet[edge.to()]);
            for (Edge edge : edges) {
                if (here ? !labels.contains(edge.label()) : !maySkip && mayMeet[position] && !mayMeet[edge.to()]) {
                    logWeight[edge.index()] = LogSpace.ZERO;
                }
            }
        }
        if (!maySkip && !mayMeet[0]) {
            Arrays.fill(logWeight, LogSpace.ZERO);
        }
    }

    private double[] startingAt(int node) {
        double[] masses = new double[graph.nodeCount()];
        Arrays.fill(masses, LogSpace.ZERO);
        masses[node] = 0;
        return masses;
    }

    private static double probability(double log) {
        return Math.min(1, Math.exp(log));
    }
}
