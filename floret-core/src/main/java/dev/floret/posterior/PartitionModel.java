package dev.floret.posterior;

import dev.floret.support.Gamma;
import dev.floret.support.LogSpace;
import dev.floret.support.RisingFactorial;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * A product partition model (Hartigan 1990): a staging's posterior weight is the product of its stages' weights. A stage
 * may hold only cells with the same possible levels, and must keep to runs of ordinal levels.
 */
final class PartitionModel {
    private static final int MOST_REMEMBERED = 1 << 18;

    private final double[][] counts;
    private final int[] florets;
    private final List<int[]> outcomesOfFloret;
    private final List<int[]> lines;
    private final StagingPrior prior;
    // The log of the prior weight of a stage of each size.
    private final double[] logCohesions;
    private final RisingFactorial ofCount;
    private final RisingFactorial[] ofSizeInFloret;

    /** Each line holds the cells that differ only in one ordinal variable, in its order. No array is copied. */
    PartitionModel(
            double[][] counts, int[] florets, List<int[]> outcomesOfFloret, List<int[]> lines, StagingPrior prior) {
        this.counts = counts;
        this.florets = florets;
        this.outcomesOfFloret = outcomesOfFloret;
        this.lines = lines;
        this.prior = prior;
        this.logCohesions = new double[counts.length + 1];
        Arrays.setAll(logCohesions, size -> size == 0 ? 0 : Math.log(prior.concentration()) + Gamma.log(size));
        int remembered = (int) Math.min(
                MOST_REMEMBERED,
                1 + Arrays.stream(counts).mapToDouble(Vectors::sum).sum());
        this.ofCount = new RisingFactorial(prior.dirichlet(), remembered);
        this.ofSizeInFloret = outcomesOfFloret.stream()
                .map(outcomes -> new RisingFactorial(outcomes.length * prior.dirichlet(), remembered))
                .toArray(RisingFactorial[]::new);
    }

    /** The log of the Dirichlet-multinomial probability of a sequence with these counts. */
    static double logEvidence(double[] tally, int levels, double dirichlet) {
        return logEvidence(tally, new RisingFactorial(dirichlet, 0), new RisingFactorial(levels * dirichlet, 0));
    }

    private static double logEvidence(double[] tally, RisingFactorial ofCount, RisingFactorial ofSize) {
        double sum = 0;
        double size = 0;
        for (double count : tally) {
            if (count > 0) {
                sum += ofCount.log(count);
                size += count;
            }
        }
        return sum - ofSize.log(size);
    }

    int cells() {
        return counts.length;
    }

    int arity() {
        return counts.length == 0 ? 0 : counts[0].length;
    }

    double dirichlet() {
        return prior.dirichlet();
    }

    int floret(int cell) {
        return florets[cell];
    }

    int[] outcomes(int cell) {
        return outcomesOfFloret.get(florets[cell]);
    }

    double[] counts(int cell) {
        return counts[cell];
    }

    List<int[]> lines() {
        return lines;
    }

    double[] tally(BitSet stage) {
        double[] tally = new double[arity()];
        for (int cell = stage.nextSetBit(0); cell >= 0; cell = stage.nextSetBit(cell + 1)) {
            Vectors.add(tally, counts[cell]);
        }
        return tally;
    }

    /** The log of the weight of a stage of so many cells, with the possible levels of one of them. */
    double logWeight(int size, double[] tally, int member) {
        return logCohesions[size] + logEvidence(tally, ofCount, ofSizeInFloret[florets[member]]);
    }

    /** The same from its cells, which is {@link LogSpace#ZERO} if they may not be a stage. */
    double logWeight(BitSet stage) {
        int first = stage.nextSetBit(0);
        for (int cell = first; cell >= 0; cell = stage.nextSetBit(cell + 1)) {
            if (florets[cell] != florets[first]) {
                return LogSpace.ZERO;
            }
        }
        for (int[] line : lines) {
            if (!isRun(line, stage::get)) {
                return LogSpace.ZERO;
            }
        }
        return logWeight(stage.cardinality(), tally(stage), first);
    }

    /** Whether the members of a stage lie next to each other on a line. */
    static boolean isRun(int[] line, IntPredicate inStage) {
        int runs = 0;
        for (int i = 0; i < line.length; i++) {
            runs += inStage.test(line[i]) && (i == 0 || !inStage.test(line[i - 1])) ? 1 : 0;
        }
        return runs <= 1;
    }
}
