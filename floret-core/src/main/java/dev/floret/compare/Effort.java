package dev.floret.compare;

import dev.floret.data.Names;
import dev.floret.model.StageMap;
import dev.floret.model.TooLargeException;
import java.util.concurrent.CancellationException;

/** The work that one question about a staging may still take. */
final class Effort {
    private final String variable;
    private long left = 100_000_000;

    Effort(StageMap map) {
        this.variable = map.variable().name();
    }

    void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new TooLargeException(
                    "the stages of " + Names.quote(variable) + " are too entangled to work out how they depend");
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }
}
