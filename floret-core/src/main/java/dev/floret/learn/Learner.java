package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.gaps.Gaps;
import dev.floret.learn.run.ForbiddenArc;
import dev.floret.learn.run.LearningRun;
import dev.floret.learn.run.Learnt;
import dev.floret.learn.run.Options;
import dev.floret.learn.run.Placement;
import dev.floret.model.Estimator;
import dev.floret.model.Fit;
import dev.floret.model.LevelReordering;
import dev.floret.model.Provenance;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenFit;
import dev.floret.model.WrittenTree;
import dev.floret.shape.Shape;
import dev.floret.staging.Score;
import dev.floret.support.Workers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Learns a staged tree from data. A learner is an immutable value: each option returns a copy, and
 * equal data always gives the same model, whatever the number of threads. Interrupting the calling
 * thread ends a run with a {@link java.util.concurrent.CancellationException}.
 */
public final class Learner {
    private final Options options;

    Learner(Options options) {
        this.options = options;
    }

    /** The variables in column order, {@link Search#auto}, and all cores. */
    public static Learner defaults() {
        return new Learner(new Options()).withSearch(Search.auto());
    }

    /**
     * The learner that found a model, from the model's record. It finds the same model in the same data.
     *
     * @throws dev.floret.data.FloretException if the model was not learnt, was edited, or was learnt with what no
     *     record can hold: a starting model, or a score, distance or search of the user's own
     */
    public static Learner of(StagedTree model) {
        return LearnerRecord.learnerOf(model);
    }

    /** Uses these variables alone, in this order from the root down. */
    public Learner withOrder(String... variables) {
        return withOrder(List.of(variables));
    }

    public Learner withOrder(List<String> variables) {
        return with(copy -> copy.order = List.copyOf(variables));
    }

    /**
     * Uses these variables alone, as if the table had them in this order; {@link #withOrder} overrules it. With
     * either, skips are found before columns are left out.
     */
    public Learner withColumns(List<String> variables) {
        return with(copy -> copy.columns = List.copyOf(variables));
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

    /**
     * Keeps a variable's stages from depending on another, in {@code auto} and {@code bn}. The other may still decide
     * its skips, and the arc the other way round stays allowed. A target with a forbidden arc is put last, since any
     * later variable could let the other help to predict it.
     *
     * @param arcs each as {@code FROM:TO} or {@code FROM->TO}
     */
    public Learner withForbiddenArcs(List<String> arcs) {
        return with(
                copy -> copy.forbidden = arcs.stream().map(ForbiddenArc::parse).toList());
    }

    public Learner withStart(Start start) {
        return with(copy -> copy.start = start);
    }

    /**
     * Goes on from a model's stages, in its order and on its tree, which stands in for any edges that were ruled out.
     *
     * @throws FloretException if situations are to be kept apart, which a search from given stages cannot do
     */
    public Learner continuing(StagedTree model) {
        if (options.shape.restrictsStages()) {
            throw new FloretException("a search from given stages cannot keep situations apart; search afresh");
        }
        return withoutOrderSearch()
                .withOrder(model.order())
                .withStart(Start.from(model))
                .withShape(Shape.defaults().withSkipLogic(options.shape.recognisesSkips()));
    }

    /** Rules out the paths, and keeps apart the situations, that a model's record names. Edits do not matter. */
    public Learner withShapeOf(StagedTree model) {
        return withShape(model.fit()
                .map(fit -> LearnerRecord.shape(fit.provenance().settings()))
                .orElse(Shape.defaults()));
    }

    public Learner withSearch(Search search) {
        return with(copy -> copy.steps = search.steps());
    }

    /** The score that searches improve: by default BIC, but BDeu with {@link Search#ahc}, and {@code auto} has its own. */
    public Learner withScore(Score score) {
        return with(copy -> copy.chosenScore = score);
    }

    /** Adds {@code lambda} to every count when fitting probabilities, and so to the likelihood that searches see. */
    public Learner withLambda(double lambda) {
        double checked = Estimator.lambda(lambda).parameter();
        return with(copy -> copy.lambda = checked);
    }

    public Learner withUnobserved(Unobserved unobserved) {
        return with(copy -> copy.unobserved = unobserved);
    }

    /** Declares which paths exist, and which situations may not share a stage. */
    public Learner withShape(Shape shape) {
        return with(copy -> copy.shape = shape);
    }

    /** What becomes of values that were not recorded. The default is {@link Gaps#EM}. */
    public Learner withGaps(Gaps gaps) {
        return with(copy -> copy.gaps = gaps);
    }

    /**
     * Lets stages of different variables with the same possible levels become one. After the searches,
     * the best such pair is joined while the score improves.
     */
    public Learner withStagesAcrossVariables(boolean allowed) {
        return with(copy -> copy.sharesAcrossVariables = allowed);
    }

    /**
     * Gives some edges a Dirichlet parameter in place of BDeu's, and makes BDeu the default score. They
     * are the listed levels of the last variable named, in each situation that has the listed levels of
     * the others. A later prior overrules an earlier one.
     */
    public Learner withPrior(Map<String, List<String>> edges, double mass) {
        return with(copy -> copy.priors = copy.priors.and(edges, mass));
    }

    /** Seeds the searches that draw at random. */
    public Learner withSeed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    public Learner withThreads(int threads) {
        Workers.requireThreads(threads);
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
        return refit(model, data, shrunk);
    }

    /** As {@link #fit(StagedTree, Dataset)}, by this estimator, whatever the learner's or the model's own. */
    public StagedTree fit(StagedTree model, Dataset data, Estimator estimator) {
        Learner plain = with(copy -> {
            copy.lambda = null;
            copy.chosenScore = options.score().isBayesian() ? null : options.chosenScore;
        });
        return switch (estimator.kind()) {
            case LAMBDA -> plain.withLambda(estimator.parameter()).refit(model, data, false);
            case BDEU -> plain.withScore(Score.bdeu(estimator.parameter())).refit(model, data, false);
            case SHRINKAGE -> plain.refit(model, data, true);
        };
    }

    /** Fits a hand-written tree of any shape with this learner's lambda or prior, keeping its stages. */
    public WrittenFit fit(WrittenTree tree, Dataset data) {
        Dataset rows = data.conformTo(tree.variables());
        return WrittenFit.of(
                tree, rows, new LearningRun(withSearch(Search.none()).options, Placement.NONE, rows).estimator());
    }

    /**
     * A learner for a preparation's data, or for folds or resamples of it. They keep the skips of the whole
     * table, however few rows of a context they have.
     */
    public Learner withPreparation(Preparation prepared) {
        return with(copy -> copy.prepared = prepared);
    }

    /** What this learner makes of a table's blanks. */
    public Preparation prepare(Dataset table) {
        return new LearningProblem(table, options).preparation();
    }

    public StagedTree learn(Dataset table) {
        return learnt(table).model();
    }

    /** Learns from a bootstrap resample of the rows that gave a model. For Floret's own use. */
    @SuppressWarnings("exports")
    public Learnt relearn(Dataset resample, StagedTree model) {
        return with(copy -> copy.resampled = model).learnt(resample);
    }

    private Learnt learnt(Dataset table) {
        requireSuitable();
        LearningProblem asked = new LearningProblem(table, options);
        LearningProblem problem = asked.canonical();
        Dataset data = problem.preparation().data();
        Placement placement = TargetPlacement.of(problem);
        if (data.isComplete()) {
            FoundStages found = FoundStages.search(data, problem, placement);
            StagedTree model = found.withSamples(found.model(), data);
            double logLikelihood = model.logLikelihoodOfCounts();
            return new Learnt(record(found, model, logLikelihood, Optional.empty(), asked), data);
        }
        StructuralEm.Result result = StructuralEm.learn(problem, placement);
        StagedTree model = record(
                result.stages(),
                result.stages().withSamples(result.model(), result.completed()),
                result.logLikelihood(),
                Optional.of(result.account()),
                asked);
        return new Learnt(model, result.completed());
    }

    public Search search() {
        return new Search(options.steps);
    }

    /** Each as {@code FROM->TO}. */
    public List<String> forbiddenArcs() {
        return options.forbidden.stream()
                .map(arc -> arc.from() + "->" + arc.to())
                .toList();
    }

    public long seed() {
        return options.seed;
    }

    public int threads() {
        return options.threads;
    }

    Options options() {
        return options;
    }

    private StagedTree refit(StagedTree model, Dataset data, boolean shrunk) {
        return withStart(Start.from(model))
                .withSearch(Search.none())
                .with(copy -> copy.refitsShrunk = shrunk)
                .learn(data);
    }

    private StagedTree record(
            FoundStages found, StagedTree model, double logLikelihood, Optional<Fit.Em> em, LearningProblem problem) {
        Dataset data = problem.preparation().data();
        Provenance provenance = LearnerRecord.of(
                options.with(copy -> copy.shape = problem.options().shape),
                Variable.names(data.variables()).stream()
                        .filter(Set.copyOf(model.order())::contains)
                        .toList(),
                Optional.ofNullable(options.target)
                        .map(name -> data.variables().get(data.indexOf(name)).name()),
                found.proved() && em.isEmpty());
        OptionalDouble logMarginal = options.priors.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(
                        found.score(model) + (em.isEmpty() ? 0 : Scoring.beyondCounts(model, logLikelihood)));
        Estimator estimator = new LearningRun(options, Placement.NONE, data).estimator();
        return LevelReordering.of(model, data.variables())
                .withFit(new Fit(
                        data.size(),
                        logLikelihood,
                        data.fingerprint(),
                        estimator,
                        em,
                        logMarginal,
                        problem.preparation().coding(),
                        provenance));
    }

    private void requireSuitable() {
        Score score = options.score();
        options.steps.forEach(step -> step.requireSuitable(score));
        if (options.lambda != null && options.lambda > 0 && score.isBayesian()) {
            throw new IllegalArgumentException(
                    "lambda does not go with the bdeu score, which has its own prior, alpha");
        }
        if (!options.forbidden.isEmpty() && !options.steps.isEmpty() && !options.replacesStart()) {
            throw new IllegalArgumentException(
                    "arcs can be forbidden only if the first search is auto or bn, on all variables");
        }
        boolean bySituation = options.steps.stream()
                .allMatch(step -> step.method().perVariable().isPresent());
        if (!options.priors.isEmpty() && !(bySituation && options.orderSearch == null && score.isBayesian())) {
            throw new IllegalArgumentException(
                    "priors on edges need a given order, the bdeu score and a search such as ahc;"
                            + " auto, bn and simplebhc do not take them");
        }
    }

    private Learner with(Consumer<Options> change) {
        return new Learner(options.with(change));
    }
}
