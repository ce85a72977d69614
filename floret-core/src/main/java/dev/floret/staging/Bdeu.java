package dev.floret.staging;

import java.util.OptionalDouble;
import org.apache.commons.numbers.gamma.LogGamma;
import org.jspecify.annotations.Nullable;

/**
 * The Dirichlet-multinomial log marginal likelihood. The prior mass starts at the root and splits
 * equally at each vertex, and a stage has the sum of its situations' (Freeman and Smith 2011). A
 * model learnt under this score has posterior means for probabilities.
 */
public final class Bdeu implements Score {
    static final Bdeu DEFAULT = new Bdeu(OptionalDouble.empty());

    private final OptionalDouble alpha;

    private Bdeu(OptionalDouble alpha) {
        this.alpha = alpha;
    }

    static Bdeu withAlpha(double alpha) {
        if (!(alpha > 0 && Double.isFinite(alpha))) {
            throw new IllegalArgumentException("alpha must be above 0, not " + alpha);
        }
        return new Bdeu(OptionalDouble.of(alpha));
    }

    /** The prior mass at the root. */
    public double alpha(Sample sample) {
        return alpha.orElse(sample.mostLevels());
    }

    /** Whether the prior mass was given, and so does not depend on the variables. */
    public boolean hasOwnAlpha() {
        return alpha.isPresent();
    }

    @Override
    public double of(StageCounts stage) {
        double[] counts = stage.counts();
        double logMass = Math.log(alpha(stage.sample())) + stage.logShare();
        double mass = Math.exp(logMass);
        double logEach = logMass - Math.log(counts.length);
        double total = 0;
        double sum = 0;
        for (double count : counts) {
            sum += logRising(mass / counts.length, logEach, count);
            total += count;
        }
        return sum - logRising(mass, logMass, total);
    }

    @Override
    public String name() {
        return "bdeu";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bdeu that && alpha.equals(that.alpha);
    }

    @Override
    public int hashCode() {
        return alpha.hashCode();
    }

    /** ln Γ(a + n) - ln Γ(a), through ln a, since a deep situation's mass can underflow to 0. */
    private static double logRising(double a, double logA, double n) {
        if (n <= 0) {
            return 0;
        }
        return n == 1 ? logA : logA + LogGamma.value(a + n) - LogGamma.value(a + 1);
    }
}
