package dev.floret.staging.bound;

import dev.floret.support.Vectors;
import java.util.function.ToDoubleFunction;

/**
 * Bounds from the likelihood that a join must lose. For m and n observations with proportions p and q, the loss is
 * m KL(p, r) + n KL(q, r), where r is their pool. As KL(p, r) is at least Σ (√p - √r)², the loss is at least
 * Σ (√p - √q)² m n / (m + n).
 */
public final class LikelihoodCeilings implements Ceilings<double[]> {
    private final int levels;
    private final ToDoubleFunction<double[]> credit;
    private final Columns roots;
    private final double[] inverseTotals;
    private final double[] credits;

    /** Bounds for a score under which a join gains at most the credits of its two tallies, less that loss. */
    public LikelihoodCeilings(int levels, int slots, ToDoubleFunction<double[]> credit) {
        this.levels = levels;
        this.credit = credit;
        this.roots = new Columns(levels, slots);
        this.inverseTotals = new double[slots];
        this.credits = new double[slots];
    }

    @Override
    public void set(int slot, double[] tally) {
        roots.set(slot, roots(tally));
        inverseTotals[slot] = 1 / total(tally);
        credits[slot] = credit.applyAsDouble(tally);
    }

    @Override
    public double[] of(double[] tally, int end) {
        double[] bounds = roots.dot(roots(tally), end);
        double inverseTotal = 1 / total(tally);
        double own = credit.applyAsDouble(tally);
        for (int slot = 0; slot < end; slot++) {
            bounds[slot] = own + credits[slot] - (2 - 2 * bounds[slot]) / (inverseTotal + inverseTotals[slot]);
        }
        return bounds;
    }

    // Subtraction can round a count a little below 0.
    private double total(double[] tally) {
        return Math.max(0, Vectors.sum(tally, 0, levels));
    }

    private double[] roots(double[] tally) {
        double total = total(tally);
        double[] root = new double[levels];
        for (int level = 0; level < levels; level++) {
            root[level] = tally[level] > 0 && total > 0 ? Math.sqrt(tally[level] / total) : 0;
        }
        return root;
    }
}
