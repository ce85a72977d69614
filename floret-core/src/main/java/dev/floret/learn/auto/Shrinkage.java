package dev.floret.learn.auto;

import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.List;

/** How often each strength of a {@link Division} occurs. It is learnt from one variable's own divisions. */
public final class Shrinkage {
    /** Jeffreys' prior rows for each level, in a context that has no wider one. */
    public static final double ROOT_PRIOR = 0.5;

    static final Shrinkage EVEN = new Shrinkage(oneOfEach());

    private static final int ROUNDS = 2;

    private final double[] logWeights;

    private Shrinkage(double[] weights) {
        double total = Vectors.sum(weights);
        this.logWeights =
                Arrays.stream(weights).map(weight -> Math.log(weight / total)).toArray();
    }

    /** Sets the mean of a node that has no wider context. */
    static void estimateRoot(ContextNode root, int[] outcomes) {
        System.arraycopy(jeffreys(root.counts, outcomes), 0, root.mean, 0, root.mean.length);
    }

    /** The posterior mean under Jeffreys' prior on the possible outcomes. */
    static double[] jeffreys(double[] counts, int[] outcomes) {
        double[] mean = new double[counts.length];
        double total = Vectors.sum(counts) + ROOT_PRIOR * outcomes.length;
        Arrays.stream(outcomes).forEach(outcome -> mean[outcome] = (counts[outcome] + ROOT_PRIOR) / total);
        return mean;
    }

    /** Sets the means below some roots, under the weights that a few rounds of EM fit to their divisions. */
    static void fit(List<ContextNode> roots) {
        List<ContextNode> divided =
                roots.stream().flatMap(root -> root.divided().stream()).toList();
        Shrinkage prior = EVEN;
        for (int round = 0; round <= ROUNDS; round++) {
            double[] weights = oneOfEach();
            for (ContextNode node : divided) {
                if (node.children.size() == 1) {
                    System.arraycopy(node.mean, 0, node.children.get(0).mean, 0, node.mean.length);
                } else {
                    Division division = prior.of(node);
                    double[] posterior = division.estimate(node);
                    Vectors.add(weights, posterior);
                    for (ContextNode part : node.children) {
                        if (round == ROUNDS && part.children.isEmpty() && part.total > 0) {
                            part.sample = new NearCertainty.Sample(
                                    part.counts, part.mean, division.logPredictive(part, posterior), node.mean);
                        }
                    }
                }
            }
            prior = new Shrinkage(weights);
        }
    }

    Division of(ContextNode node) {
        return new Division(node.counts, node.mean, logWeights);
    }

    private static double[] oneOfEach() {
        double[] weights = new double[Division.STRENGTHS];
        Arrays.fill(weights, 1);
        return weights;
    }
}
