package dev.floret.staging;

/**
 * How far apart two stages' probabilities are. Any thread-safe function will do if it is symmetric, 0
 * for equal vectors and never negative; it may be infinite. {@link StandardDistance} has the usual ones.
 */
@FunctionalInterface
public interface Distance {
    double between(double[] p, double[] q);

    /** The name that a model records. */
    default String label() {
        return "custom";
    }
}
