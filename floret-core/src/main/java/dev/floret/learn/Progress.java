package dev.floret.learn;

/**
 * How far a run has come.
 *
 * @param task what is being done, such as the name of a search
 * @param done the parts of the task that are finished, such as variables
 * @param total all parts of the task
 * @param steps the moves and joins made in the whole run so far
 */
public record Progress(String task, long done, long total, long steps) {}
