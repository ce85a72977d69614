package dev.floret.staging;

import dev.floret.staging.bound.Ceilings;
import dev.floret.staging.ordinal.Contiguity;
import dev.floret.staging.score.CellContexts;
import dev.floret.staging.score.DirichletObjective;
import dev.floret.staging.score.FastScore;
import dev.floret.staging.score.Objective;
import dev.floret.staging.score.RoundingGrid;
import dev.floret.staging.score.StagingContext;
import dev.floret.support.Vectors;
import dev.floret.support.Workers;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cells that may share stages, with their counts and the score to judge by. A <em>tally</em> is the sufficient statistic
 * of a cell or stage: its count of each level, and then whatever prior the score needs.
 */
@SuppressWarnings("exports") // A search of the user's own needs neither the objective nor the context.
public final class StagingProblem {
    private final double[][] tallies;
    private final int levels;
    private final CellContexts contexts;
    private final StagingContext staging;
    private final Objective objective;
    private final RoundingGrid grid;
    private final Contiguity contiguity;
    private volatile double @Nullable [] overall;

    /**
     * Poses a problem.
     *
     * @param counts for each of one or more cells, the count of each possible level; not copied
     * @param logShares the log of each cell's share of the prior mass, asked for only if the score needs it
     * @param contexts for a cell, the outcomes of the earlier variables that define it
     */
    public StagingProblem(
            double[][] counts, Supplier<double[]> logShares, IntFunction<int[]> contexts, StagingContext staging) {
        this(counts, logShares, CellContexts.of(contexts), staging);
    }

    /** Poses a problem whose contexts can be had in part. */
    public StagingProblem(
            double[][] counts, Supplier<double[]> logShares, CellContexts contexts, StagingContext staging) {
        this.levels = counts[0].length;
        this.contexts = contexts;
        this.staging = staging;
        this.objective = FastScore.of(staging.score()).objective(staging.sample(), levels, counts.length, logShares);
        this.tallies = new double[counts.length][];
        Arrays.setAll(tallies, cell -> objective.tally(cell, counts[cell]));
        this.grid = RoundingGrid.forScores(staging.sample());
        this.contiguity = Contiguity.NONE;
    }

    private StagingProblem(StagingProblem finer, double[][] tallies, Contiguity contiguity) {
        this(finer, tallies, (cells, count) -> new int[0][], finer.objective, contiguity);
    }

    private StagingProblem(
            StagingProblem finer,
            double[][] tallies,
            CellContexts contexts,
            Objective objective,
            Contiguity contiguity) {
        this.tallies = tallies;
        this.levels = finer.levels;
        this.contexts = contexts;
        this.staging = finer.staging;
        this.objective = objective;
        this.grid = finer.grid;
        this.contiguity = contiguity;
    }

    /** This problem, with only those stages allowed that hold runs of ordinal variables' levels. */
    public StagingProblem under(Contiguity constraint) {
        return new StagingProblem(this, tallies, contexts, objective, constraint);
    }

    public Contiguity contiguity() {
        return contiguity;
    }

    /**
     * This problem, scored by its log marginal likelihood under other Dirichlet priors.
     *
     * @param change takes the present parameter of each level in a cell, and changes them in place
     */
    public StagingProblem withPriors(ObjIntConsumer<double[]> change) {
        double[][] withPriors = new double[tallies.length][];
        for (int cell = 0; cell < tallies.length; cell++) {
            double[] prior = new double[levels];
            Arrays.fill(prior, objective.prior(tallies[cell]));
            change.accept(prior, cell);
            withPriors[cell] = Arrays.copyOf(tallies[cell], 2 * levels);
            System.arraycopy(prior, 0, withPriors[cell], levels, levels);
        }
        return new StagingProblem(this, withPriors, contexts, new DirichletObjective(levels), contiguity);
    }

    public int cells() {
        return tallies.length;
    }

    public int levels() {
        return levels;
    }

    public double count(int cell, int level) {
        return tallies[cell][level];
    }

    /** The outcomes of the earlier variables that define a cell. */
    public int[] context(int cell) {
        return Arrays.stream(contexts.lastColumns(new int[] {cell}, Integer.MAX_VALUE))
                .mapToInt(column -> column[0])
                .toArray();
    }

    public CellContexts contexts() {
        return contexts;
    }

    public StagingContext staging() {
        return staging;
    }

    /** The sum of the scores of a partition's stages. */
    public double score(Partition partition) {
        return Arrays.stream(tallies(partition)).mapToDouble(objective::of).sum();
    }

    public Objective objective() {
        return objective;
    }

    public Workers workers() {
        return staging.workers();
    }

    /** A cell's tally, which must not be changed. */
    public double[] tally(int cell) {
        return tallies[cell];
    }

    /** A fresh tally for each stage. */
    public double[][] tallies(Partition partition) {
        double[][] sums = new double[partition.stages()][tallies[0].length];
        for (int cell = 0; cell < tallies.length; cell++) {
            Vectors.add(sums[partition.stageOf(cell)], tallies[cell]);
        }
        return sums;
    }

    /** The number of observations in a tally. */
    public double total(double[] tally) {
        double total = 0;
        for (int level = 0; level < levels; level++) {
            total += tally[level];
        }
        return total;
    }

    /** The problem whose cells are a partition's stages. */
    public StagingProblem coarsen(Partition partition) {
        return new StagingProblem(this, tallies(partition), contiguity.coarsen(partition));
    }

    /** The problem on some of the cells. */
    public StagingProblem restrict(int[] cells) {
        return new StagingProblem(
                this, Arrays.stream(cells).mapToObj(this::tally).toArray(double[][]::new), contiguity.restrict(cells));
    }

    /** Rounds a change of score, so that true ties compare equal. */
    public double round(double gain) {
        return grid.round(gain);
    }

    /** Bounds on the rounded change of score when a tally joins each of so many others; empty if the score has none. */
    public Optional<Ceilings<double[]>> ceilings(int slots) {
        return objective.ceilings(slots, margin());
    }

    /** More than rounding can add to a change of score. */
    public double margin() {
        return 4 * grid.step();
    }

    /** Whether a gain is more than rounding could make of none, so that a search cannot go round in circles. */
    public boolean improves(double gain) {
        return gain > grid.step();
    }

    /** A level by whose proportion the cells can be sorted so that the best stages are runs, or -1 if more than two levels occur. */
    public int sortingLevel() {
        int[] occurring = IntStream.range(0, levels)
                .filter(level -> Arrays.stream(tallies).anyMatch(tally -> tally[level] > 0))
                .limit(3)
                .toArray();
        return occurring.length > 2 ? -1 : occurring.length == 0 ? 0 : occurring[0];
    }

    /** The probabilities that a stage with this tally would be given. */
    public double[] probabilities(double[] tally) {
        double total = total(tally) + levels * objective.prior(tally);
        if (total == 0) {
            return overall().clone();
        }
        double[] probabilities = new double[levels];
        Arrays.setAll(probabilities, level -> (tally[level] + objective.prior(tally, level)) / total);
        return probabilities;
    }

    /** A random stream that depends on the run's seed and this problem alone. */
    public SplittableRandom random() {
        return new SplittableRandom(31 * staging.seed() + Arrays.deepHashCode(tallies));
    }

    private double[] overall() {
        if (overall == null) {
            double[] all = tallies(Partition.together(cells()))[0];
            if (total(all) == 0) {
                Arrays.fill(all, 1);
            }
            overall = probabilities(all);
        }
        return overall;
    }

    /** The share of a level in a tally; 0 if it is empty. */
    public double proportion(double[] tally, int level) {
        return tally[level] > 0 ? tally[level] / total(tally) : 0;
    }
}
