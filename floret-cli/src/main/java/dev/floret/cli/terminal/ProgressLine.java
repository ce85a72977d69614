package dev.floret.cli.terminal;

import dev.floret.io.Decimals;
import dev.floret.learn.Progress;
import java.time.Duration;
import java.util.function.Consumer;

/** One line on a terminal that shows how far a run has come. A short run never shows it, and a long one also gets a note. */
public final class ProgressLine implements Consumer<Progress> {
    private static final long NANOS_BEFORE_FIRST = 700_000_000;
    private static final long NANOS_BETWEEN = 100_000_000;
    private static final int BAR = 20;
    private static final long LEAST_SECONDS_TO_NOTE = 15;

    private final Consumer<String> display;
    private final Consumer<String> notes;
    private final long start = System.nanoTime();
    // The end that the last note foretold, in seconds from the start.
    private double foretold;
    private boolean enabled = true;
    private long due = System.nanoTime() + NANOS_BEFORE_FIRST;
    private boolean showing;

    /**
     * Reports in two ways.
     *
     * @param display shows a line in place of the last one, which the empty line erases
     * @param notes says a line that stays, also where there is no terminal
     */
    public ProgressLine(Consumer<String> display, Consumer<String> notes) {
        this.notes = notes;
        this.display = display;
    }

    @Override
    public synchronized void accept(Progress progress) {
        if (enabled && progress.left().isPresent()) {
            foretell(progress.left().get());
        }
        if (!enabled || System.nanoTime() - due < 0) {
            return;
        }
        due = System.nanoTime() + NANOS_BETWEEN;
        int filled = (int) Math.min(BAR, BAR * progress.done() / Math.max(1, progress.total()));
        String steps = progress.steps() == 0 ? "" : ", " + Decimals.count(progress.steps()) + " steps";
        String left =
                progress.left().map(time -> ", " + roughly(time) + " left").orElse("");
        display.accept(progress.task() + " [" + "#".repeat(filled) + " ".repeat(BAR - filled) + "] "
                + Decimals.count(progress.done()) + " of " + Decimals.count(progress.total()) + steps + left);
        showing = true;
    }

    /** Says so when much is left, and again only if the run turns out to be far longer than it said. */
    private void foretell(Duration left) {
        double end = (System.nanoTime() - start) / 1e9 + left.toSeconds();
        if (left.toSeconds() >= LEAST_SECONDS_TO_NOTE && end > 2 * foretold) {
            foretold = end;
            notes.accept("note: a long run, with " + roughly(left) + " to go");
        }
    }

    private static String roughly(Duration time) {
        double seconds = (double) time.toSeconds();
        return "about "
                + (seconds < 85
                        ? 10 * Math.max(1, Math.round(seconds / 10)) + " seconds"
                        : seconds < 90 * 60
                                ? Decimals.count(Math.round(seconds / 60), "minute")
                                : Decimals.count(Math.round(seconds / 3_600), "hour"));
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
