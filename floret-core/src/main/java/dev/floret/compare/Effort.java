package dev.floret.compare;

import dev.floret.data.Names;
import dev.floret.model.StageMap;
import dev.floret.model.TooLargeException;
import java.util.concurrent.CancellationException;

/** The work that one question about a staging may still take. */
final class Effort {
    private final String variable;
    private final String task;
    private long left;

    Effort(StageMap map) {
        this(map, "work out how they depend", 100_000_000);
    }

    private Effort(StageMap map, String task, long steps) {
        this.variable = map.variable().name();
        this.task = task;
        this.left = steps;
    }

    static Effort toCompare(StageMap map) {
        return new Effort(map, "compare", 200_000_000);
    }

    void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new TooLargeException("the stages of " + Names.quote(variable) + " are too entangled to " + task);
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }
}
