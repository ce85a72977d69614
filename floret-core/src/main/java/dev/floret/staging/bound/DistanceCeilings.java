package dev.floret.staging.bound;

import java.util.Arrays;

/** Bounds where the gain is minus a distance that is at least some multiple of Σ (√p - √q)². */
public final class DistanceCeilings implements Ceilings<double[]> {
    // Above the rounding of a distance and of its bound.
    private static final double MARGIN = 1e-10;

    private final int levels;
    private final double multiple;
    private final Columns roots;

    /** Bounds for vectors that begin with so many probabilities. */
    public DistanceCeilings(int levels, int slots, double multiple) {
        this.levels = levels;
        this.multiple = multiple;
        this.roots = new Columns(levels, slots);
    }

    @Override
    public void set(int slot, double[] probabilities) {
        roots.set(slot, roots(probabilities));
    }

    @Override
    public double[] of(double[] probabilities, int end) {
        double[] bounds = roots.dot(roots(probabilities), end);
        for (int slot = 0; slot < end; slot++) {
            bounds[slot] = MARGIN - multiple * (2 - 2 * bounds[slot]);
        }
        return bounds;
    }

    private double[] roots(double[] probabilities) {
        double[] root = new double[levels];
        Arrays.setAll(root, level -> Math.sqrt(probabilities[level]));
        return root;
    }
}
