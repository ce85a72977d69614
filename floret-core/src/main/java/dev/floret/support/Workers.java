package dev.floret.support;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * The threads of one run. Loops may nest: a core that falls idle joins whichever loop still has
 * work. Interrupting the thread that made this object cancels all of them.
 */
public final class Workers {
    /** The most threads in one run. */
    public static final int MAX_THREADS = 4_096;

    private static final int STEPS_PER_REPORT = 256;
    private static final Executor HELPERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "floret-worker");
        thread.setDaemon(true);
        return thread;
    });

    private final Thread owner = Thread.currentThread();
    private final Semaphore idle;
    private final LongConsumer onSteps;
    private final AtomicLong steps = new AtomicLong();
    private final AtomicReference<Throwable> failure = new AtomicReference<>();

    /** Uses up to so many threads, the caller's included, and now and then reports the steps made so far. */
    public Workers(int threads, LongConsumer onSteps) {
        this.idle = new Semaphore(requireThreads(threads) - 1);
        this.onSteps = onSteps;
    }

    /** Returns the number, if it is from 1 to {@link #MAX_THREADS}. */
    public static int requireThreads(int threads) {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new IllegalArgumentException(
                    "the number of threads must be from 1 to " + MAX_THREADS + ", not " + threads);
        }
        return threads;
    }

    /** Runs the body for each index below {@code count}, the highest first, since later jobs tend to be larger. */
    public void forEach(int count, IntConsumer body) {
        Loop loop = new Loop(count, body);
        loop.work();
        if (loop.unfinished.getCount() > 0) {
            idle.release();
            try {
                loop.unfinished.await();
                idle.acquire();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        checkpoint();
    }

    public <T> List<T> map(int count, IntFunction<T> body) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
        forEach(count, index -> results.set(index, body.apply(index)));
        return IntStream.range(0, count).mapToObj(results::get).toList();
    }

    /** Counts one step of a search, and stops if the run is over. */
    public void step() {
        long made = steps.incrementAndGet();
        if (made % STEPS_PER_REPORT == 0) {
            onSteps.accept(made);
        }
        checkpoint();
    }

    /** Throws a {@link CancellationException} after an interrupt, or whatever another thread has thrown. */
    public void checkpoint() {
        if (owner.isInterrupted()) {
            failure.compareAndSet(null, new CancellationException("interrupted"));
        }
        Throwable thrown = failure.get();
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private final class Loop {
        final AtomicInteger unclaimed;
        final CountDownLatch unfinished;
        final IntConsumer body;

        Loop(int count, IntConsumer body) {
            this.unclaimed = new AtomicInteger(count);
            this.unfinished = new CountDownLatch(count);
            this.body = body;
        }

        void work() {
            for (int index = unclaimed.decrementAndGet(); index >= 0; index = unclaimed.decrementAndGet()) {
                try {
                    checkpoint();
                    if (index > 0 && idle.tryAcquire()) {
                        HELPERS.execute(this::help);
                    }
                    body.accept(index);
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                } finally {
                    unfinished.countDown();
                }
            }
        }

        void help() {
            work();
            idle.release();
        }
    }
}
