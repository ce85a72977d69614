package dev.floret.learn;

import dev.floret.data.Variable;
import dev.floret.model.Estimator;
import dev.floret.staging.Bdeu;
import dev.floret.staging.Sample;
import dev.floret.staging.Setting;
import dev.floret.support.Workers;
import java.util.List;
import java.util.function.IntFunction;

/** One call of a learner: its options, its threads and its progress. */
final class Run {
    private final Options options;
    private final Setting setting;
    private final int variables;
    private final double tolerance;
    private Progress progress = new Progress("", 0, 0, 0);

    Run(Options options, List<Variable> variables, double sampleSize) {
        this.options = options;
        this.variables = variables.size();
        this.tolerance = 1e-11 * Math.max(100, sampleSize);
        Workers workers = new Workers(options.threads, this::stepped);
        this.setting = new Setting(options.score, sample(variables, sampleSize, options.lambda), options.seed, workers);
    }

    static Sample sample(List<Variable> variables, double size, double lambda) {
        int mostLevels = variables.stream()
                .mapToInt(variable -> variable.levels().size())
                .max()
                .orElse(1);
        return new Sample(size, lambda, mostLevels);
    }

    Options options() {
        return options;
    }

    /** The number of variables in the data. */
    int variables() {
        return variables;
    }

    Setting setting() {
        return setting;
    }

    Workers workers() {
        return setting.workers();
    }

    Estimator estimator() {
        return options.score instanceof Bdeu bdeu
                ? Estimator.bdeu(bdeu.alpha(setting.sample()))
                : options.shrinks() ? Estimator.SHRINKAGE : Estimator.lambda(options.lambda);
    }

    /** Whether one score beats another by more than rounding could explain. */
    boolean isBetter(double score, double other) {
        return score > other + tolerance;
    }

    /** Does the parts of a task in parallel, reporting each. */
    <T> List<T> inParallel(String task, int parts, IntFunction<T> body) {
        begin(task, parts);
        return workers().map(parts, part -> {
            T result = body.apply(part);
            advance(1);
            return result;
        });
    }

    synchronized void begin(String task, long parts) {
        report(new Progress(task, 0, parts, progress.steps()));
    }

    synchronized void advance(long parts) {
        report(new Progress(progress.task(), progress.done() + parts, progress.total(), progress.steps()));
    }

    private synchronized void stepped(long steps) {
        report(new Progress(progress.task(), progress.done(), progress.total(), Math.max(steps, progress.steps())));
    }

    private void report(Progress latest) {
        progress = latest;
        options.listener.accept(latest);
    }
}
