package dev.floret.learn;

import java.time.Duration;
import java.util.Optional;

/**
 * How far a run has come.
 *
 * @param task what is being done, such as the name of a search
 * @param done the parts of the task that are finished, such as variables
 * @param total all parts of the task
 * @param steps the moves and joins made in the whole run so far
 * @param left roughly how much longer the task will take, where that can be told
 */
public record Progress(String task, long done, long total, long steps, Optional<Duration> left) {
    public Progress(String task, long done, long total, long steps) {
        this(task, done, total, steps, Optional.empty());
    }
}
