package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.learn.design.SearchWeights;
import dev.floret.learn.design.StageSamples;
import dev.floret.learn.estimate.StageEstimator;
import dev.floret.learn.estimate.StageSharing;
import dev.floret.learn.run.CellCounting;
import dev.floret.learn.run.Draft;
import dev.floret.learn.run.LearningRun;
import dev.floret.learn.run.Options;
import dev.floret.learn.run.Placement;
import dev.floret.learn.run.Step;
import dev.floret.model.Estimator;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.Priors;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The stages that a search found, with counts that EM may replace, and whether it is proved that none score better.
 *
 * @param scales under a survey design, each variable's {@link StageSamples#scales}; otherwise empty
 */
record FoundStages(
        List<Draft> drafts,
        List<StageEstimator> estimators,
        StageSharing sharing,
        LearningRun run,
        boolean proved,
        List<double[]> scales) {

    /** Searches for the order and the stages, on rows without gaps. */
    static FoundStages search(Dataset rows, LearningProblem problem, Placement placement) {
        return search(rows, rows, problem, placement);
    }

    /** Searches a part of some rows, on the tree of them all, so that it holds none of them impossible. */
    static FoundStages search(Dataset part, Dataset all, LearningProblem problem, Placement placement) {
        Options options = problem.options();
        Dataset complete = placement.settlesOrder() ? part.select(placement.order()) : part;
        Dataset counted = new SearchWeights(complete, options.allowsForResampling()).overall();
        Ordering ordering = Ordering.of(counted, problem.precedence(), new LearningRun(options, placement, counted));
        Dataset data = complete.conformTo(ordering.start().variables());
        LearningProblem.Trees tree = problem.trees(all.equals(part) ? data : all.conformTo(data.variables()));
        LearningRun run = new LearningRun(options, placement, data);
        List<Draft> found = new CellCounting(data, run)
                .drafts(ordering.start(), tree.toSearch(), options.start.isGiven() && options.steps.isEmpty());
        // An unknown name in a late scope is refused before any search has run.
        options.steps.forEach(step -> step.inScope(tree.toSearch()));
        double share = run.weights().share();
        for (Step step : options.steps) {
            found = step.method()
                    .improve(
                            recounted(found, run.weights()::of, count -> count * share, run),
                            run.weights().overall(),
                            step,
                            run);
        }
        found = recounted(found, v -> data, count -> count / share, run);
        // Orders are scored as if the tree were symmetric, and a proof knows nothing of restrictions or sharing.
        boolean proved = ordering.proved()
                && found.stream().allMatch(Draft::optimal)
                && (options.orderSearch == null
                        || tree.plain().isSymmetricBefore(tree.plain().size()))
                && !options.shape.restrictsStages()
                && !options.sharesAcrossVariables;
        List<Draft> drafts = found.stream().map(draft -> draft.on(tree.plain())).toList();
        List<StageEstimator> estimators = run.inParallel(
                "fitting",
                drafts.size(),
                v -> new StageEstimator(drafts.get(v).stageMap(), run.estimator(), options.priors));
        StageSharing kept =
                options.steps.isEmpty() ? StageSharing.asIn(ordering.start(), estimators) : StageSharing.NONE;
        StageSharing sharing = options.sharesAcrossVariables ? kept.improve(drafts, estimators, run) : kept;
        List<double[]> scales = run.workers()
                .map(
                        data.hasDesign() ? drafts.size() : 0,
                        v -> new StageSamples(data, estimators.get(v).map()).scales());
        return new FoundStages(drafts, estimators, sharing, run, proved, scales);
    }

    /** The rows of a survey or a resample have one weight in a search, and another in the population. */
    private static List<Draft> recounted(
            List<Draft> drafts, IntFunction<Dataset> rowsOf, DoubleUnaryOperator withoutDesign, LearningRun run) {
        if (run.weights().differ()) {
            return run.workers().map(drafts.size(), v -> drafts.get(v).recount(rowsOf.apply(v)));
        }
        return run.weights().share() == 1
                ? drafts
                : drafts.stream()
                        .map(draft -> draft.recount(
                                Arrays.stream(draft.counts()).map(withoutDesign).toArray()))
                        .toList();
    }

    /** One stage for each floret, with the proportions of the recorded values. */
    static FoundStages independent(Dataset data, EventTree tree, LearningRun run) {
        List<Draft> drafts = IntStream.range(0, tree.size())
                .mapToObj(v -> CellCounting.ofRecorded(tree, v, data))
                .toList();
        List<StageEstimator> estimators = drafts.stream()
                .map(draft -> new StageEstimator(draft.stageMap(), Estimator.lambda(0), Priors.NONE))
                .toList();
        return new FoundStages(drafts, estimators, StageSharing.NONE, run, false, List.of());
    }

    List<Variable> variables() {
        return drafts.get(0).tree().variables();
    }

    /** The same stages with other counts, for each variable at {@code cell * arity + outcome}. */
    FoundStages recount(List<double[]> counts) {
        List<Draft> recounted = IntStream.range(0, drafts.size())
                .mapToObj(v -> drafts.get(v).recount(counts.get(v)))
                .toList();
        return new FoundStages(recounted, estimators, sharing, run, false, scales);
    }

    /** The model that the estimator makes of the counts. It has no record of a fit. */
    StagedTree model() {
        return sharing.model(
                scales.isEmpty() ? StageEstimator.strata(estimators, drafts, run.workers()) : strataOfSurvey(),
                estimators);
    }

    /** Each stage is smoothed as its own effective sample size deserves, and keeps the population's counts. */
    private List<Stratum> strataOfSurvey() {
        List<Draft> scaled = run.workers()
                .map(drafts.size(), v -> drafts.get(v).scale(estimators.get(v).map(), scales.get(v)));
        List<Stratum> strata = StageEstimator.strata(estimators, scaled, run.workers());
        return run.workers().map(drafts.size(), v -> {
            Draft draft = drafts.get(v);
            double[] counts = draft.counts(strata.get(v).map());
            return strata.get(v).withCounts((stage, outcome) -> counts[stage * draft.arity() + outcome]);
        });
    }

    /** A model with these stages, which under a survey design is told the people and the precision of each. */
    StagedTree withSamples(StagedTree model, Dataset complete) {
        if (!complete.hasDesign()) {
            return model;
        }
        Dataset rows = complete.conformTo(model.variables());
        return model.withStrata(run.workers()
                .map(drafts.size(), v -> new StageSamples(rows, model.stratum(v).map()).describe(model.stratum(v))));
    }

    /** The score of a model with these stages, from its counts. */
    double score(StagedTree model) {
        return sharing.score(model, estimators, run);
    }
}
