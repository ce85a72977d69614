package dev.floret.model;

import java.util.concurrent.CancellationException;

/** The work that one unfolding may still do, in units of about one word of memory. */
final class Budget {
    private long left;

    Budget(long units) {
        this.left = units;
    }

    void spend(long units) {
        left -= units;
        if (left < 0) {
            throw new TooLargeException("the model has too many distinct contexts to go through them all");
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }
}
