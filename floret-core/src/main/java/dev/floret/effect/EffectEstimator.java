package dev.floret.effect;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.infer.Event;
import dev.floret.infer.Interval;
import dev.floret.learn.design.Auxiliaries;
import dev.floret.model.tree.EventTree;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.support.Bits;
import dev.floret.support.Copyable;
import dev.floret.support.Workers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the effect of a treatment from rows, doubly robustly and under their survey design. Immutable.
 *
 * <pre>{@code
 * EffectEstimate found = EffectEstimator.of(data, "Sex").on(Event.of("Survived", "Yes"));
 * Interval interval = found.under("Male").difference().interval();
 * }</pre>
 *
 * The effect is causal only if the variables that are adjusted for precede the treatment and leave no confounder out.
 */
public final class EffectEstimator {
    private final Dataset data;
    private final EventTree tree;
    private final int treatment;
    private final Choices choices;

    private static final class Choices extends Copyable<Choices> {
        @Nullable
        List<String> confounders;

        @Nullable
        String control;

        Event subgroup = Event.ALWAYS;
        boolean onTreated;
        boolean overWaves;
        double confidence = Interval.USUAL_LEVEL;
        long seed = 1;
        int threads = Runtime.getRuntime().availableProcessors();
    }

    private EffectEstimator(Dataset data, EventTree tree, int treatment, Choices choices) {
        this.data = data;
        this.tree = tree;
        this.treatment = treatment;
        this.choices = choices;
    }

    /**
     * Adjusts for every column before the treatment, the outcome aside, with 95% intervals and seed 1. Blanks are gaps
     * unless they have been marked as skips, as in the data of {@code Learner.prepare}.
     */
    public static EffectEstimator of(Dataset data, String treatment) {
        return new EffectEstimator(data, EventTree.of(data.variables()), data.indexOf(treatment), new Choices());
    }

    /** Adjusts for these columns alone, wherever they stand. */
    public EffectEstimator adjustingFor(List<String> confounders) {
        return with(copy -> copy.confounders = List.copyOf(confounders));
    }

    /** Narrows the population by variables that the treatment cannot change. */
    public EffectEstimator given(Event event) {
        return with(copy -> copy.subgroup = copy.subgroup.and(event));
    }

    /** The level to compare with. By default it is the first that anybody had. */
    public EffectEstimator withControl(String level) {
        Variable variable = tree.variable(treatment);
        return with(copy -> copy.control = variable.label(variable.outcome(level)));
    }

    /** Narrows the population to those who had any level but the control. */
    public EffectEstimator onTreated() {
        return with(copy -> copy.onTreated = true);
    }

    /**
     * Takes the columns from the treatment to the outcome as waves, so that dropout may depend on what was recorded on the
     * way. The rows of a panel, from {@code Panel.carriedForward}, need this.
     */
    public EffectEstimator overWaves() {
        return with(copy -> copy.overWaves = true);
    }

    public EffectEstimator withLevel(double level) {
        return with(copy -> copy.confidence = Interval.requireLevel(level));
    }

    /** Seeds the folds and the filling of gaps. */
    public EffectEstimator withSeed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    /** The result is the same on any number. */
    public EffectEstimator withThreads(int threads) {
        return with(copy -> copy.threads = Workers.requireThreads(threads));
    }

    /** The effect on an event. It does not happen to those to whom its variable does not apply. */
    public EffectEstimate on(Event outcome) {
        return estimate(
                new Analysis.Outcome(outcome.toString(), List.of(outcome.toString()), 1),
                outcome.variables(tree),
                Eligibility.indicator(data, outcome));
    }

    /** The effect on each level of a variable. */
    public EffectEstimate on(String outcome) {
        int index = data.indexOf(outcome);
        Variable variable = tree.variable(index);
        Eligibility.requireFewLevels(variable.name(), variable.levels().size());
        return estimate(
                new Analysis.Outcome(variable.name(), variable.labels(), 0),
                Bits.of(index),
                row -> data.outcome(row, index));
    }

    private EffectEstimate estimate(Analysis.Outcome outcome, BitSet ofOutcome, IntUnaryOperator outcomeOfRow) {
        BitSet confounders = confounders(ofOutcome);
        Eligibility eligibility = new Eligibility(data, treatment, choices.subgroup);
        Cohort cohort = eligibility.cohort(confounders.stream().toArray(), outcome.arity(), outcomeOfRow);
        String control = choices.control == null ? cohort.treatment().label(0) : choices.control;
        if (!cohort.treatment().levels().contains(control)) {
            throw new FloretException("nobody in this population had the control, " + Names.quote(control));
        }
        EffectEstimate.Question question = new EffectEstimate.Question(
                outcome.name(),
                cohort.treatment().name(),
                control,
                Variable.names(cohort.confounders()),
                choices.confounders == null,
                choices.subgroup,
                choices.onTreated,
                choices.confidence);
        Analysis analysis = new Analysis(question, outcome, cohort);
        Workers workers = new Workers(choices.threads, steps -> {});
        int end = ofOutcome.length() - 1;
        double[] staying = choices.overWaves && end > treatment + 1 && cohort.count(person -> person.outcome() < 0) > 0
                ? Dropout.chancesOfStaying(
                        data, treatment, confounders, end, row -> outcomeOfRow.applyAsInt(row) >= 0, workers)
                : chancesOfAnswering(ofOutcome, confounders, row -> outcomeOfRow.applyAsInt(row) >= 0);
        return analysis.run(eligibility, staying, choices.seed, workers);
    }

    /**
     * By row, if the outcome is a follow-up that some refused and its gates are no confounders. Whether it is recorded
     * then depends on more than the models see, since a skip always is.
     */
    private double @Nullable [] chancesOfAnswering(BitSet ofOutcome, BitSet confounders, IntPredicate recorded) {
        BitSet known = (BitSet) confounders.clone();
        known.set(treatment);
        List<String> seen = known.stream().mapToObj(tree.names()::get).toList();
        for (int v : ofOutcome.stream().toArray()) {
            double share = data.shareRefusedUnseenBy(v, seen);
            if (share > 0 && data.notRecorded(v) > 0) {
                BitSet barred = Bits.below(tree.size());
                barred.andNot(known);
                int[] rows = IntStream.range(0, data.distinctRows()).toArray();
                return Arrays.stream(new Auxiliaries(data, rows, barred, recorded).inverseChances(v, share))
                        .map(inverse -> inverse > 0 ? 1 / inverse : 1)
                        .toArray();
            }
        }
        return null;
    }

    private BitSet confounders(BitSet ofOutcome) {
        if (ofOutcome.get(treatment)) {
            throw new FloretException(quote(treatment) + " cannot be both the treatment and the outcome");
        }
        BitSet confounders = choices.confounders == null
                ? Bits.below(treatment)
                : Bits.of(choices.confounders.stream().mapToInt(data::indexOf).toArray());
        BitSet baseline = choices.subgroup.variables(tree);
        if (choices.confounders == null) {
            confounders.andNot(ofOutcome);
        } else {
            baseline.or(confounders);
        }
        for (int v : baseline.stream().toArray()) {
            if (v == treatment || ofOutcome.get(v)) {
                throw new FloretException(quote(v) + " is the " + (v == treatment ? "treatment" : "outcome")
                        + ", so it cannot be adjusted for or say who is compared");
            } else if (v > treatment && choices.confounders == null) {
                throw new FloretException(Note.of(
                        quote(v) + " does not come before the treatment " + quote(treatment)
                                + ", so it cannot say who is compared. If it does so in time, name the confounders with ",
                        Option.ADJUST));
            }
        }
        return confounders;
    }

    private String quote(int variable) {
        return Names.quote(tree.variable(variable).name());
    }

    private EffectEstimator with(Consumer<Choices> change) {
        Choices copy = choices.copy();
        change.accept(copy);
        return new EffectEstimator(data, tree, treatment, copy);
    }
}
