package dev.floret.staging.score;

import dev.floret.staging.bound.Ceilings;
import java.util.Optional;

/**
 * A score bound to one problem. It works on <em>tallies</em>: a count per level and then, if the
 * score needs it, a prior share. The tally of a stage is the sum of its cells', so a trial move
 * touches two arrays.
 */
public abstract class Objective {
    /** The score of the stage with the tally {@code first + sign * second}. Anything after a tally is ignored. */
    public abstract double of(double[] first, int sign, double[] second);

    /** The tally of a cell with these counts. */
    public double[] tally(int cell, double[] counts) {
        return counts;
    }

    /** What is added to each count of a stage, on average, when its probabilities are fitted. */
    public abstract double prior(double[] tally);

    public double prior(double[] tally, int level) {
        return prior(tally);
    }

    /**
     * Whether the score is a plain log-likelihood less a price per stage. Cells with equal
     * proportions then belong together, and stages of two levels are runs in the order of proportions.
     */
    public boolean isPlainLikelihood() {
        return false;
    }

    /** Bounds on the change of score when two tallies join, raised by a margin for rounding; empty if it knows none. */
    public Optional<Ceilings<double[]>> ceilings(int slots, double margin) {
        return Optional.empty();
    }

    public final double of(double[] tally) {
        return of(tally, 0, tally);
    }
}
