package dev.floret.staging.bound;

import com.carrotsearch.hppc.DoubleArrayList;
import com.carrotsearch.hppc.IntArrayList;
import dev.floret.support.Gamma;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/**
 * Bounds under a symmetric Dirichlet prior. Let h(x) = ln Γ(x) - x ln x + x, which falls slowly as x grows. With a prior
 * of α on each of k levels and c = counts + α, the log marginal likelihood is the log-likelihood of c under its own
 * proportions, plus Σ (h(c) - h(α)) - h(Σ c) + h(k α), plus a multiple of α that no join changes. {@link
 * LikelihoodCeilings} bounds the first part. The second is read from a table of h, except that a level which occurs on
 * one side only is given the h(c) that it had there.
 */
public final class DirichletCeilings implements Ceilings<double[]> {
    /** The table of h runs from this to its inverse. */
    public static final double LEAST_PRIOR = 0x1p-100;

    // Keeps a number's exponent and six leading bits, over which h changes by less than 1/64.
    private static final int DROPPED_BITS = 46;
    private static final long FIRST = Double.doubleToRawLongBits(LEAST_PRIOR) >> DROPPED_BITS;
    private static final double[] H = LongStream.rangeClosed(FIRST, FIRST + place(1 / LEAST_PRIOR))
            .mapToDouble(bits -> h(Double.longBitsToDouble(bits << DROPPED_BITS)))
            .toArray();

    private final int levels;
    private final ToDoubleFunction<double[]> priorOf;
    private final double margin;
    private final LikelihoodCeilings likelihood;
    // For each level, the slots in which it occurs and their c.
    private final IntArrayList[] slotsWith;
    private final DoubleArrayList[] raisedOf;
    // For each slot, its α, its Σ c, the number of levels that occur in it, and its part of the bound.
    private final double[] priors;
    private final double[] totals;
    private final double[] supports;
    private final double[] credits;
    private final double[] unshared;

    /** Bounds that are raised by a margin for rounding. */
    public DirichletCeilings(int levels, int slots, ToDoubleFunction<double[]> priorOf, double margin) {
        this.levels = levels;
        this.priorOf = priorOf;
        this.margin = margin;
        this.likelihood = new LikelihoodCeilings(levels, slots, raised -> 0);
        this.slotsWith = new IntArrayList[levels];
        this.raisedOf = new DoubleArrayList[levels];
        Arrays.setAll(slotsWith, level -> new IntArrayList());
        Arrays.setAll(raisedOf, level -> new DoubleArrayList());
        this.priors = new double[slots];
        this.totals = new double[slots];
        this.supports = new double[slots];
        this.credits = new double[slots];
        this.unshared = new double[slots];
    }

    @Override
    public void set(int slot, double[] tally) {
        double[] raised = raised(tally);
        likelihood.set(slot, raised);
        priors[slot] = priorOf.applyAsDouble(tally);
        totals[slot] = Vectors.sum(raised);
        for (int level : occurring(tally)) {
            slotsWith[level].add(slot);
            raisedOf[level].add(raised[level]);
            supports[slot]++;
        }
        credits[slot] = credit(priors[slot], totals[slot], supports[slot]);
    }

    @Override
    public double[] of(double[] tally, int end) {
        double[] raised = raised(tally);
        double[] bounds = likelihood.of(raised, end);
        int[] occurring = occurring(tally);
        System.arraycopy(supports, 0, unshared, 0, end);
        for (int level : occurring) {
            addShared(level, raised[level], bounds, end);
        }
        addRest(priorOf.applyAsDouble(tally), Vectors.sum(raised), occurring.length, bounds, end);
        return bounds;
    }

    private void addShared(int level, double own, double[] bounds, int end) {
        int[] slots = slotsWith[level].buffer;
        double[] others = raisedOf[level].buffer;
        int found = Arrays.binarySearch(slots, 0, slotsWith[level].size(), end);
        double remainder = hAtLeast(own);
        for (int i = 0, count = found < 0 ? -1 - found : found; i < count; i++) {
            bounds[slots[i]] += hAtMost(own + others[i]) - remainder - hAtLeast(others[i]);
            unshared[slots[i]]--;
        }
    }

    private void addRest(double prior, double total, int support, double[] bounds, int end) {
        double credit = credit(prior, total, support) + margin;
        for (int slot = 0; slot < end; slot++) {
            double joined = prior + priors[slot];
            bounds[slot] += credit
                    + credits[slot]
                    - (support + unshared[slot]) * hAtLeast(joined)
                    - hAtLeast(total + totals[slot])
                    + hAtMost(levels * joined);
        }
    }

    private double credit(double prior, double total, double support) {
        return support * hAtMost(prior) + hAtMost(total) - hAtLeast(levels * prior);
    }

    private int[] occurring(double[] tally) {
        return Vectors.seen(Arrays.copyOf(tally, levels));
    }

    private double[] raised(double[] tally) {
        double prior = priorOf.applyAsDouble(tally);
        double[] raised = new double[levels];
        Arrays.setAll(raised, level -> Math.max(0, tally[level]) + prior);
        return raised;
    }

    private static double hAtMost(double x) {
        return H[place(x)];
    }

    private static double hAtLeast(double x) {
        return H[place(x) + 1];
    }

    private static int place(double x) {
        return (int) ((Double.doubleToRawLongBits(x) >> DROPPED_BITS) - FIRST);
    }

    /** For a large x the terms of the definition nearly cancel, and Stirling's series is better. */
    private static double h(double x) {
        return x > 1e3 ? Math.log(2 * Math.PI / x) / 2 + 1 / (12 * x) : Gamma.log(x) - x * Math.log(x) + x;
    }
}
