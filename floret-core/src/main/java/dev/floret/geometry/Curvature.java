package dev.floret.geometry;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.FloretException;
import dev.floret.support.Bits;
import dev.floret.support.Budget;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sums, over stages, the variance of a stage's visits that the scores leave unexplained. An edge's
 * <em>news</em> is the change that it makes to the visits expected. Scores explain the news that the
 * positions of a stage have in common. Only positions that can lead to the stage have any news.
 */
final class Curvature {
    private static final long MOST_STEPS = 1_500_000_000;

    private final Skeleton skeleton;
    private final Chances chances;
    private final Budget budget = Limits.budget("its curvature", MOST_STEPS);
    private final int[][] parents;
    private final int[][] members;
    // By node: the visits expected from it on, and after its own step.
    private final double[] ahead;
    private final double[] afterStep;
    // By stage: the mean news of each edge, and the number and mass of the positions that have news.
    private final double[][] common;
    private final int[] informed;
    private final double[] informedMass;

    Curvature(Skeleton skeleton, Chances chances) {
        this.skeleton = skeleton;
        this.chances = chances;
        List<IntArrayList> above = lists(skeleton.root() + 1);
        List<IntArrayList> inStage = lists(skeleton.stages());
        for (int node = 1; node <= skeleton.root(); node++) {
            inStage.get(skeleton.stageOf(node)).add(node);
            for (int rank = 0; rank < skeleton.edges(node); rank++) {
                above.get(skeleton.child(node, rank)).add(node);
            }
        }
        parents = above.stream().map(IntArrayList::toArray).toArray(int[][]::new);
        members = inStage.stream().map(IntArrayList::toArray).toArray(int[][]::new);
        ahead = new double[parents.length];
        afterStep = new double[parents.length];
        common = IntStream.range(0, members.length)
                .mapToObj(stage -> new double[skeleton.edges(skeleton.firstOf(stage))])
                .toArray(double[][]::new);
        informed = new int[members.length];
        informedMass = new double[members.length];
    }

    double squared() {
        double sum = 0;
        for (int stage = 0; stage < members.length; stage++) {
            double visits = chances.visits(stage);
            sum += (common[stage].length - 1) * (unexplained(lookAhead(stage)) / visits / visits);
        }
        if (!Double.isFinite(sum)) {
            throw new FloretException("some stages are so rare that the curvature is beyond the range of a double");
        }
        return sum;
    }

    /** Finds the visits expected at a stage's positions and their ancestors, and returns those nodes. */
    private int[] lookAhead(int stage) {
        BitSet reached = Bits.of(members[stage]);
        IntArrayList nodes = new IntArrayList();
        long steps = 0;
        for (int node = members[stage][0]; node >= 0; node = reached.nextSetBit(node + 1)) {
            afterStep[node] = chances.expectedAfter(node, ahead);
            ahead[node] = afterStep[node] + (skeleton.stageOf(node) == stage ? 1 : 0);
            for (int parent : parents[node]) {
                reached.set(parent);
            }
            nodes.add(node);
            steps += parents[node].length + 2L * skeleton.edges(node);
        }
        budget.spend(steps);
        return nodes.toArray();
    }

    private double unexplained(int[] nodes) {
        for (int node : nodes) {
            int stage = skeleton.stageOf(node);
            informed[stage]++;
            informedMass[stage] += chances.reach(node);
            double share = chances.reach(node) / chances.visits(stage);
            for (int rank = 0; rank < common[stage].length; rank++) {
                common[stage][rank] += share * news(node, rank);
            }
        }
        double variance = 0;
        for (int node : nodes) {
            double[] mean = common[skeleton.stageOf(node)];
            for (int rank = 0; rank < mean.length; rank++) {
                double residual = news(node, rank) - mean[rank];
                variance += chances.reach(node) * chances.edge(node, rank) * residual * residual;
            }
        }
        for (int node : nodes) {
            variance += settle(skeleton.stageOf(node));
            ahead[node] = 0;
        }
        return variance;
    }

    /** Returns the residual variance at a stage's positions that have no news, and clears its sums. */
    private double settle(int stage) {
        if (informed[stage] == 0) {
            return 0;
        }
        double uninformed =
                informed[stage] == members[stage].length ? 0 : Math.max(0, chances.visits(stage) - informedMass[stage]);
        double variance = 0;
        for (int rank = 0; rank < common[stage].length; rank++) {
            variance += uninformed * chances.edge(members[stage][0], rank) * common[stage][rank] * common[stage][rank];
            common[stage][rank] = 0;
        }
        informed[stage] = 0;
        informedMass[stage] = 0;
        return variance;
    }

    private double news(int node, int rank) {
        return ahead[skeleton.child(node, rank)] - afterStep[node];
    }

    private static List<IntArrayList> lists(int count) {
        return Stream.generate(IntArrayList::new).limit(count).toList();
    }
}
