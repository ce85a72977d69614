package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.gaps.em.Expectation;
import dev.floret.gaps.em.Imputation;
import dev.floret.learn.design.SearchWeights;
import dev.floret.learn.run.LearningRun;
import dev.floret.learn.run.Placement;
import dev.floret.model.Fit;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.tree.EventTree;
import dev.floret.support.Pace;
import dev.floret.support.Vectors;
import dev.floret.survey.Respondents;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Learns from data with gaps, by structural EM (Friedman 1997). Each round searches the data as the
 * latest model completes it, and then fits the probabilities to the recorded values alone.
 *
 * <p>The first model is that of independence. Filled-in values therefore always speak against a
 * dependence that has not been found yet, and only recorded ones can bring it in.
 */
final class StructuralEm {
    private static final int MOST_ROUNDS = 3;
    // A regression is refitted only by a round, and each leaves a share of its effects to the next.
    private static final int MOST_REFITTING_ROUNDS = 8;
    private static final double SHARE_LEFT = 0.03;
    // A resample starts from the model of all the rows, which is far nearer its own than independence is.
    private static final double SHARE_LEFT_OF_RESAMPLE = 0.15;
    private static final int MOST_RESUMED_ROUNDS = 4;
    // For each observation of a resample. A search discounts its copies, so a few can share a completion.
    private static final double COMPLETIONS_TO_SEARCH = 0.4;
    private static final int MOST_COMPLETIONS = 4;
    // Past so many values, laying out every row's completions takes more memory than auto has use for.
    private static final double LARGE_TABLE = 1e6;
    private static final int MOST_ITERATIONS = 2_000;
    // A gain per observation that is not worth another iteration.
    private static final double SMALL_GAIN = 1e-5;
    // Once a round gains less than this for each gap, further ones would mostly fit their own filled-in values.
    private static final double SMALL_GAIN_OF_ROUND = 0.01;
    // Iterations go on to the last digit until they have taken this many operations.
    private static final long CHEAP = 20_000_000;
    // Scaling by a multiple of one over this is exact, so equal proportions stay equal.
    private static final int SHARES = 256;
    // The weight of a row that is set aside. It is not 0, or a model could come to hold the row impossible.
    private static final double ASIDE = 0x1p-10;

    private final LearningProblem problem;
    private final Dataset data;
    private final LearningRun run;

    /**
     * A model that is fitted to the recorded values.
     *
     * @param model with each stage's counts scaled to its effective sample size
     * @param completed the data as this model fills it in
     * @param unevenGaps the variables whose stages may only echo their filled-in values
     * @param converged whether its probabilities were fitted to the end, so that its score can be compared
     */
    record Result(
            FoundStages stages,
            StagedTree model,
            double logLikelihood,
            double score,
            Fit.Em account,
            Dataset completed,
            List<String> unevenGaps,
            boolean converged) {}

    private StructuralEm(LearningProblem problem, Placement placement) {
        this.problem = problem;
        this.data = problem.preparation().data();
        this.run = new LearningRun(problem.options(), placement, data);
    }

    static Result learn(LearningProblem problem, Placement placement) {
        StructuralEm em = new StructuralEm(problem, placement);
        StagedTree resampled = problem.options().resampled;
        return resampled != null && em.mayResume() ? em.resume(resampled) : em.asScored(em.alternate());
    }

    /** The fit knows which gaps are no skips, but the log-likelihood sums each over all outcomes, as a score does. */
    private Result asScored(Result found) {
        List<String> seen = Variable.names(data.variables());
        if (data.refusals().isEmpty()
                || IntStream.range(0, seen.size()).allMatch(v -> data.shareRefusedUnseenBy(v, seen) == 0)) {
            return found;
        }
        StagedTree model = found.model;
        Dataset rows = data.withRefusals(Map.of()).conformTo(model.variables());
        double logLikelihood = imputes(model)
                ? new Imputation(model, rows, MOST_COMPLETIONS, run.options().seed, run.workers()).logLikelihood()
                : new Expectation(model, rows, run.options().seed, run.workers())
                        .counts(model)
                        .logLikelihood();
        return new Result(
                found.stages,
                model,
                logLikelihood,
                found.score,
                found.account,
                found.completed,
                found.unevenGaps,
                found.converged);
    }

    private FoundStages search(Dataset completed) {
        return FoundStages.search(completed, problem, run.placement());
    }

    private Result alternate() {
        EventTree tree = problem.trees(data).plain();
        Result start = fit(FoundStages.independent(data, tree, run), 0);
        Result best = fit(search(start.completed), 1);
        double gaps =
                IntStream.range(0, tree.size()).mapToDouble(data::notRecorded).sum();
        boolean keepsStages =
                run.options().steps.isEmpty() && run.options().start.isGiven();
        for (int round = 2;
                best.converged ? round <= MOST_ROUNDS && !keepsStages : round <= refittingRounds();
                round++) {
            Result next = fit(search(keepsStages ? best.completed : discounted(best)), round);
            double gain = best.converged && next.converged ? next.score - best.score : Double.POSITIVE_INFINITY;
            best = better(best, next);
            if (!(gain > SMALL_GAIN_OF_ROUND * gaps)) {
                break;
            }
        }
        for (String variable : best.unevenGaps) {
            Result ofRecorded = withoutGapsOf(variable, best);
            Result ofAll = fit(search(discounted(ofRecorded)), ofRecorded.account.round() + 1);
            best = better(better(best, ofRecorded), ofAll);
        }
        return best;
    }

    private boolean mayResume() {
        return run.options().allowsForResampling() && resumedRounds() <= MOST_RESUMED_ROUNDS && Imputation.pays(data);
    }

    /** A few rounds of stochastic EM, each with a whole search: the k-step bootstrap of Andrews (2002). */
    private Result resume(StagedTree resampled) {
        Dataset rows = data.conformTo(resampled.variables());
        Dataset completed =
                new Imputation(resampled, rows, COMPLETIONS_TO_SEARCH, run.options().seed, run.workers()).completed();
        Dataset searched = discounted(completed.conformTo(data.variables()), resampled);
        for (int round = 1; ; round++) {
            FoundStages found = search(searched);
            if (round >= resumedRounds()) {
                return impute(found, found.model(), round, 1);
            }
            searched = discounted(impute(found, found.model(), round, COMPLETIONS_TO_SEARCH));
        }
    }

    /** A round that was not fitted to the end is only a step on the way, so the later one is the better. */
    private Result better(Result known, Result later) {
        return !known.converged || !later.converged || run.isBetter(later.score, known.score) ? later : known;
    }

    /** Variables that are recorded far less than the others get rounds of their own. */
    private int refittingRounds() {
        return (int) Math.min(MOST_REFITTING_ROUNDS, roundsToLeave(SHARE_LEFT, UnevenGaps.FAR_LESS));
    }

    private double resumedRounds() {
        return roundsToLeave(SHARE_LEFT_OF_RESAMPLE, 0);
    }

    /**
     * A round recovers about the share of an effect that comes from rows which record both of its variables.
     *
     * @param heeded how often, against the usual, a variable must be recorded to count
     */
    private double roundsToLeave(double left, double heeded) {
        double[] recorded = IntStream.range(0, data.variables().size())
                .mapToDouble(v -> 1 - data.notRecorded(v) / data.size())
                .toArray();
        double usual = Vectors.sum(recorded) / recorded.length;
        double least = Arrays.stream(recorded)
                .filter(share -> share >= heeded * usual)
                .min()
                .orElse(usual);
        return Math.ceil(Math.log(left) / Math.log1p(-Math.max(Double.MIN_NORMAL, least * usual)));
    }

    private boolean imputes(StagedTree model) {
        boolean large = run.options().searchShrinks()
                && (double) data.distinctRows() * data.variables().size() > LARGE_TABLE;
        return (large || hasPoints(model)) && Imputation.pays(data);
    }

    private static boolean hasPoints(StagedTree model) {
        return model.strata().stream().anyMatch(Stratum::hasPoints);
    }

    /**
     * Filled-in values repeat the differences that a model already has, so a search would take them for
     * more evidence. The weights are scaled by the stages' mean effective sample size over N.
     */
    private Dataset discounted(Result result) {
        return discounted(result.completed, result.model);
    }

    private Dataset discounted(Dataset completed, StagedTree model) {
        double worth = model.strata().stream()
                .flatMap(stratum -> stratum.stages().stream())
                .mapToDouble(Stage::sampleSize)
                .sum();
        double share = Math.ceil(SHARES * worth / data.size() / data.variables().size()) / SHARES;
        return SearchWeights.scaled(completed, Math.min(1, share));
    }

    /**
     * Where most of a variable's values are filled in, they repeat whatever the last round took it to be, and
     * hide it from the variables that depend on it. So this round searches the rows that record it.
     */
    private Result withoutGapsOf(String variable, Result last) {
        int v = data.indexOf(variable);
        Respondents people = data.respondents();
        Dataset recorded = data.among(people.repeated(
                        group -> data.outcome(people.row(group), v) == Dataset.NOT_RECORDED ? ASIDE : 1))
                .conformTo(last.model.variables());
        Dataset completed = imputes(last.model)
                ? new Imputation(last.model, recorded, MOST_COMPLETIONS, run.options().seed, run.workers()).completed()
                : new Expectation(last.model, recorded, run.options().seed, run.workers())
                        .completed(last.model, !run.options().searchShrinks());
        return fit(search(completed.conformTo(data.variables())), last.account.round() + 1);
    }

    private Result fit(FoundStages found, int round) {
        StagedTree model = found.model();
        // Early rounds are far from the end in any case, so they can afford more noise.
        int completions = Math.max(1, Math.min(MOST_COMPLETIONS, round));
        return imputes(model) ? impute(found, model, round, completions) : iterate(found, model, round);
    }

    private Result impute(FoundStages found, StagedTree model, int round, double completions) {
        run.begin("filling gaps", 1);
        Imputation imputation = new Imputation(
                model, data.conformTo(found.variables()), completions, run.options().seed + round, run.workers());
        List<double[]> recorded = imputation.recorded();
        return new Result(
                found,
                withSampleSizes(model, recorded),
                imputation.logLikelihood(),
                Double.NaN,
                new Fit.Em(round, 0, false),
                imputation.completed().conformTo(data.variables()),
                UnevenGaps.find(model, recorded, data, run.options()),
                false);
    }

    /**
     * EM on expected counts (Dempster, Laird and Rubin 1977). A smoothed estimate does not maximise the likelihood,
     * so it stops before a step that lowers it.
     */
    private Result iterate(FoundStages found, StagedTree start, int round) {
        run.begin("EM", MOST_ITERATIONS, Pace.unknown());
        StagedTree model = start;
        Expectation expectation =
                new Expectation(model, data.conformTo(found.variables()), run.options().seed, run.workers());
        Expectation.Counts counts = expectation.counts(model);
        int iterations = 0;
        for (boolean climbing = !hasPoints(start); climbing && iterations < MOST_ITERATIONS; run.advance(1)) {
            StagedTree next = found.recount(counts.ofVariable()).model();
            Expectation.Counts expected = expectation.counts(next);
            double gain = expected.logLikelihood() - counts.logLikelihood();
            if (gain >= 0) {
                model = next;
                counts = expected;
                iterations++;
            }
            climbing = gain > (iterations * expectation.cost() < CHEAP ? 0 : SMALL_GAIN * data.size());
        }
        Expectation.Sizes sizes = expectation.sizes(model);
        StagedTree worth = withSampleSizes(model, hasPoints(model) ? sizes.recorded() : sizes.worth());
        return new Result(
                found,
                worth,
                counts.logLikelihood(),
                score(found, worth, counts.logLikelihood()),
                new Fit.Em(round, iterations, expectation.isExact()),
                expectation.completed(model, !run.options().searchShrinks()).conformTo(data.variables()),
                UnevenGaps.find(model, sizes.recorded(), data, run.options()),
                !hasPoints(model));
    }

    /** The score of the recorded values. {@code auto}'s own needs complete rows, so BIC judges between its rounds. */
    private double score(FoundStages stages, StagedTree model, double logLikelihood) {
        return run.options().shrinks()
                ? logLikelihood - model.df().doubleValue() * Math.log(data.size()) / 2
                : stages.score(model) + Scoring.beyondCounts(model, logLikelihood);
    }

    /** Scales each stage's counts, so that filled-in values cannot narrow an interval. */
    private static StagedTree withSampleSizes(StagedTree model, List<double[]> sizes) {
        return model.withStrata(IntStream.range(0, sizes.size())
                .mapToObj(v -> withSampleSizes(model.stratum(v), sizes.get(v)))
                .toList());
    }

    private static Stratum withSampleSizes(Stratum stratum, double[] sizes) {
        double[] scales = new double[sizes.length];
        for (int stage = 0; stage < scales.length; stage++) {
            double expected = stratum.sampleSize(stage);
            scales[stage] = expected == 0 || stratum.map().edges(stage) == 1 ? 1 : sizes[stage] / expected;
        }
        return stratum.withCounts((stage, outcome) -> scales[stage] * stratum.count(stage, outcome));
    }
}
