package dev.floret.model;

import java.util.concurrent.CancellationException;

/** The work that one unfolding may still do, in units of about one word of memory. */
final class Budget {
    private final long limit;
    private long left;

    Budget(long units) {
        this.limit = units;
        this.left = units;
    }

    void spend(long units) {
        left -= units;
        if (left < 0) {
            throw new TooLargeException(
                    "the model has too many distinct contexts to go through them all within the limit of " + limit
                            + " steps");
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }
}
