package dev.floret.panel;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.infer.Scorecard;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.support.TupleIndex;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dynamic staged tree: a baseline for the covariates and the first wave, and for each measure one staging that serves
 * every later wave. Past the last wave, the stages of that wave go on. Immutable.
 */
public final class PanelModel {

    private final Timeline timeline;
    private final StagedTree baseline;
    private final List<Transitions> transitions;
    private final List<Tally> groups;
    private final boolean freeHazards;
    private final double people;
    private final Tally all;
    final Dynamics dynamics;
    final Probabilities probabilities;
    // Made on first use. A race makes two equal values.
    private @Nullable StagedTree unrolled;

    /**
     * A model from its parts, as a file holds them.
     *
     * @param freeHazards whether each observed wave has its own level of the hazard of each absorbing level
     */
    public PanelModel(
            Timeline timeline,
            StagedTree baseline,
            List<Transitions> transitions,
            List<Tally> groups,
            boolean freeHazards,
            double people) {
        this.timeline = timeline;
        this.baseline = baseline;
        this.transitions = List.copyOf(transitions);
        this.groups = List.copyOf(groups);
        this.freeHazards = freeHazards
                && timeline.measures().stream()
                        .anyMatch(measure -> !measure.absorbing().isEmpty());
        this.people = people;
        dynamics = new Dynamics(timeline, baseline, transitions);
        all = groups.stream().reduce(Tally.empty(timeline, dynamics.strata), (sum, group) -> sum.plus(1, group));
        probabilities = new Probabilities(dynamics, all, all, freeHazards, GroupFactors.NONE);
    }

    public Timeline timeline() {
        return timeline;
    }

    /** The model of the covariates and the first wave. */
    public StagedTree baseline() {
        return baseline;
    }

    /** For each measure, its stages after the first wave. */
    public List<Transitions> transitions() {
        return transitions;
    }

    /** The stages of a measure after the first wave, as one stratum. */
    Stratum stratum(int measure) {
        return dynamics.strata.get(dynamics.stratumOf(timeline.column(1, measure)));
    }

    /** The earlier variables of that stratum. */
    List<Feature> features(int measure) {
        return List.of(dynamics.features(dynamics.stratumOf(timeline.column(1, measure))));
    }

    public List<Tally> groups() {
        return groups;
    }

    public boolean hasFreeHazards() {
        return freeHazards;
    }

    /** The number of people that it was learnt from. */
    public double people() {
        return people;
    }

    /**
     * The ordinary staged tree of the covariates and so many waves.
     *
     * @throws dev.floret.model.TooLargeException if the memory tells too many histories apart
     */
    public StagedTree unrolled(int waves) {
        return Unrolling.of(this, waves);
    }

    /** The tree {@linkplain #unrolled(int) unrolled} over the observed waves. */
    public StagedTree unrolled() {
        StagedTree known = unrolled;
        if (known == null) {
            known = unrolled(timeline.waves().size());
            unrolled = known;
        }
        return known;
    }

    /**
     * The share of the panel's own people at each level of a measure, by observed wave. Those of absorbing levels come
     * from the life table, so that dropout does not inflate them. A wave without people has NaN.
     */
    public double[][] observedShares(int measure) {
        int levels = timeline.measures().get(measure).variable().arity();
        double[][] shares = lifeTable(measure);
        if (timeline.variable(measure).skippable()) {
            double[][] first = lifeTable(0);
            int delay = timeline.ending() == Timeline.Ending.SAME_WAVE ? 0 : 1;
            for (int wave = 0; wave < shares.length; wave++) {
                double[] own = shares[wave];
                double ended = wave < delay ? 0 : absorbed(0, first[wave - delay]);
                shares[wave] = IntStream.rangeClosed(0, levels)
                        .mapToDouble(level -> level == levels ? ended : own[level] * (1 - ended))
                        .toArray();
            }
        }
        return shares;
    }

    /** The mean log of the probability of what people recorded, from a row for each in any of the timeline's columns. */
    public Scorecard score(Dataset table) {
        return new PanelScorer(this, table).score(Optional.empty());
    }

    /**
     * The same, with forecasts. A measure is forecast at each step from all that came before it, and a single column from
     * all the others.
     */
    public Scorecard score(Dataset table, String target) {
        return new PanelScorer(this, table).score(Optional.of(target));
    }

    /** The first wave after all that a person recorded. */
    public int nextWave(int[] record) {
        return timeline.waveOf(PanelScorer.recordedUpTo(record) - 1) + 1;
    }

    /**
     * The probability of each outcome of a measure at a person's {@link #nextWave}; NaN if the record is impossible.
     *
     * @param record an outcome or {@link Dataset#NOT_RECORDED} for each of the first columns
     */
    public double[] next(int[] record, int measure) {
        ForwardPass pass = PanelScorer.through(this, record, 1);
        boolean possible = pass.isPossible();
        double[] next = pass.sharesAt(
                timeline.column(nextWave(record), measure),
                timeline.variable(measure).arity());
        return Arrays.stream(next).map(share -> possible ? share : Double.NaN).toArray();
    }

    /** The probability of each outcome of a column where it applies, given the rest of a record; NaN if that is impossible. */
    public double[] predict(int[] record, int column) {
        Variable variable = timeline.waveOf(column) < 0
                ? timeline.covariates().get(column)
                : timeline.variable(timeline.measureOf(column));
        return PanelScorer.distribution(this, record, column, variable);
    }

    /** Histories of so many waves, made lazily, in the timeline's columns. A longer sample begins with the shorter one. */
    public Stream<int[]> sample(long count, int waves, long seed) {
        if (count < 0) {
            throw new IllegalArgumentException("the number of rows must be 0 or more, not " + count);
        }
        return LongStream.range(0, count)
                .mapToObj(number -> continued(new short[0], waves, TupleIndex.mix(seed) + number));
    }

    /** A history of so many waves, drawn from where some first columns end. */
    int[] continued(short[] first, int waves, long seed) {
        SplittableRandom random = new SplittableRandom(TupleIndex.mix(seed));
        double[] chances = new double[dynamics.mostOutcomes];
        int[] situation = dynamics.recall.start();
        int[] history = new int[timeline.column(waves, 0)];
        for (int column = 0; column < history.length; column++) {
            int outcome = dynamics.forced(situation, column);
            if (outcome == Recall.FREE && column < first.length) {
                outcome = first[column];
            } else if (outcome == Recall.FREE) {
                int levels = probabilities.write(column, dynamics.stage(situation, column), chances);
                double left = random.nextDouble();
                for (int level = 0; level < levels && left >= 0; level++) {
                    outcome = chances[level] > 0 ? level : outcome;
                    left -= chances[level];
                }
            }
            history[column] = outcome;
            dynamics.recall.advance(situation, column, outcome);
        }
        return history;
    }

    @Override
    public String toString() {
        return "PanelModel of "
                + timeline.measures().stream().map(Measure::name).toList() + " over "
                + timeline.waves().size() + " waves";
    }

    ForwardPass pass(int budget, long seed) {
        return new ForwardPass(dynamics, List.of(probabilities), budget, seed);
    }

    /** The shares of a measure's levels among the steps of the model's own people. */
    double[] sharesOfSteps(int measure) {
        int levels = timeline.measures().get(measure).variable().arity();
        double[] observed = all.observed()[measure];
        double[] shares = new double[levels];
        IntStream.range(levels, observed.length).forEach(at -> shares[at % levels] += observed[at]);
        Vectors.normalise(shares, 0, levels);
        return shares;
    }

    /**
     * The probabilities for people with some covariates, and then the same with each group left out of the stages. If there
     * are conditions, a second round leaves each group out of the {@link GroupFactors}.
     */
    List<Probabilities> jackknife(Profile profile) {
        boolean everyone = profile.isEveryone();
        GroupFactors factors = everyone ? GroupFactors.NONE : GroupFactors.of(timeline, profile, all, all);
        List<Tally> without = groups.stream().map(group -> all.plus(-1, group)).toList();
        return Stream.concat(
                        Stream.concat(Stream.of(all), without.stream())
                                .map(some -> new Probabilities(dynamics, all, some, freeHazards, factors)),
                        without.stream()
                                .filter(some -> !everyone)
                                .map(some -> GroupFactors.of(timeline, profile, all, some))
                                .map(moved -> new Probabilities(dynamics, all, all, freeHazards, moved)))
                .toList();
    }

    private double[][] lifeTable(int index) {
        Measure measure = timeline.measures().get(index);
        int levels = measure.variable().arity();
        double[][] shares = new double[timeline.waves().size()][];
        double[] before = new double[levels];
        for (int wave = 0; wave < shares.length; wave++) {
            double[] steps = Arrays.copyOfRange(all.observed()[index], wave * levels, (wave + 1) * levels);
            double each = (1 - absorbed(index, before)) / Vectors.sum(steps);
            double[] earlier = before;
            shares[wave] = IntStream.range(0, levels)
                    .mapToDouble(level -> (measure.absorbs(level) ? earlier[level] : 0) + each * steps[level])
                    .toArray();
            before = Vectors.sum(steps) > 0 ? shares[wave] : before;
        }
        return shares;
    }

    private double absorbed(int measure, double[] shares) {
        return IntStream.range(0, shares.length)
                .filter(timeline.measures().get(measure)::absorbs)
                .mapToDouble(level -> shares[level])
                .sum();
    }
}
