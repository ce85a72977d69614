package dev.floret.evaluate;

import dev.floret.data.FloretException;
import dev.floret.data.Split;
import dev.floret.infer.Scorer;
import dev.floret.learn.Progress;
import dev.floret.model.StagedTree;
import dev.floret.remedy.Note;
import dev.floret.support.Pace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Learns with several methods on each of some splits, one at a time so that their times compare, and
 * scores the held-out rows. A method that fails, or runs out of time or memory, is reported in its
 * {@link Result}, and the others go on. Immutable.
 */
public final class Evaluation {
    private final List<Split> splits;
    private final UnaryOperator<Scorer> scoring;
    private final Duration timeLimit;
    private final Consumer<Progress> listener;

    private Evaluation(
            List<Split> splits, UnaryOperator<Scorer> scoring, Duration timeLimit, Consumer<Progress> listener) {
        this.splits = splits;
        this.scoring = scoring;
        this.timeLimit = timeLimit;
        this.listener = listener;
    }

    /** An evaluation with no target, which gives a method one minute to learn from a split. */
    public static Evaluation of(List<Split> splits) {
        if (splits.isEmpty()) {
            throw new IllegalArgumentException("an evaluation needs at least one split");
        }
        return new Evaluation(splits, scorer -> scorer, Duration.ofMinutes(1), progress -> {});
    }

    /** Also measures the accuracy with which this variable is predicted from the others. */
    public Evaluation withTarget(String variable) {
        // Refuses an unknown name now, and not once for each method.
        splits.get(0).train().indexOf(variable);
        return withScoring(scorer -> scorer.withTarget(variable));
    }

    /** Changes how held-out rows are scored: the seed, say, or the threads. */
    public Evaluation withScoring(UnaryOperator<Scorer> change) {
        return new Evaluation(splits, scorer -> change.apply(scoring.apply(scorer)), timeLimit, listener);
    }

    /** The longest that a method may take to learn from one split. */
    public Evaluation withTimeLimit(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new IllegalArgumentException("the time limit must be more than 0");
        }
        return new Evaluation(splits, scoring, limit, listener);
    }

    public Evaluation withProgress(Consumer<Progress> newListener) {
        return new Evaluation(splits, scoring, timeLimit, newListener);
    }

    /** The result of each method, in the order given. */
    public List<Result> run(List<Contender> contenders) {
        List<Result> results = new ArrayList<>();
        contenders.forEach(contender -> results.add(new Result(contender.name(), List.of(), Optional.empty())));
        long done = 0;
        long total = (long) splits.size() * contenders.size();
        Pace pace = Pace.ofParts(splits.size(), 1);
        for (Split split : splits) {
            for (int i = 0; i < contenders.size(); i++) {
                listener.accept(new Progress(contenders.get(i).name(), done++, total, 0, pace.left()));
                if (results.get(i).failure().isEmpty()) {
                    results.set(i, extend(results.get(i), contenders.get(i), split));
                }
            }
            pace.advance(1);
        }
        return List.copyOf(results);
    }

    private Result extend(Result soFar, Contender contender, Split split) {
        try {
            long start = System.nanoTime();
            StagedTree model = learn(contender, split);
            double seconds = (System.nanoTime() - start) / 1e9;
            List<Result.Trial> trials = new ArrayList<>(soFar.trials());
            trials.add(new Result.Trial(
                    model.df().doubleValue(),
                    model.logLikelihood(),
                    model.aic(),
                    model.bic(),
                    scoring.apply(Scorer.of(model)).score(split.test()),
                    seconds));
            return new Result(contender.name(), trials, Optional.empty());
        } catch (FloretException e) {
            return new Result(contender.name(), List.of(), Optional.of(FloretException.noteOf(e)));
        }
    }

    /** Learns on a thread of its own, which can be interrupted without disturbing the caller's. */
    private StagedTree learn(Contender contender, Split split) {
        FutureTask<StagedTree> task = new FutureTask<>(() -> contender.learn().apply(split.train()));
        Thread thread = new Thread(task, "floret-evaluation");
        thread.setDaemon(true);
        thread.start();
        try {
            try {
                return task.get(TimeUnit.NANOSECONDS.convert(timeLimit), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                task.cancel(true);
                // The next method is timed fairly only once this one has let go of the cores.
                TimeUnit.NANOSECONDS.timedJoin(thread, TimeUnit.NANOSECONDS.convert(timeLimit));
                throw new FloretException("over the time limit", e);
            }
        } catch (ExecutionException e) {
            throw new FloretException(inWords(e), e);
        } catch (InterruptedException e) {
            task.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    private static Note inWords(ExecutionException failure) {
        Throwable cause = failure.getCause();
        if (cause instanceof FloretException || cause instanceof IllegalArgumentException) {
            return FloretException.noteOf(cause);
        }
        return Note.of(cause instanceof OutOfMemoryError ? "out of memory" : String.valueOf(cause));
    }
}
