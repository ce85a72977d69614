package dev.floret.report;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.io.Decimals;
import dev.floret.learn.Learner;
import dev.floret.learn.Progress;
import dev.floret.model.StagedTree;
import dev.floret.report.page.Templates;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A search on a thread of its own, which starts at once. */
final class SearchRun {
    private final String name;
    private final FutureTask<StagedTree> task;
    private volatile Progress latest = new Progress("starting", 0, 1, 0);

    SearchRun(String name, Learner learner, Dataset data) {
        this.name = name;
        this.task = new FutureTask<>(
                () -> learner.withProgress(progress -> latest = progress).learn(data));
        Thread thread = new Thread(task, "floret-search");
        thread.setDaemon(true);
        thread.start();
    }

    String name() {
        return name;
    }

    boolean isDone() {
        return task.isDone();
    }

    void cancel() {
        task.cancel(true);
    }

    /** The result of a search that is done. */
    StagedTree model() {
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new FloretException(name + " failed: " + e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    String html() {
        Progress now = latest;
        String text = now.task() + ": " + Decimals.count(now.done()) + " of " + Decimals.count(now.total())
                + (now.steps() == 0 ? "" : ", " + Decimals.count(now.steps(), "step"));
        return Templates.render("progress", Map.of("done", now.done(), "total", now.total(), "text", text));
    }
}
