package dev.floret.geometry;

import dev.floret.model.TooLargeException;
import java.util.concurrent.CancellationException;

/** The steps that one calculation may still take. */
final class Effort {
    private final String task;
    private long left;

    Effort(String task, long steps) {
        this.task = task;
        this.left = steps;
    }

    /** Refuses a result with too many parts. */
    static void requireAtMost(Number size, int limit, String parts, String result) {
        if (size.doubleValue() > limit) {
            String shown = size.doubleValue() < 1e15 ? size.toString() : "over 1e15";
            throw new TooLargeException(
                    "the tree has " + shown + " " + parts + ", and the limit for " + result + " is " + limit);
        }
    }

    void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new TooLargeException("the graph has too many positions and stages to work out " + task);
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }
}
