package dev.floret.panel;

import dev.floret.data.Dataset;
import dev.floret.model.Context;
import dev.floret.support.Interrupts;
import dev.floret.support.TupleIndex;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The distribution of the situation, column by column, under some evidence. It is exact while the situations fit a
 * budget. Past that, the lighter ones are thinned by stratified resampling, which leaves every sum unbiased
 * (Fearnhead and Clifford 2003). Each situation has a weight for each of several sets of probabilities.
 */
final class ForwardPass {
    // A greater budget is worth its time only while it keeps the answer exact.
    private static final int MOST_ONCE_THINNED = 20_000;

    private final Dynamics dynamics;
    private final List<Probabilities> numbers;
    private final SplittableRandom random;
    private final double[][] probabilities;
    private List<Particle> particles = new ArrayList<>();
    private Premises premises = Premises.NONE;
    private int budget;
    private int column;
    private double logScale;
    private boolean thinned;

    /** Is shown each step that is possible, with its weight under each set of probabilities. No array may be kept. */
    interface Flows {
        Flows NONE = (situation, outcome, weights) -> {};

        void visit(int[] situation, int outcome, double[] weights);
    }

    private record Trail(@Nullable Trail before, int outcome) {}

    private static final class Particle {
        final int[] situation;
        final double[] weights;
        // One of the histories that lead here, drawn in proportion to their weights.
        @Nullable
        Trail trail;

        Particle(int[] situation, double[] weights) {
            this.situation = situation;
            this.weights = weights;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Particle that && Arrays.equals(situation, that.situation);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(situation);
        }
    }

    ForwardPass(Dynamics dynamics, List<Probabilities> numbers, int budget, long seed) {
        this.dynamics = dynamics;
        this.numbers = numbers;
        this.budget = budget;
        this.random = new SplittableRandom(TupleIndex.mix(seed));
        probabilities = new double[numbers.size()][dynamics.mostOutcomes];
        double[] ones = new double[numbers.size()];
        Arrays.fill(ones, 1);
        particles.add(new Particle(dynamics.recall.start(), ones));
    }

    /** This pass, which has not begun, with some columns set from outside or weighed by uncertain evidence. */
    ForwardPass under(Premises given) {
        premises = given;
        return this;
    }

    /** The next column. */
    int column() {
        return column;
    }

    boolean isExact() {
        return !thinned;
    }

    boolean isPossible() {
        return !particles.isEmpty();
    }

    /** The log of the probability of the evidence so far, under the first set of probabilities. */
    double logProbability() {
        return logScale + Math.log(total(0));
    }

    /** Makes the evidence so far certain, under each set of probabilities. */
    void condition() {
        double[] totals =
                IntStream.range(0, numbers.size()).mapToDouble(this::total).toArray();
        particles.forEach(particle -> Arrays.setAll(particle.weights, set -> particle.weights[set] / totals[set]));
        logScale = 0;
    }

    /** Passes a column with a recorded outcome, or with any if that is {@link Dataset#NOT_RECORDED}. */
    void observe(int recorded) {
        observe(recorded, Flows.NONE);
    }

    void observe(int recorded, Flows flows) {
        int skip =
                dynamics.strata.get(dynamics.stratumOf(column)).map().variable().arity();
        step(outcome -> recorded < 0 || outcome == recorded || outcome == skip, flows);
        rescale();
    }

    /** Goes up to the last column on which a context has a condition, or the premises have evidence. */
    void through(Context context) {
        int end = premises.end(context);
        while (column < end) {
            step(context.outcomes(column)::get, Flows.NONE);
            rescale();
        }
    }

    /** The probability of each outcome of a later column, given the evidence; all 0 if that is impossible. It ends the pass. */
    double[] sharesAt(int later, int outcomes) {
        while (column < later) {
            observe(Dataset.NOT_RECORDED);
        }
        double[] shares = new double[outcomes];
        step(outcome -> false, (situation, outcome, weights) -> shares[outcome] += weights[0]);
        return shares;
    }

    /** Keeps the weights in range over any number of waves. */
    private void rescale() {
        double total = total(0);
        logScale += Math.log(total);
        for (Particle particle : particles) {
            for (int set = 0; set < particle.weights.length; set++) {
                particle.weights[set] /= total;
            }
        }
    }

    /** Passes a column, and keeps only the steps to some outcomes. */
    void step(IntPredicate kept, Flows flows) {
        Map<Particle, Particle> next = new LinkedHashMap<>();
        int[] start = dynamics.recall.start();
        Particle probe = new Particle(start, new double[numbers.size()]);
        for (Particle from : particles) {
            int outcomes = writeProbabilities(from.situation);
            for (int outcome = 0; outcome < outcomes; outcome++) {
                for (int set = 0; set < probe.weights.length; set++) {
                    probe.weights[set] = from.weights[set] * probabilities[set][outcome];
                }
                if (probe.weights[0] > 0) {
                    flows.visit(from.situation, outcome, probe.weights);
                    if (kept.test(outcome)) {
                        System.arraycopy(from.situation, 0, start, 0, start.length);
                        dynamics.recall.advance(start, column, outcome);
                        add(next, probe, new Trail(from.trail, outcome));
                    }
                }
            }
        }
        particles = new ArrayList<>(next.values());
        column++;
        if (particles.size() > budget) {
            thin();
        }
    }

    /** Draws the columns so far, given the evidence, which must be {@linkplain #isPossible possible}. */
    int[] draw() {
        double left = random.nextDouble() * total(0);
        int chosen = 0;
        while (chosen < particles.size() - 1 && left >= particles.get(chosen).weights[0]) {
            left -= particles.get(chosen++).weights[0];
        }
        int[] history = new int[column];
        int at = column;
        for (Trail trail = particles.get(chosen).trail; trail != null; trail = trail.before) {
            history[--at] = trail.outcome;
        }
        return history;
    }

    private int writeProbabilities(int[] situation) {
        int forced = dynamics.forced(situation, column);
        int stage = forced == Recall.FREE ? dynamics.stage(situation, column) : 0;
        int outcomes = forced + 1;
        for (int set = 0; set < probabilities.length; set++) {
            if (forced == Recall.FREE) {
                outcomes = numbers.get(set).write(column, stage, probabilities[set]);
                numbers.get(set).group.apply(dynamics, situation, column, probabilities[set]);
            } else {
                Arrays.fill(probabilities[set], 0);
                probabilities[set][forced] = 1;
            }
            premises.apply(column, forced, probabilities[set]);
        }
        return outcomes;
    }

    private void add(Map<Particle, Particle> next, Particle probe, Trail trail) {
        Particle known = next.get(probe);
        if (known == null) {
            known = new Particle(probe.situation.clone(), probe.weights.clone());
            known.trail = trail;
            next.put(known, known);
        } else {
            Vectors.add(known.weights, probe.weights);
            if (random.nextDouble() * known.weights[0] < probe.weights[0]) {
                known.trail = trail;
            }
        }
    }

    /**
     * Each stretch of weight gets a draw of its own: one offset for all would fall on the same outcome of every parent,
     * since thinned parents weigh the same. Sorting keeps each outcome's share, and being stable, each recent history's.
     */
    private void thin() {
        thinned = true;
        budget = Math.min(budget, MOST_ONCE_THINNED);
        Interrupts.check();
        particles.sort(Comparator.comparingInt(particle -> Objects.requireNonNull(particle.trail).outcome));
        double least = total(0) / budget;
        double passed = 0;
        int draws = 0;
        double due = random.nextDouble() * least;
        List<Particle> kept = new ArrayList<>();
        for (Particle particle : particles) {
            double weight = particle.weights[0];
            if (weight >= least) {
                kept.add(particle);
                continue;
            }
            passed += weight;
            int before = draws;
            while (due < passed) {
                draws++;
                due = (draws + random.nextDouble()) * least;
            }
            if (draws > before) {
                double drawn = (draws - before) * least;
                Arrays.setAll(particle.weights, set -> particle.weights[set] * drawn / weight);
                kept.add(particle);
            }
        }
        particles = kept;
    }

    private double total(int set) {
        double total = 0;
        for (Particle particle : particles) {
            total += particle.weights[set];
        }
        return total;
    }
}
