package dev.floret.staging;

import java.util.Arrays;

/** A symmetric Dirichlet prior. Its mass is given as a log, since a deep situation's can underflow to 0. */
final class Dirichlet {

    private final int levels;
    private final Rising ofCount;
    private final Rising ofTotal;

    /** ln Γ(a + n) - ln Γ(a) for one a. Small whole n are looked up. */
    private static final class Rising {
        final double a;
        final double logGammaOfA;
        final double[] table;

        Rising(double logA, int tabulated) {
            this.a = Math.exp(logA);
            this.logGammaOfA = Gamma.log(a + 1) - logA;
            this.table = new double[tabulated];
            Arrays.setAll(table, this::compute);
        }

        double of(double n) {
            int whole = (int) n;
            return whole == n && whole >= 0 && whole < table.length ? table[whole] : compute(n);
        }

        double compute(double n) {
            return n > 0 ? Gamma.log(a + n) - logGammaOfA : 0;
        }
    }

    /** Counts below {@code tabulated} are worked out at once, and kept. */
    Dirichlet(int levels, double logMass, int tabulated) {
        this.levels = levels;
        this.ofCount = new Rising(logMass - Math.log(levels), tabulated);
        this.ofTotal = new Rising(logMass, tabulated);
    }

    /** The log marginal likelihood of the counts {@code first + sign * second}. */
    double logMarginal(double[] first, int sign, double[] second) {
        double total = 0;
        double sum = 0;
        for (int level = 0; level < levels; level++) {
            double count = first[level] + sign * second[level];
            total += count;
            sum += ofCount.of(count);
        }
        return sum - ofTotal.of(total);
    }

    /** The sum of the log marginal likelihoods of a range of stages, whose counts are by level and then by stage. */
    double ofColumns(double[][] counts, int from, int to) {
        double sum = 0;
        for (int stage = from; stage < to; stage++) {
            double total = 0;
            for (double[] level : counts) {
                total += level[stage];
                sum += ofCount.of(level[stage]);
            }
            sum -= ofTotal.of(total);
        }
        return sum;
    }
}
