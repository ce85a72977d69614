package dev.floret.staging;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.LogGamma;

/** A symmetric Dirichlet prior. Its mass is given as a log, since a deep situation's can underflow to 0. */
final class Dirichlet {
    private static final double HALF_LOG_TWO_PI = Math.log(2 * Math.PI) / 2;
    private static final double STIRLING_FROM = 12;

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
            this.logGammaOfA = logGamma(a + 1) - logA;
            this.table = new double[tabulated];
            Arrays.setAll(table, this::compute);
        }

        double of(double n) {
            int whole = (int) n;
            return whole == n && whole >= 0 && whole < table.length ? table[whole] : compute(n);
        }

        double compute(double n) {
            return n > 0 ? logGamma(a + n) - logGammaOfA : 0;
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

    /** Stirling's series needs one logarithm, and is good to the last place or two where it is used. */
    private static double logGamma(double x) {
        if (x < STIRLING_FROM) {
            return LogGamma.value(x);
        }
        double inverse = 1 / x;
        double z = inverse * inverse;
        double series = 1.0 / 12 - z * (1.0 / 360 - z * (1.0 / 1260 - z * (1.0 / 1680 - z * (1.0 / 1188))));
        return (x - 0.5) * Math.log(x) - x + HALF_LOG_TWO_PI + series * inverse;
    }
}
