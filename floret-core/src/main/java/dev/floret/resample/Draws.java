package dev.floret.resample;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ChengBetaSampler;

/** Draws whole tables of counts. The cost follows the distinct rows, however many observations they stand for. */
public final class Draws {
    // Up to this many trials are made one by one.
    private static final int FEW = 48;

    private final UniformRandomProvider random;

    private Draws(long seed) {
        random = new SplittableRandom(seed)::nextLong;
    }

    /** As many observations as the data has, to the nearest one, drawn from it with replacement. */
    public static Dataset from(Dataset data, long seed) {
        double[] weights = IntStream.range(0, data.distinctRows())
                .mapToDouble(data::weight)
                .toArray();
        long[] counts = new Draws(seed).multinomial(whole(data.size()), weights);
        return data.reweigh(row -> (double) counts[row]);
    }

    /** So many observations, to the nearest one, drawn from a model. */
    public static Dataset from(StagedTree model, double size, long seed) {
        List<Variable> variables = model.variables();
        Dataset.Builder builder = Dataset.builder(model.order());
        for (int v = 0; v < variables.size(); v++) {
            // Codes are given out in turn, so each level's is its outcome.
            for (String level : variables.get(v).levels()) {
                builder.code(v, level);
            }
        }
        new Draws(seed).descend(model, new int[variables.size()], 0, whole(size), builder);
        return builder.build().conformTo(variables);
    }

    private static long whole(double size) {
        if (size < 2) {
            throw new FloretException("resampling takes weights as counts, and needs them to sum to 2 or more");
        }
        return Math.round(size);
    }

    /** Shares the observations that reach a situation among its edges. */
    private void descend(StagedTree model, int[] history, int variable, long size, Dataset.Builder table) {
        if (variable == history.length) {
            int[] codes = new int[history.length];
            Arrays.setAll(codes, v -> model.variables().get(v).isSkip(history[v]) ? Dataset.SKIPPED : history[v]);
            table.add(codes, (double) size);
            return;
        }
        Stratum stratum = model.stratum(variable);
        int stage = stratum.map().stageOf(history);
        double[] probabilities = new double[stratum.map().variable().arity()];
        Arrays.setAll(probabilities, outcome -> stratum.probability(stage, outcome));
        long[] counts = multinomial(size, probabilities);
        for (int outcome = 0; outcome < counts.length; outcome++) {
            if (counts[outcome] > 0) {
                history[variable] = outcome;
                descend(model, history, variable + 1, counts[outcome], table);
            }
        }
    }

    private long[] multinomial(long trials, double[] weights) {
        double[] before = new double[weights.length + 1];
        for (int i = 0; i < weights.length; i++) {
            before[i + 1] = before[i] + weights[i];
        }
        long[] counts = new long[weights.length];
        halve(trials, before, 0, weights.length, counts);
        return counts;
    }

    private void halve(long trials, double[] before, int from, int to, long[] counts) {
        if (to - from == 1) {
            counts[from] = trials;
        } else if (trials > 0) {
            int middle = (from + to) >>> 1;
            long low = binomial(trials, (before[middle] - before[from]) / (before[to] - before[from]));
            halve(low, before, from, middle, counts);
            halve(trials - low, before, middle, to, counts);
        }
    }

    /** Exact: the median of the trials' uniform numbers is a beta draw, and it settles half of the trials. */
    private long binomial(long trials, double chance) {
        if (chance <= 0 || chance >= 1) {
            return chance <= 0 ? 0 : trials;
        }
        if (trials <= FEW) {
            long successes = 0;
            for (long trial = 0; trial < trials; trial++) {
                successes += random.nextDouble() < chance ? 1 : 0;
            }
            return successes;
        }
        long rank = trials / 2 + 1;
        double median = ChengBetaSampler.of(random, (double) rank, (double) (trials + 1 - rank))
                .sample();
        return median < chance
                ? rank + binomial(trials - rank, (chance - median) / (1 - median))
                : binomial(rank - 1, chance / median);
    }
}
