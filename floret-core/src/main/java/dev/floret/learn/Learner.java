package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Names;
import dev.floret.model.Estimator;
import dev.floret.model.Fit;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.WrittenFit;
import dev.floret.model.WrittenTree;
import dev.floret.staging.Bdeu;
import dev.floret.staging.Score;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Learns a staged tree from data. A learner is an immutable value: each option returns a copy, and
 * equal data always gives the same model, whatever the number of threads. Interrupting the calling
 * thread ends a run with a {@link java.util.concurrent.CancellationException}.
 */
public final class Learner {
    private final Options options;

    private Learner(Options options) {
        this.options = options;
    }

    /** The variables in column order, {@link Search#auto}, and all cores. */
    public static Learner defaults() {
        return new Learner(new Options());
    }

    /** Uses these variables alone, in this order from the root down. */
    public Learner withOrder(String... variables) {
        return withOrder(List.of(variables));
    }

    public Learner withOrder(List<String> variables) {
        return with(copy -> copy.order = List.copyOf(variables));
    }

    /** Searches for the order. Variables given to {@link #withOrder} then only say which to use. */
    public Learner withOrderSearch(OrderSearch search) {
        return with(copy -> copy.orderSearch = search);
    }

    public Learner withoutOrderSearch() {
        return with(copy -> copy.orderSearch = null);
    }

    /**
     * Learns for predicting one variable, which the model then records. Unless an order is given,
     * {@code auto} may move the target to the front or the end; other searches do as without a target.
     */
    public Learner withTarget(String variable) {
        return with(copy -> copy.target = variable);
    }

    /** Bounds the variables on which one variable's stages may depend, in {@code auto} and {@code bn}. */
    public Learner withMaxParents(int limit) {
        if (limit < 0) {
            throw new IllegalArgumentException("the most parents must be 0 or more, not " + limit);
        }
        return with(copy -> copy.maxParents = limit);
    }

    public Learner withStart(Start start) {
        return with(copy -> copy.start = start);
    }

    public Learner withSearch(Search search) {
        return with(copy -> copy.search = search);
    }

    /** The score that searches improve. It is BIC by default, and BDeu with {@link Search#ahc}. */
    public Learner withScore(Score score) {
        return with(copy -> copy.chosenScore = score);
    }

    /** Adds {@code lambda} to every count when fitting probabilities, and so to the likelihood that searches see. */
    public Learner withLambda(double lambda) {
        if (!(lambda >= 0 && Double.isFinite(lambda))) {
            throw new IllegalArgumentException("lambda must be 0 or more, not " + lambda);
        }
        return with(copy -> {
            copy.lambda = lambda;
            copy.lambdaChosen = true;
        });
    }

    public Learner withUnobserved(Unobserved unobserved) {
        return with(copy -> copy.unobserved = unobserved);
    }

    /** Seeds the searches that draw at random. */
    public Learner withSeed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    public Learner withThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("the number of threads must be 1 or more, not " + threads);
        }
        return with(copy -> copy.threads = threads);
    }

    /** Reports progress to a listener, from any thread but never from two at once. */
    public Learner withProgress(Consumer<Progress> listener) {
        return with(copy -> copy.listener = listener);
    }

    /** Fits the probabilities of a declared or learnt model to data, keeping its stages. */
    public StagedTree fit(StagedTree model, Dataset data) {
        boolean shrunk = model.fit()
                .filter(fit -> fit.estimator().equals(Estimator.SHRINKAGE))
                .isPresent();
        return withStart(Start.from(model))
                .withSearch(Search.none())
                .with(copy -> copy.refitsShrunk = shrunk)
                .learn(data);
    }

    /** Fits a hand-written tree of any shape with this learner's lambda or prior, keeping its stages. */
    public WrittenFit fit(WrittenTree tree, Dataset data) {
        Options fitting = withSearch(Search.none()).options;
        return WrittenFit.of(tree, data, new Run(fitting, tree.variables(), data.size()).estimator());
    }

    public StagedTree learn(Dataset table) {
        options.search.requireSuitable(options.score);
        if (options.lambda > 0 && options.score instanceof Bdeu) {
            throw new IllegalArgumentException(
                    "lambda does not go with the bdeu score, which has its own prior, alpha");
        }
        Dataset selected = options.order.isEmpty() ? table : table.select(options.order);
        Run planning = new Run(options, selected.variables(), selected.size());
        if (options.target != null && options.usesAuto() && !options.orderIsSettled) {
            return new Learner(Targeting.choose(selected, planning, (way, rows) -> new Learner(way).learn(rows)))
                    .learn(table);
        }
        Ordering ordering = Ordering.of(selected, planning);
        StagedTree start = ordering.start();
        Dataset data = start.eventTree().conform(selected);
        requireComplete(data);
        Run run = new Run(options, data.variables(), data.size());
        List<Draft> drafts = options.search.improve(new Counting(data, run).drafts(start), data, run);
        return estimate(drafts, ordering, data, run);
    }

    private StagedTree estimate(List<Draft> drafts, Ordering ordering, Dataset data, Run run) {
        List<Stratum> strata =
                run.inParallel("fitting", drafts.size(), v -> Estimation.of(drafts.get(v), run.estimator()));
        Fit fit = new Fit(
                data.size(),
                strata.stream().mapToDouble(Stratum::logLikelihood).sum(),
                data.fingerprint(),
                run.estimator(),
                options.orderSearch == null ? "given" : options.orderSearch.toString(),
                options.start.toString(),
                options.search.toString(),
                options.scoreName(),
                Optional.ofNullable(options.target)
                        .map(name -> data.variables().get(data.indexOf(name)).name()),
                options.seed,
                ordering.proved() && drafts.stream().allMatch(Draft::optimal));
        return StagedTree.of(strata, fit);
    }

    private static void requireComplete(Dataset data) {
        if (data.distinctRows() == 0) {
            throw new FloretException("there are no observations to learn from");
        }
        for (int v = 0; v < data.variables().size(); v++) {
            if (data.notRecorded(v) > 0) {
                throw new FloretException(
                        "some values of " + Names.quote(data.variables().get(v).name())
                                + " were not recorded; leave out those rows or that column");
            }
        }
    }

    private Learner with(Consumer<Options> change) {
        return new Learner(options.with(change));
    }
}
