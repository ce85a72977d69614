package dev.floret.learn;

/** What becomes of the situations that no row reaches. */
public enum Unobserved {
    /** They form one stage per variable, which searches leave alone. */
    POOL,
    /** They are situations like any other. All are then listed, so the tree must be small enough for that. */
    KEEP
}
