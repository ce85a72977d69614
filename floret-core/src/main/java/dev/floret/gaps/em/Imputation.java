package dev.floret.gaps.em;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Memory;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.tree.RunningStages;
import dev.floret.support.LogSpace;
import dev.floret.support.Vectors;
import dev.floret.support.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The E-step of stochastic EM (Celeux and Diebolt 1985), for gaps that are too entangled or too many to lay out. Each
 * row with gaps is completed a few times: drawn from the root down, and then moved by Gibbs sampling, so that later
 * values have their say. The cost is in proportion to the gaps, and to the variables that depend on each.
 */
public final class Imputation {
    private static final int SWEEPS = 3;
    private static final int MOST_ATTEMPTS = 1_000;
    private static final int MOST_BLOCKS = 16;
    private static final int ROWS_PER_BLOCK = 2_000;
    // A row is completed more often in a small table, until the completed table has about so many values.
    private static final double COMPLETED_VALUES = 5e5;

    // Up to so many steps, a table's completions are as quickly summed as sampled.
    private static final double FEW_STEPS = 2e5;
    // While a history is impossible, a zero counts as this log, so that it can find its way out.
    private static final double SOFT_ZERO = -100;

    private final StagedTree model;
    private final Dataset data;
    private final double perObservation;
    private final double[][] logSkipOdds;
    // By variable, itself and the variables whose stages depend on it.
    private final int[][] dependents;
    private final List<Block> blocks;

    /**
     * @param data in the model's variables and order
     * @param completions the most for each observation, though every distinct row gets one
     */
    public Imputation(StagedTree model, Dataset data, double completions, long seed, Workers workers) {
        this.model = model;
        this.data = data;
        int width = data.variables().size();
        logSkipOdds = Arrays.stream(SkipOdds.of(data))
                .map(odds -> Arrays.stream(odds).map(Math::log).toArray())
                .toArray(double[][]::new);
        perObservation = Math.min(completions, COMPLETED_VALUES / width / data.size());
        List<IntArrayList> found =
                IntStream.range(0, width).mapToObj(IntArrayList::from).toList();
        IntStream.range(0, width)
                .forEach(v -> Arrays.stream(model.stratum(v).map().parents())
                        .forEach(parent -> found.get(parent).add(v)));
        dependents = found.stream().map(IntArrayList::toArray).toArray(int[][]::new);
        new Memory("the completions of so many rows with gaps")
                .take((double) Short.BYTES * width * data.distinctRows());
        // The division into blocks does not depend on the threads, so neither do the draws.
        int count = Math.min(MOST_BLOCKS, 1 + data.distinctRows() / ROWS_PER_BLOCK);
        blocks = workers.map(
                count, block -> new Block(block, count, new SplittableRandom(seed * MOST_BLOCKS + block), workers));
    }

    /** Whether some rows have more completions between them than are worth going through one by one. */
    public static boolean pays(Dataset data) {
        double completions = 0;
        for (int row = 0; row < data.distinctRows(); row++) {
            double own = 1;
            for (int v = 0; v < data.variables().size(); v++) {
                own *= data.outcome(row, v) == Dataset.NOT_RECORDED
                        ? data.variables().get(v).arity()
                        : 1;
            }
            completions += own - 1;
        }
        return completions * data.variables().size() > FEW_STEPS;
    }

    /**
     * An estimate of the log-likelihood of the recorded values. A completion's probability, over that with which a
     * sweep came to it, has the row's own probability as its mean.
     */
    public double logLikelihood() {
        return blocks.stream().mapToDouble(block -> block.logLikelihood).sum();
    }

    /** For each variable and stage, the weight of the rows in it that record the variable. */
    public List<double[]> recorded() {
        List<double[]> sizes = perStage();
        blocks.forEach(block ->
                IntStream.range(0, sizes.size()).forEach(v -> Vectors.add(sizes.get(v), block.recorded.get(v))));
        return sizes;
    }

    /** Data without gaps and of the same size. */
    public Dataset completed() {
        int[] values = new int[data.variables().size()];
        return data.divide(sink -> blocks.stream()
                .flatMap(block -> block.completions.stream())
                .forEachOrdered(completion -> {
                    Arrays.setAll(values, v -> completion.values[v]);
                    sink.add(completion.row, values, data.weight(completion.row) / completion.of);
                }));
    }

    private List<double[]> perStage() {
        return model.strata().stream()
                .map(stratum -> new double[stratum.map().size()])
                .toList();
    }

    /** One of so many completions of a row. */
    private static final class Completion {
        final int row;
        final int of;
        final short[] values;

        Completion(int row, int of, int[] history) {
            this.row = row;
            this.of = of;
            this.values = new short[history.length];
            for (int v = 0; v < history.length; v++) {
                values[v] = (short) history[v];
            }
        }
    }

    /** One thread's share of the rows. */
    private final class Block {
        final List<Completion> completions = new ArrayList<>();
        final List<double[]> recorded = perStage();
        double logLikelihood;

        private final SplittableRandom random;
        private final Stratum[] strata = model.strata().toArray(Stratum[]::new);
        private final int[] arities =
                model.variables().stream().mapToInt(Variable::arity).toArray();
        private final int[] history = new int[strata.length];
        private final RunningStages stages =
                new RunningStages(model.strata().stream().map(Stratum::map).toList(), history, variable -> true);
        // Each variable's log probability in the history, and those of a gap's dependents under each of its outcomes.
        private final double[] logs = new double[strata.length];
        private final double[][] tried;
        private final double[] odds;

        Block(int number, int count, SplittableRandom random, Workers workers) {
            this.random = random;
            odds = new double[Arrays.stream(arities).max().orElseThrow()];
            tried = new double[odds.length]
                    [Arrays.stream(dependents).mapToInt(own -> own.length).max().orElseThrow()];
            int size = data.distinctRows();
            for (int row = (int) ((long) size * number / count); row < size * (number + 1L) / count; row++) {
                workers.checkpoint();
                complete(row);
            }
        }

        private void complete(int row) {
            int[] values = data.row(row);
            int[] gaps = new int[values.length];
            int count = 0;
            for (int v = 0; v < values.length; v++) {
                if (values[v] == Dataset.NOT_RECORDED) {
                    gaps[count++] = v;
                } else {
                    stages.set(v, values[v]);
                }
            }
            gaps = Arrays.copyOf(gaps, count);
            int times = gaps.length == 0 ? 1 : (int) Math.max(1, Math.round(data.weight(row) * perObservation));
            double[] logWeights = new double[times];
            for (int time = 0; time < times; time++) {
                logWeights[time] = LogSpace.ZERO;
                for (int attempt = 0; logWeights[time] == LogSpace.ZERO; attempt++) {
                    if (attempt == MOST_ATTEMPTS) {
                        throw RowBlock.fitsNoPath(data, values);
                    }
                    logWeights[time] = draw(gaps);
                }
                completions.add(new Completion(row, times, history));
                for (int v = 0; v < values.length; v++) {
                    recorded.get(v)[stages.stageIn(v)] +=
                            values[v] == Dataset.NOT_RECORDED ? 0 : data.weight(row) / times;
                }
            }
            logLikelihood += data.weight(row) * (LogSpace.sum(logWeights) - Math.log(times));
        }

        /** Fills the gaps, and returns the log of the history's probability over that of the last sweep's draws. */
        private double draw(int[] gaps) {
            for (int gap : gaps) {
                int stage = stages.stageIn(gap);
                for (int outcome = 0; outcome < arities[gap]; outcome++) {
                    odds[outcome] = strata[gap].probability(stage, outcome);
                }
                stages.set(gap, pick(arities[gap]));
            }
            for (int v = 0; v < history.length; v++) {
                logs[v] = strata[v].logProbability(stages.stageIn(v), history[v]);
            }
            double log = 0;
            for (int sweep = 1; sweep <= SWEEPS; sweep++) {
                for (int gap : gaps) {
                    double chance = redraw(gap);
                    log -= sweep == SWEEPS ? Math.log(chance) : 0;
                }
            }
            return log + Vectors.sum(logs);
        }

        /** Draws a gap in view of all the other values, and returns the probability of the draw. */
        private double redraw(int gap) {
            int[] own = dependents[gap];
            int before = history[gap];
            int stage = stages.stageIn(gap);
            int best = 0;
            for (int outcome = 0; outcome < arities[gap]; outcome++) {
                double[] terms = tried[outcome];
                terms[0] = strata[gap].logProbability(stage, outcome);
                if (outcome == before) {
                    for (int i = 1; i < own.length; i++) {
                        terms[i] = logs[own[i]];
                    }
                } else {
                    stages.set(gap, outcome);
                    for (int i = 1; i < own.length; i++) {
                        terms[i] = strata[own[i]].logProbability(stages.stageIn(own[i]), history[own[i]]);
                    }
                }
                odds[outcome] = logSkipOdds[gap][outcome];
                for (int i = 0; i < own.length; i++) {
                    odds[outcome] += terms[i] < SOFT_ZERO ? SOFT_ZERO : terms[i];
                }
                best = odds[outcome] > odds[best] ? outcome : best;
            }
            double highest = odds[best];
            for (int outcome = 0; outcome < arities[gap]; outcome++) {
                odds[outcome] = outcome == best ? 1 : Math.exp(odds[outcome] - highest);
            }
            int drawn = pick(arities[gap]);
            stages.set(gap, drawn);
            for (int i = 0; i < own.length; i++) {
                logs[own[i]] = tried[drawn][i];
            }
            return odds[drawn] / Vectors.sum(odds, 0, arities[gap]);
        }

        /** One of the first so many outcomes, in proportion to the odds. */
        private int pick(int arity) {
            double left = random.nextDouble() * Vectors.sum(odds, 0, arity);
            int drawn = 0;
            for (int outcome = 0; outcome < arity - 1; outcome++) {
                left -= odds[outcome];
                drawn += left > 0 ? 1 : 0;
            }
            return drawn;
        }
    }
}
