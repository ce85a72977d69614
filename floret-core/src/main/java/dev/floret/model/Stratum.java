package dev.floret.model;

import dev.floret.data.FloretException;
import dev.floret.data.Names;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One variable of a model: its staging, and the counts and probabilities of each stage. */
public final class Stratum {
    private static final double SUM_TOLERANCE = 1e-9;

    private final StageMap map;
    private final int arity;
    private final double[] counts;
    private final double @Nullable [] probabilities;
    // Made on first use. A race makes two equal values, each safely published by its final fields.
    private @Nullable Logs logs;
    private @Nullable Situations situations;

    private static final class Logs {
        final double[] values;

        Logs(double[] probabilities) {
            values = Arrays.stream(probabilities).map(Math::log).toArray();
        }
    }

    /** A number for each outcome of each stage. */
    @FunctionalInterface
    public interface Numbers {
        double at(int stage, int outcome);
    }

    private Stratum(StageMap map, double[] counts, double @Nullable [] probabilities) {
        this.map = map;
        this.arity = map.variable().arity();
        this.counts = counts;
        this.probabilities = probabilities;
    }

    /** A staging that has no numbers yet. */
    public static Stratum declared(StageMap map) {
        return new Stratum(map, new double[map.size() * map.variable().arity()], null);
    }

    /**
     * A staging with its numbers, each at {@code stage * arity + outcome}.
     *
     * @throws FloretException unless each stage has a distribution on its possible outcomes
     */
    public static Stratum of(StageMap map, double[] counts, double[] probabilities) {
        Stratum stratum = new Stratum(map, counts.clone(), probabilities.clone());
        stratum.validate();
        return stratum;
    }

    public static Stratum of(StageMap map, Numbers counts, Numbers probabilities) {
        return of(map, layOut(map, counts), layOut(map, probabilities));
    }

    /** This stratum with other counts, and the same probabilities. */
    public Stratum withCounts(Numbers newCounts) {
        return of(map, newCounts, this::probability);
    }

    /** Whether any stage has an observation. */
    public boolean hasCounts() {
        return Arrays.stream(counts).anyMatch(count -> count > 0);
    }

    public StageMap map() {
        return map;
    }

    public List<Stage> stages() {
        return new AbstractList<>() {
            @Override
            public Stage get(int index) {
                return new Stage(Stratum.this, Objects.checkIndex(index, size()));
            }

            @Override
            public int size() {
                return map.size();
            }
        };
    }

    public double count(int stage, int outcome) {
        return counts[stage * arity + outcome];
    }

    /** The number of observations in a stage. */
    public double sampleSize(int stage) {
        double total = 0;
        for (int outcome = 0; outcome < arity; outcome++) {
            total += count(stage, outcome);
        }
        return total;
    }

    public boolean hasProbabilities() {
        return probabilities != null;
    }

    /** The probability of an outcome in a stage; 0 for {@link StageMap#NO_STAGE}. */
    public double probability(int stage, int outcome) {
        return stage == StageMap.NO_STAGE ? 0 : probabilities()[stage * arity + outcome];
    }

    public double logProbability(int stage, int outcome) {
        Logs known = logs;
        if (known == null) {
            known = new Logs(probabilities());
            logs = known;
        }
        return stage == StageMap.NO_STAGE ? LogSpace.ZERO : known.values[stage * arity + outcome];
    }

    /** The log-likelihood of the counts. */
    public double logLikelihood() {
        double[] fitted = probabilities();
        double total = 0;
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                total += counts[i] * Math.log(fitted[i]);
            }
        }
        return total;
    }

    Situations situations() {
        Situations known = situations;
        if (known == null) {
            known = new Situations(map);
            situations = known;
        }
        return known;
    }

    private static double[] layOut(StageMap map, Numbers numbers) {
        int arity = map.variable().arity();
        double[] values = new double[map.size() * arity];
        Arrays.setAll(values, at -> numbers.at(at / arity, at % arity));
        return values;
    }

    private double[] probabilities() {
        if (probabilities == null) {
            throw new FloretException("the model has no probabilities yet: fit it to data first");
        }
        return probabilities;
    }

    private void validate() {
        String name = Names.quote(map.variable().name());
        if (counts.length != (long) map.size() * arity || probabilities().length != counts.length) {
            throw new FloretException(name + " has " + map.size() + " stages, and each needs a number per level");
        }
        Branching branching = map.tree().branching(map.index());
        for (int stage = 0; stage < map.size(); stage++) {
            double sum = 0;
            for (int outcome = 0; outcome < arity; outcome++) {
                double count = count(stage, outcome);
                double probability = probability(stage, outcome);
                if (!(count >= 0 && Double.isFinite(count) && probability >= 0)) {
                    throw new FloretException("a count or probability of " + name + " is negative or not finite");
                }
                if (count + probability > 0 && !branching.isPossible(map.floret(stage), outcome)) {
                    throw new FloretException("an impossible level of " + name + " has a count or a probability");
                }
                sum += probability;
            }
            if (Math.abs(sum - 1) > SUM_TOLERANCE) {
                throw new FloretException(
                        "the probabilities in stage " + (stage + 1) + " of " + name + " sum to " + sum + ", not 1");
            }
        }
    }
}
