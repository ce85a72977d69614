package dev.floret.support;

/** Sums of numbers that are held as logs, because they are too small for a double. */
public final class LogSpace {
    /** The log of 0. */
    public static final double ZERO = Double.NEGATIVE_INFINITY;

    private LogSpace() {}

    public static double add(double first, double second) {
        double high = Math.max(first, second);
        double low = Math.min(first, second);
        return low == ZERO ? high : high + Math.log1p(Math.exp(low - high));
    }

    public static double sum(double[] terms) {
        double high = ZERO;
        for (double term : terms) {
            high = Math.max(high, term);
        }
        if (high == ZERO) {
            return ZERO;
        }
        double scaled = 0;
        for (double term : terms) {
            scaled += Math.exp(term - high);
        }
        return high + Math.log(scaled);
    }
}
