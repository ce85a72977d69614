package dev.floret.learn.run;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.learn.Progress;
import dev.floret.learn.count.SparseRows;
import dev.floret.learn.design.SearchWeights;
import dev.floret.model.Estimator;
import dev.floret.staging.Sample;
import dev.floret.staging.score.StagingContext;
import dev.floret.support.Pace;
import dev.floret.support.Workers;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The state of one call of a learner: what it has settled so far, its threads and its progress. */
public final class LearningRun {
    private final Options options;
    private final Placement placement;
    private final StagingContext staging;
    private final int variables;
    private final double tolerance;
    private final Map<String, Set<String>> forbidden;
    private final Dataset data;
    private @Nullable SearchWeights weights;
    private Pace pace = Pace.unknown();
    private Progress progress = new Progress("", 0, 0, 0);

    public LearningRun(Options options, Placement placement, Dataset data) {
        this.options = options;
        this.placement = placement;
        this.data = data;
        this.variables = data.variables().size();
        this.forbidden = ForbiddenArc.byChild(options.forbidden, data);
        this.tolerance = 1e-11 * Math.max(100, data.size());
        Sample sample = sample(data.variables(), data.size(), Objects.requireNonNullElse(options.lambda, 0.0));
        this.staging =
                new StagingContext(options.score(), sample, options.seed, new Workers(options.threads, this::stepped));
    }

    public static Sample sample(List<Variable> variables, double size, double lambda) {
        int mostLevels = variables.stream()
                .mapToInt(variable -> variable.levels().size())
                .max()
                .orElse(1);
        return new Sample(size, lambda, mostLevels);
    }

    public Options options() {
        return options;
    }

    public Placement placement() {
        return placement;
    }

    /** Whether the first search is one that finds an order, and is free to. */
    public boolean firstSearchChoosesOrder() {
        boolean free = options.orderSearch == null ? options.order.isEmpty() : options.orderSearch.isByNetwork();
        return free
                && !placement.settlesOrder()
                && options.beginsWith(SearchMethod::choosesOrder)
                && options.replacesStart();
    }

    /** The variables of some rows on which one of them may not depend. */
    public BitSet forbiddenParents(SparseRows rows, int child) {
        Set<String> names = forbidden.getOrDefault(rows.variable(child).name(), Set.of());
        BitSet parents = new BitSet();
        for (int v = 0; v < rows.variables() && !names.isEmpty(); v++) {
            parents.set(v, names.contains(rows.variable(v).name()));
        }
        return parents;
    }

    /** The number of variables in the data. */
    public int variables() {
        return variables;
    }

    /** The data, which must be complete, as searches count it. */
    public synchronized SearchWeights weights() {
        if (weights == null) {
            weights = new SearchWeights(data, options.allowsForResampling());
        }
        return weights;
    }

    public StagingContext staging() {
        return staging;
    }

    public Workers workers() {
        return staging.workers();
    }

    public Estimator estimator() {
        return staging.score().isBayesian()
                ? Estimator.bdeu(staging.score().priorMass(staging.sample()))
                : options.shrinks()
                        ? Estimator.SHRINKAGE
                        : Estimator.lambda(staging.sample().lambda());
    }

    /** Whether one score beats another by more than rounding could explain. */
    public boolean isBetter(double score, double other) {
        return score > other + tolerance;
    }

    /** Does the like parts of a task in parallel, reporting each. */
    public <T> List<T> inParallel(String task, int parts, IntFunction<T> body) {
        begin(task, parts);
        return reporting(parts, part -> 1, body);
    }

    /** The same for parts that are expected to take so many seconds each. */
    public <T> List<T> inParallel(String task, double[] seconds, IntFunction<T> body) {
        begin(task, seconds.length, Pace.ofForecast(seconds, options.threads));
        return reporting(seconds.length, part -> seconds[part], body);
    }

    private <T> List<T> reporting(int parts, IntToDoubleFunction work, IntFunction<T> body) {
        return workers().map(parts, part -> {
            T result = body.apply(part);
            advance(1, work.applyAsDouble(part));
            return result;
        });
    }

    /** Begins a task whose parts take about as long as each other. */
    public void begin(String task, long parts) {
        begin(task, parts, Pace.ofParts(parts, options.threads));
    }

    public synchronized void begin(String task, long parts, Pace ofTask) {
        pace = ofTask;
        report(task, 0, parts, progress.steps());
    }

    public void advance(long parts) {
        advance(parts, (double) parts);
    }

    private synchronized void advance(long parts, double work) {
        pace.advance(work);
        report(progress.task(), progress.done() + parts, progress.total(), progress.steps());
    }

    private synchronized void stepped(long steps) {
        report(progress.task(), progress.done(), progress.total(), Math.max(steps, progress.steps()));
    }

    private void report(String task, long done, long total, long steps) {
        progress = new Progress(task, done, total, steps, pace.left());
        if (!placement.isTrial()) {
            options.listener.accept(progress);
        }
    }
}
