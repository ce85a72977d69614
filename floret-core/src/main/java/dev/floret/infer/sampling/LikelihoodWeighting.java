package dev.floret.infer.sampling;

import dev.floret.support.LogSpace;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Likelihood weighting (Fung and Chang 1989): E[x | evidence] = sum(w x) / sum(w) over independent paths, where w is
 * the probability of the evidence on a path. The variance of the weights cannot reveal a heavy path that was never
 * drawn, so every error allows for one more path of the greatest weight possible. Where that allowance would dominate,
 * as it does under much evidence, the method declines.
 */
public final class LikelihoodWeighting {
    private static final int DRAWS_PER_TRIAL_DRAW = 32;
    // Markov chains give means so slowly that weighting is the more accurate well after its allowance leads.
    private static final double PATIENCE_FOR_MEANS = 4;

    private final double logHeaviest;
    private int draws;
    // Sums of w, w², wx, w²x and w²x², where w is a share of the greatest weight and x is a value.
    private double weight;
    private double squaredWeight;
    private final double[] weighted;
    private final double[] squareWeighted;
    private final double[] squares;

    private LikelihoodWeighting(double logHeaviest, int values) {
        this.logHeaviest = logHeaviest;
        weighted = new double[values];
        squareWeighted = new double[values];
        squares = new double[values];
    }

    /** Weighs paths, on each of which {@code measure} writes some values from 0 to 1. */
    public static Optional<LikelihoodWeighting> of(
            GibbsSampler chain, int draws, int values, Consumer<double[]> measure) {
        LikelihoodWeighting sums = new LikelihoodWeighting(chain.logHeaviestDraw(), values);
        double[] measured = new double[values];
        double leastShare = 1 / Math.sqrt(draws) / (values > 0 ? PATIENCE_FOR_MEANS : 1);
        while (sums.draws < draws) {
            double logWeight = chain.draw();
            sums.draws++;
            if (logWeight != LogSpace.ZERO) {
                measure.accept(measured);
                sums.add(Math.exp(logWeight - sums.logHeaviest), measured);
            }
            if (sums.draws == draws / DRAWS_PER_TRIAL_DRAW && sums.weight / sums.draws < leastShare) {
                return Optional.empty();
            }
        }
        return Optional.of(sums);
    }

    public Estimate mass() {
        double error = Math.sqrt(Math.max(0, squaredWeight - weight * weight / draws) + 1);
        return Estimate.of(weight / draws, error / draws).times(Estimate.exact(logHeaviest));
    }

    public Estimate[] means() {
        Estimate[] means = new Estimate[weighted.length];
        Arrays.setAll(means, i -> {
            double mean = weighted[i] / weight;
            double spread = squares[i] - 2 * mean * squareWeighted[i] + mean * mean * squaredWeight;
            return Estimate.of(mean, Math.sqrt(Math.max(0, spread) + 1) / weight);
        });
        return means;
    }

    private void add(double share, double[] values) {
        weight += share;
        squaredWeight += share * share;
        for (int i = 0; i < values.length; i++) {
            double term = share * values[i];
            weighted[i] += term;
            squareWeighted[i] += share * term;
            squares[i] += term * term;
        }
    }
}
