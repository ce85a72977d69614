package dev.floret.resample;

import dev.floret.learn.Learner;
import dev.floret.learn.Progress;
import dev.floret.support.Pace;
import dev.floret.support.Workers;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * How often to repeat a random experiment, and on what threads. Each replicate has a seed of its own, so
 * results do not depend on the threads, and a longer run begins with the shorter one. Immutable.
 */
public final class Replicates {
    /** The most replicates in one run. */
    public static final int MAX_COUNT = 1_000_000;

    private final int count;
    private final long seed;
    private final int threads;
    private final Consumer<Progress> listener;

    private Replicates(int count, long seed, int threads, Consumer<Progress> listener) {
        if (count < 1 || count > MAX_COUNT) {
            throw new IllegalArgumentException(
                    "the number of replicates must be from 1 to " + MAX_COUNT + ", not " + count);
        }
        Workers.requireThreads(threads);
        this.count = count;
        this.seed = seed;
        this.threads = threads;
        this.listener = listener;
    }

    /** So many replicates, with seed 1, on all cores. */
    public static Replicates of(int count) {
        return new Replicates(count, 1, Runtime.getRuntime().availableProcessors(), progress -> {});
    }

    /** A learner that leaves the threads and the reporting of progress to the run that it is part of. */
    public static Learner forOneReplicate(Learner learner) {
        return learner.withThreads(1).withProgress(progress -> {});
    }

    public Replicates withSeed(long newSeed) {
        return new Replicates(count, newSeed, threads, listener);
    }

    public Replicates withThreads(int newThreads) {
        return new Replicates(count, seed, newThreads, listener);
    }

    /** Reports each finished replicate, from any thread but never from two at once. */
    public Replicates withProgress(Consumer<Progress> newListener) {
        return new Replicates(count, seed, threads, newListener);
    }

    public long seed() {
        return seed;
    }

    public int count() {
        return count;
    }

    /** Runs an experiment on each replicate's seed, in parallel, and lists the results in order. */
    public <T> List<T> map(String task, LongFunction<T> experiment) {
        long[] seeds = new SplittableRandom(seed).longs(count).toArray();
        AtomicInteger done = new AtomicInteger();
        Pace pace = Pace.ofParts(count, threads);
        return new Workers(threads, steps -> {}).map(count, replicate -> {
            T result = experiment.apply(seeds[replicate]);
            synchronized (done) {
                pace.advance(1);
                listener.accept(new Progress(task, done.incrementAndGet(), count, 0, pace.left()));
            }
            return result;
        });
    }
}
