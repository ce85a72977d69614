package dev.floret.geometry;

import dev.floret.model.GraphStage;
import java.util.List;
import java.util.stream.IntStream;

/** Probabilities on a skeleton: of each edge, of reaching each position, and their sums by stage. */
final class Chances {
    private final Skeleton skeleton;
    private final double[][] ofStage;
    private final double[] reach;
    private final double[] visits;

    Chances(Skeleton skeleton, List<GraphStage> stages) {
        this.skeleton = skeleton;
        ofStage = stages.stream()
                .map(stage -> IntStream.range(0, stage.labels().size())
                        .mapToDouble(stage::probability)
                        .toArray())
                .toArray(double[][]::new);
        reach = new double[skeleton.root() + 1];
        visits = new double[stages.size()];
        reach[skeleton.root()] = 1;
        for (int node = skeleton.root(); node != Skeleton.LEAF; node--) {
            visits[skeleton.stageOf(node)] += reach[node];
            for (int rank = 0; rank < skeleton.edges(node); rank++) {
                reach[skeleton.child(node, rank)] += reach[node] * edge(node, rank);
            }
        }
    }

    double edge(int node, int rank) {
        return ofStage[skeleton.stageOf(node)][rank];
    }

    double reach(int node) {
        return reach[node];
    }

    /** The expected number of times that a path meets a stage. */
    double visits(int stage) {
        return visits[stage];
    }

    /** The expectation, over a position's edges, of a value of each node. */
    double expectedAfter(int node, double[] values) {
        double[] probabilities = ofStage[skeleton.stageOf(node)];
        double sum = 0;
        for (int rank = 0; rank < probabilities.length; rank++) {
            sum += probabilities[rank] * values[skeleton.child(node, rank)];
        }
        return sum;
    }
}
