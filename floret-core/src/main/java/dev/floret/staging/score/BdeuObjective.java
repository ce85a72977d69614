package dev.floret.staging.score;

import dev.floret.staging.Sample;
import dev.floret.staging.bound.Ceilings;
import dev.floret.staging.bound.DirichletCeilings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * BDeu. Where all cells have one share, as in a symmetric tree, a stage's prior depends only on how
 * many cells it has. Those priors are kept, and the small ones, which are met most, hold tables.
 */
public final class BdeuObjective extends GeneralObjective {
    private static final int MOST_TABLES = 128;
    private static final int MOST_TABULATED = 4_096;
    private static final double ROUNDING = 1e-13;
    // Under a heavier prior, the rounding of a score could exceed the margin of a bound.
    private static final double HEAVIEST_BOUNDED = 100;

    private final double logUnitMass;
    private final int tables;
    private final int tabulated;
    // A race makes two equal priors, each safely published by its final fields.
    private final @Nullable CountTerms[] priorOfSize;

    BdeuObjective(int levels, Bdeu score, Sample sample, double[] logShares) {
        super(levels, score, sample, logShares);
        this.logUnitMass = Math.log(score.priorMass(sample)) + logUnit;
        this.tables = Math.min(logShares.length / 32, MOST_TABLES);
        this.tabulated = Math.min(logShares.length, MOST_TABULATED);
        this.priorOfSize = new CountTerms[logShares.length + 1];
    }

    @Override
    public double of(double[] first, int sign, double[] second) {
        return dirichlet(share(first, sign, second)).of(first, sign, second);
    }

    @Override
    public double prior(double[] tally) {
        return Math.exp(logUnitMass) * tally[levels] / levels;
    }

    @Override
    public Optional<Ceilings<double[]>> ceilings(int slots, double margin) {
        double perShare = Math.exp(logUnitMass) / levels;
        return perShare * smallestShare < DirichletCeilings.LEAST_PRIOR || perShare > HEAVIEST_BOUNDED
                ? Optional.empty()
                : Optional.of(new DirichletCeilings(levels, slots, tally -> perShare * share(tally, 0, tally), margin));
    }

    private CountTerms dirichlet(double share) {
        int size = (int) (share + 0.5);
        if (Math.abs(share - size) > ROUNDING * share || size >= priorOfSize.length) {
            return CountTerms.dirichlet(levels, logUnitMass + Math.log(share), 0);
        }
        CountTerms known = priorOfSize[size];
        if (known == null) {
            known = CountTerms.dirichlet(levels, logUnitMass + Math.log(size), size <= tables ? tabulated : 0);
            priorOfSize[size] = known;
        }
        return known;
    }
}
