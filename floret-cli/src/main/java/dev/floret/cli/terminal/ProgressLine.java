package dev.floret.cli.terminal;

import dev.floret.io.Decimals;
import dev.floret.learn.Progress;
import java.util.function.Consumer;

/** One line on a terminal that shows how far a run has come. A short run never shows it. */
public final class ProgressLine implements Consumer<Progress> {
    private static final long NANOS_BEFORE_FIRST = 700_000_000;
    private static final long NANOS_BETWEEN = 100_000_000;
    private static final int BAR = 20;

    private final Consumer<String> display;
    private boolean enabled = true;
    private long due = System.nanoTime() + NANOS_BEFORE_FIRST;
    private boolean showing;

    /** @param display shows a line in place of the last one, which the empty line erases */
    public ProgressLine(Consumer<String> display) {
        this.display = display;
    }

    @Override
    public synchronized void accept(Progress progress) {
        if (!enabled || System.nanoTime() - due < 0) {
            return;
        }
        due = System.nanoTime() + NANOS_BETWEEN;
        int filled = (int) Math.min(BAR, BAR * progress.done() / Math.max(1, progress.total()));
        String steps = progress.steps() == 0 ? "" : ", " + Decimals.count(progress.steps()) + " steps";
        display.accept(progress.task() + " [" + "#".repeat(filled) + " ".repeat(BAR - filled) + "] "
                + Decimals.count(progress.done()) + " of " + Decimals.count(progress.total()) + steps);
        showing = true;
    }

    synchronized void end() {
        clear();
        enabled = false;
    }

    public synchronized void clear() {
        if (showing) {
            display.accept("");
            showing = false;
        }
    }
}
