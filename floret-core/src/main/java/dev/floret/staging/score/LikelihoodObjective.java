package dev.floret.staging.score;

import dev.floret.staging.bound.Ceilings;
import dev.floret.staging.bound.LikelihoodCeilings;
import java.util.Optional;

/** The log-likelihood of a stage under smoothed proportions, less a fixed price. */
public final class LikelihoodObjective extends Objective {
    private final CountTerms terms;
    private final double lambda;

    /** The objective for a search on so many cells, beside which its tables cost little. */
    public LikelihoodObjective(int levels, double lambda, double price, int cells) {
        this.terms = CountTerms.likelihood(levels, lambda, price, cells);
        this.lambda = lambda;
    }

    @Override
    public double of(double[] first, int sign, double[] second) {
        return terms.of(first, sign, second);
    }

    @Override
    public double prior(double[] tally) {
        return lambda;
    }

    @Override
    public boolean isPlainLikelihood() {
        return lambda == 0 && terms.price() >= 0;
    }

    /** A join saves one price, and at best all that smoothing has cost its two sides. */
    @Override
    public Optional<Ceilings<double[]>> ceilings(int slots, double margin) {
        CountTerms unsmoothed = CountTerms.likelihood(terms.levels(), 0, terms.price(), 0);
        double half = (terms.price() + margin) / 2;
        return Optional.of(new LikelihoodCeilings(
                terms.levels(), slots, tally -> lambda == 0 ? half : half + unsmoothed.of(tally) - terms.of(tally)));
    }
}
