package dev.floret.infer.exact;

/**
 * The work that one answer may take. It is counted in steps and not in time, so answers can be repeated.
 *
 * @param entries the most table entries for an exact sum
 * @param draws the number of independent paths to weigh
 * @param chains the number of Markov chains of each of two kinds, where weighing paths will not do
 * @param sweeps the number of times that a chain redraws each variable
 */
public record Effort(long entries, int draws, int chains, int sweeps) {
    public static final Effort QUESTION = new Effort(1L << 26, 40_000, 16, 768);

    /** For all the answers of an overview together, which a user is waiting for. */
    public static final Effort OVERVIEW = new Effort(1L << 20, 8_000, 8, 288);

    /** For each of the many rows of a table. */
    public static final Effort ROW = new Effort(1L << 20, 1_600, 4, 48);

    /** For an answer in each replicate of a bootstrap, which need only be precise beside the noise of so many observations. */
    public static Effort ofReplicate(double observations) {
        int draws = (int) Math.max(OVERVIEW.draws, Math.min(QUESTION.draws, 2 * observations));
        return new Effort(OVERVIEW.entries * draws / OVERVIEW.draws, draws, OVERVIEW.chains, OVERVIEW.sweeps);
    }
}
