package dev.floret.compare;

import dev.floret.model.Stage;
import java.math.BigInteger;

/**
 * The situations that lie in one stage of the first model and in one of the second.
 *
 * @param allOfFirst whether they are all of the first stage, which then lies within the second
 * @param allOfSecond whether they are all of the second stage
 * @param matched whether the best matching of stages pairs these two; if not, the situations count
 *     toward the Hamming distance
 */
public record Overlap(
        Stage first, Stage second, BigInteger situations, boolean allOfFirst, boolean allOfSecond, boolean matched) {
    /** Whether both models have this very stage. */
    public boolean isShared() {
        return allOfFirst && allOfSecond;
    }
}
