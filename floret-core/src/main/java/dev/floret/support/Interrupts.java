package dev.floret.support;

import java.util.concurrent.CancellationException;

/** How long work on one thread honours an interrupt. Work on several goes through {@link Workers}. */
public final class Interrupts {
    private Interrupts() {}

    /** Throws a {@link CancellationException} if this thread is interrupted, and leaves it so. */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }
}
