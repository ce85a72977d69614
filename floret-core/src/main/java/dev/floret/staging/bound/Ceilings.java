package dev.floret.staging.bound;

import java.util.Arrays;

/** Upper bounds on the gain from joining a stage with each of some others, which stand in numbered slots. */
public interface Ceilings<S> {
    /** Fills a slot. Each is filled once, after those below it. */
    void set(int slot, S stage);

    /** The bound for each slot below {@code end}, in an array that the next call may overwrite. */
    double[] of(S stage, int end);

    /** The bounds that rule nothing out. They are safe for several threads, which others are not. */
    static <S> Ceilings<S> none(int slots) {
        double[] infinite = new double[slots];
        Arrays.fill(infinite, Double.POSITIVE_INFINITY);
        return new Ceilings<>() {
            @Override
            public void set(int slot, S stage) {}

            @Override
            public double[] of(S stage, int end) {
                return infinite;
            }
        };
    }
}
