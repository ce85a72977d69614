package dev.floret.panel;

import dev.floret.data.Variable;
import dev.floret.infer.Event;
import dev.floret.infer.Interval;
import dev.floret.model.Context;
import dev.floret.model.tree.EventTree;
import dev.floret.support.Bits;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What a dynamic model expects of one measure over time, for everyone or for those who meet some conditions. It begins
 * after the last column that they name. For conditions on covariates, it is corrected by what those people did.
 * Immutable: each option returns a copy.
 */
public final class Forecast {
    private final PanelModel model;
    private final int measure;
    private final Event evidence;
    private final int ahead;
    private final double level;

    /**
     * A wave, and the probability of each outcome there.
     *
     * @param index from 0
     */
    public record Wave(int index, String label, List<Estimate> shares) {}

    /**
     * The shares over time, and the transitions between them.
     *
     * @param transitions by outcome, the probability of each outcome a wave later, over all the waves. It is empty
     *     for an outcome that nobody has.
     * @param exact false if the rarest histories were sampled
     */
    public record Course(List<Wave> waves, List<List<Estimate>> transitions, boolean exact) {}

    /**
     * The time until some levels are first reached.
     *
     * @param survival for each wave, one share: that of the people who have not reached them yet
     * @param meanWaves the number of these waves that pass before they are reached: the restricted mean
     */
    public record Passage(List<Wave> survival, Estimate meanWaves, boolean exact) {

        /** The first wave by which half have reached the levels, going by the estimate or one of its bounds. */
        public Optional<Wave> median(ToDoubleFunction<Estimate> curve) {
            return survival.stream()
                    .filter(wave -> curve.applyAsDouble(wave.shares.get(0)) <= 0.5)
                    .findFirst();
        }
    }

    private Forecast(PanelModel model, int measure, Event evidence, int ahead, double level) {
        this.model = model;
        this.measure = measure;
        this.evidence = evidence;
        this.ahead = ahead;
        this.level = Interval.requireLevel(level);
        model.timeline().ahead(ahead);
    }

    /** The first measure, for everyone, over the observed waves, with 95% intervals. */
    public static Forecast of(PanelModel model) {
        return new Forecast(model, 0, Event.ALWAYS, 0, Interval.USUAL_LEVEL);
    }

    public Forecast withMeasure(String name) {
        return new Forecast(model, model.timeline().indexOf(name), evidence, ahead, level);
    }

    /** Adds conditions on covariates or on named waves. */
    public Forecast given(Event event) {
        return new Forecast(model, measure, evidence.and(event), ahead, level);
    }

    /** Goes so many waves past the last. */
    public Forecast ahead(int waves) {
        return new Forecast(model, measure, evidence, waves, level);
    }

    public Forecast withLevel(double chosen) {
        return new Forecast(model, measure, evidence, ahead, chosen);
    }

    public PanelModel model() {
        return model;
    }

    /** The place of the measure. */
    public int measure() {
        return measure;
    }

    public Variable variable() {
        return model.timeline().variable(measure);
    }

    public Event evidence() {
        return evidence;
    }

    public double level() {
        return level;
    }

    /** The panel's own {@linkplain PanelModel#observedShares shares}; there are none for those who meet some conditions. */
    public double[][] observed() {
        return evidence.isAlways() ? model.observedShares(measure) : new double[0][];
    }

    public Course course() {
        Context conditions = conditions();
        Profile profile = Profile.of(model, conditions);
        Projection.Shares shares = projection(conditions, profile).shares();
        List<List<Estimate>> transitions = IntStream.range(0, variable().arity())
                .mapToObj(from -> transitions(from, shares.flows().getOrDefault(from, new double[0][]), profile))
                .toList();
        List<Wave> waves = lastWaves(shares.byWave(), weights -> distribution(weights, profile.people()));
        return new Course(waves, transitions, shares.exact());
    }

    /** The time until the measure first has one of some levels. */
    public Passage until(List<String> levels) {
        BitSet reached = Bits.of(levels.stream().mapToInt(variable()::outcome).toArray());
        Context conditions = conditions();
        Profile profile = Profile.of(model, conditions);
        Projection.Survival survival = projection(conditions, profile).survival(reached);
        List<Wave> waves =
                lastWaves(survival.byWave(), left -> List.of(jackknife().probability(left, profile.people())));
        Estimate mean = jackknife().mean(survival.sum(), survival.variance() / profile.people(), waves.size());
        return new Passage(waves, mean, survival.exact());
    }

    private List<Estimate> transitions(int from, double[][] flows, Profile profile) {
        boolean certain = model.timeline().measures().get(measure).absorbs(from);
        double steps = profile.people()
                * Arrays.stream(flows).mapToDouble(sets -> sets[0]).sum();
        return distribution(flows, certain ? Double.POSITIVE_INFINITY : steps);
    }

    private Context conditions() {
        List<Context> contexts = evidence.contexts(EventTree.of(model.timeline().columns(waves())));
        if (contexts.size() > 1) {
            throw new IllegalArgumentException("a forecast takes only conditions that all hold");
        }
        return contexts.stream().findFirst().orElseThrow(() -> Projection.impossible(evidence));
    }

    private Projection projection(Context conditions, Profile profile) {
        return new Projection(model, measure, waves(), conditions, profile);
    }

    private Jackknife jackknife() {
        return new Jackknife(model.groups().size(), level);
    }

    private int waves() {
        return model.timeline().ahead(ahead);
    }

    private <T> List<Wave> lastWaves(List<T> numbers, Function<T, List<Estimate>> shares) {
        List<String> labels = model.timeline().labels(waves());
        int first = waves() - numbers.size();
        return IntStream.range(first, waves())
                .mapToObj(wave -> new Wave(wave, labels.get(wave), shares.apply(numbers.get(wave - first))))
                .toList();
    }

    private List<Estimate> distribution(double[][] weights, double rows) {
        double[] totals = new double[weights.length == 0 ? 0 : weights[0].length];
        Arrays.stream(weights).forEach(own -> Vectors.add(totals, own));
        return Arrays.stream(weights)
                .map(own -> IntStream.range(0, own.length)
                        .mapToDouble(set -> own[set] / totals[set])
                        .toArray())
                .map(shares -> jackknife().probability(shares, rows))
                .toList();
    }
}
