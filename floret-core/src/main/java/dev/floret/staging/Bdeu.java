package dev.floret.staging;

import java.util.OptionalDouble;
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
        return new Dirichlet(counts.length, Math.log(alpha(stage.sample())) + stage.logShare(), 0)
                .logMarginal(counts, 0, counts);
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
}
