package dev.floret.report.live;

import dev.floret.data.FloretException;
import dev.floret.io.Decimals;
import dev.floret.learn.Progress;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.report.page.Templates;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Work on a thread of its own, which starts at once, and which a page can watch and cancel. */
public final class Task<T> {
    private final FutureTask<T> future;
    private volatile @Nullable Progress latest;

    /** @param work takes the listener to its progress */
    public Task(Function<Consumer<Progress>, T> work) {
        future = new FutureTask<>(() -> work.apply(progress -> latest = progress));
        Thread thread = new Thread(future, "floret-task");
        thread.setDaemon(true);
        thread.start();
    }

    public boolean isDone() {
        return future.isDone();
    }

    public void cancel() {
        future.cancel(true);
    }

    /** The result of work that is done. Any failure becomes a {@link FloretException}, which a page can show. */
    public T result() {
        try {
            return future.get();
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            throw new FloretException(
                    cause instanceof FloretException || cause instanceof IllegalArgumentException
                            ? FloretException.noteOf(cause)
                            : Note.of(
                                    cause instanceof OutOfMemoryError
                                            ? Note.of("out of memory; allow more, as in ", Option.HEAP.set("8g"))
                                            : "internal error, please report it: " + cause),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** A bar, and how far the work has come in words. */
    public String html() {
        Progress now = latest;
        if (now == null) {
            return Templates.render("live/progress", Map.of("total", "", "text", "working"));
        }
        String text = now.task() + ": " + Decimals.count(now.done()) + " of " + Decimals.count(now.total())
                + (now.steps() == 0 ? "" : ", " + Decimals.count(now.steps(), "step"));
        return Templates.render("live/progress", Map.of("done", now.done(), "total", now.total(), "text", text));
    }
}
