package dev.floret.infer;

/**
 * How much of a population an intervention finds in contexts that the data cannot speak for, or that it
 * cannot reach. The three shares are disjoint. They are the model's probabilities, after any earlier settings.
 *
 * @param neverSeen the share in contexts where the level is possible but was never seen
 * @param impossible the share in contexts that allow only other levels, which are left as they were
 * @param skipped the share in contexts where the variable does not apply
 */
public record Positivity(
        String variable, String level, double neverSeen, double impossible, double skipped, Basis basis) {

    /** What {@link #neverSeen} was judged by. */
    public enum Basis {
        /** Each path to the variable was judged by its own rows. */
        SITUATIONS,
        /** A stage's counts are pooled over several paths, or filled in by EM, so that the share is only a lower bound. */
        STAGES,
        /** The model has no counts, so the share is that of the contexts which give the level probability 0. */
        PROBABILITIES
    }
}
