package dev.floret.learn;

/** The score that a search reaches for one variable, given the set of variables before it. Safe for several threads. */
interface LocalScore {
    /** Scores the variable that was split off, after all that are left in the table. */
    double of(Marginal.Split table);

    /** Whether every score so far was proved to be the best possible. */
    default boolean allOptimal() {
        return false;
    }
}
