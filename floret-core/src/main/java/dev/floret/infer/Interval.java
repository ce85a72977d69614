package dev.floret.infer;

/** The values from a lower bound to an upper one, both included. */
public record Interval(double lower, double upper) {
    /** The level of an interval unless another is asked for. */
    public static final double USUAL_LEVEL = 0.95;

    /** Returns a confidence or credibility level, after checking that it is one. */
    public static double requireLevel(double level) {
        if (!(level > 0 && level < 1)) {
            throw new IllegalArgumentException("the level must lie between 0 and 1, as 0.95 does, not " + level);
        }
        return level;
    }

    public boolean contains(double value) {
        return lower <= value && value <= upper;
    }

    /** The shortest interval that holds both this one and a value. */
    public Interval including(double value) {
        return new Interval(Math.min(lower, value), Math.max(upper, value));
    }
}
