package dev.floret.support;

import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;

/** Foretells the time that a task has left, from how fast its work has gone. Not safe for several threads. */
public final class Pace {
    // Before this, the pace says more of Java's start than of the task. A forecast counts as so long a trial.
    private static final double SETTLING_SECONDS = 4;
    private static final double NANOS = 1e9;

    private final LongSupplier clock;
    private final long start;
    private final double total;
    private final double atOnce;
    private final boolean forecast;
    private double done;
    // In seconds from the start, and 0 while it is unknown.
    private double end;

    Pace(LongSupplier clock, double total, double atOnce, boolean forecast) {
        this.clock = clock;
        this.start = clock.getAsLong();
        this.total = total;
        this.atOnce = atOnce;
        this.forecast = forecast;
        this.end = forecast ? total / atOnce : 0;
    }

    /** For parts that take about as long as each other, so many at once. Each is one unit of work. */
    public static Pace ofParts(long parts, int atOnce) {
        return new Pace(System::nanoTime, (double) parts, atOnce, false);
    }

    /** For parts whose work is the seconds that each is expected to take, which gives an answer from the start. */
    public static Pace ofForecast(double[] seconds, int threads) {
        double total = Vectors.sum(seconds);
        double longest = seconds[Vectors.argmax(seconds)];
        return new Pace(System::nanoTime, total, longest > 0 ? Math.min(threads, total / longest) : 1, true);
    }

    /** For a task that may stop at any time. */
    public static Pace unknown() {
        return ofParts(0, 1);
    }

    public void advance(double work) {
        done += work;
        double elapsed = elapsed();
        if (forecast) {
            end = elapsed + (total - done) * (elapsed + SETTLING_SECONDS) / (done + SETTLING_SECONDS * atOnce);
        } else if (elapsed >= SETTLING_SECONDS && done > 0) {
            // When the first part ends, those that began beside it are nearly done too.
            end = elapsed * total / Math.max(done, atOnce);
        }
    }

    /** Empty if it cannot be told yet, or the expected end has passed. */
    public Optional<Duration> left() {
        double seconds = end - elapsed();
        return seconds > 0 ? Optional.of(Duration.ofMillis((long) (1_000 * seconds))) : Optional.empty();
    }

    private double elapsed() {
        return (clock.getAsLong() - start) / NANOS;
    }
}
