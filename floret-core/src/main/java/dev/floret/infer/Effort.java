package dev.floret.infer;

/**
 * The work that one answer may take. It is counted in steps and not in time, so answers can be repeated.
 *
 * @param entries the most table entries for an exact sum
 * @param draws the number of independent paths to weigh
 * @param chains the number of Markov chains of each of two kinds, where weighing paths will not do
 * @param sweeps the number of times that a chain redraws each variable
 */
record Effort(long entries, int draws, int chains, int sweeps) {
    static final Effort QUESTION = new Effort(1L << 26, 40_000, 16, 768);

    /** For all the answers of an {@link Overview} together, which a user is waiting for. */
    static final Effort GLANCE = new Effort(1L << 20, 8_000, 8, 288);

    /** For each of the many rows of a table. */
    static final Effort ROW = new Effort(1L << 20, 1_600, 4, 48);
}
