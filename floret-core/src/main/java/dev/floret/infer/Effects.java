package dev.floret.infer;

import dev.floret.data.FloretException;
import dev.floret.data.Names;
import dev.floret.data.Variable;
import dev.floret.model.DirichletDraws;
import dev.floret.model.EventTree;
import dev.floret.model.StageMap;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.InverseErf;

/**
 * Compares the {@linkplain Intervention interventions} on one variable, the treatment. Immutable.
 *
 * <pre>{@code
 * Effect effect = Effects.of(model, "Sex").average(Event.of("Survived", "Yes"), "Female", "Male");
 * }</pre>
 */
public final class Effects {
    /** The number of draws behind an interval, unless another is chosen. */
    public static final int DEFAULT_DRAWS = 1_000;

    private static final int MOST_DRAWS = 1_000_000;
    private static final double JEFFREYS_PRIOR = 0.5;

    private final StagedTree model;
    private final EventTree tree;
    private final int index;
    private final Variable treatment;
    private final Event population;
    private final double confidence;
    private final int draws;
    private final long seed;

    private Effects(StagedTree model, int index, Event population, double confidence, int draws, long seed) {
        this.model = model;
        this.tree = model.eventTree();
        this.index = index;
        this.treatment = tree.variable(index);
        this.population = population;
        this.confidence = confidence;
        this.draws = draws;
        this.seed = seed;
    }

    /** Effects in the whole population, with 95% intervals and seed 1. */
    public static Effects of(StagedTree model, String treatment) {
        int index = model.eventTree().indexOf(treatment);
        return new Effects(model, index, Event.ALWAYS, Interval.USUAL_LEVEL, DEFAULT_DRAWS, 1);
    }

    /** Narrows the population by variables before the treatment, which it cannot change. */
    public Effects given(Event event) {
        int last = event.variables(tree).length() - 1;
        if (last >= index) {
            throw new FloretException(Names.quote(tree.names().get(last)) + " does not come before the treatment "
                    + Names.quote(treatment.name()) + ", so it cannot say who is compared");
        }
        return new Effects(model, index, population.and(event), confidence, draws, seed);
    }

    public Effects withLevel(double level) {
        return new Effects(model, index, population, Interval.requireLevel(level), draws, seed);
    }

    /** The number of draws behind an interval, or 0 for no interval. */
    public Effects withDraws(int count) {
        if (count < 0 || count == 1 || count > MOST_DRAWS) {
            throw new IllegalArgumentException("the draws must be 0, or from 2 to " + MOST_DRAWS + ", not " + count);
        }
        return new Effects(model, index, population, confidence, count, seed);
    }

    public Effects withSeed(long newSeed) {
        return new Effects(model, index, population, confidence, draws, newSeed);
    }

    /** The levels of the treatment that are possible somewhere. */
    public List<String> levels() {
        StageMap map = model.stratum(index).map();
        return IntStream.range(0, treatment.levels().size())
                .filter(level ->
                        IntStream.range(0, map.size()).anyMatch(stage -> Intervention.allows(map, stage, level)))
                .mapToObj(treatment::label)
                .toList();
    }

    /** The distribution of a later variable under each of the {@link #levels}. */
    public Map<String, Map<String, Answer>> potentialOutcomes(String outcome) {
        requireLater(tree.indexOf(outcome));
        Map<String, Map<String, Answer>> table = new LinkedHashMap<>();
        levels().forEach(level -> table.put(level, query(model, level).distribution(outcome)));
        return Collections.unmodifiableMap(table);
    }

    /**
     * The effect of one level against another. Its standard error is the spread of the difference when each
     * stage's probabilities are drawn from their posterior under Jeffreys' prior, and its interval is the
     * normal one. That costs two queries a draw, and does not allow for the search that found the stages.
     */
    public Effect average(Event outcome, String treated, String control) {
        requireLater(outcome.variables(tree).length() - 1);
        Effect effect = contrast(model, outcome, treated, control);
        BitSet relevant = model.ancestors(outcome.and(population).variables(tree));
        if (draws == 0
                || effect.treated().isSampled()
                || effect.control().isSampled()
                || !model.stratum(index).hasCounts()) {
            return effect;
        }
        Thread caller = Thread.currentThread();
        double[] differences = IntStream.range(0, draws)
                .parallel()
                .mapToDouble(draw -> {
                    if (caller.isInterrupted()) {
                        throw new CancellationException("interrupted");
                    }
                    return contrast(redraw(relevant, draw), outcome, treated, control)
                            .difference();
                })
                .toArray();
        return new Effect(effect.treated(), effect.control(), Optional.of(around(effect.difference(), differences)));
    }

    private Effect.Uncertainty around(double estimate, double[] differences) {
        double mean = Arrays.stream(differences).sum() / draws;
        double error = Math.sqrt(
                Arrays.stream(differences).map(x -> (x - mean) * (x - mean)).sum() / (draws - 1));
        double reach = error * Math.sqrt(2) * InverseErf.value(confidence);
        Interval interval = new Interval(Math.max(-1, estimate - reach), Math.min(1, estimate + reach));
        return new Effect.Uncertainty(error, interval);
    }

    private StagedTree redraw(BitSet relevant, int draw) {
        DirichletDraws dirichlet = new DirichletDraws(new SplittableRandom(Sampler.seedOf(seed, draw)));
        return StagedTree.of(model.strata().stream()
                .map(stratum -> relevant.get(stratum.map().index()) ? redraw(stratum, dirichlet) : stratum)
                .toList());
    }

    private static Stratum redraw(Stratum stratum, DirichletDraws dirichlet) {
        int arity = stratum.map().variable().arity();
        double[] drawn =
                dirichlet.probabilities(stratum.map(), at -> stratum.count(at / arity, at % arity) + JEFFREYS_PRIOR);
        return Stratum.of(stratum.map(), new double[drawn.length], drawn);
    }

    private Effect contrast(StagedTree of, Event outcome, String treated, String control) {
        return new Effect(query(of, treated).answer(outcome), query(of, control).answer(outcome), Optional.empty());
    }

    private Query query(StagedTree of, String level) {
        return Intervention.of(treatment.name(), level).query(of).withSeed(seed).given(population);
    }

    private void requireLater(int outcome) {
        if (outcome <= index) {
            throw new FloretException("the outcome must come after the treatment " + Names.quote(treatment.name())
                    + ", but the model's order is " + Names.list(tree.names()));
        }
    }
}
