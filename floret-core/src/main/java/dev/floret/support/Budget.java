package dev.floret.support;

import java.util.function.Supplier;

/** The work that one calculation may still do. It is counted in steps and not in time, so a refusal can be repeated. */
public final class Budget {
    private final Supplier<RuntimeException> refusal;
    private long left;

    public Budget(long steps, Supplier<RuntimeException> refusal) {
        this.left = steps;
        this.refusal = refusal;
    }

    /** Throws the refusal once the budget is overdrawn, and honours an interrupt. */
    public void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw refusal.get();
        }
        Interrupts.check();
    }
}
