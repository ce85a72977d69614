package dev.floret.infer;

import dev.floret.support.LogSpace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Sums out what some evidence leaves free, piece by piece: exactly where the effort allows, and else by sampling. */
record Solver(Masses.Weights weights, Effort effort, long seed) {
    /** The probability of the evidence. */
    Estimate mass(Evidence evidence) {
        Estimate product = Estimate.ONE;
        for (Piece piece : Piece.split(evidence, Piece.NONE)) {
            product = product.equals(Estimate.ZERO) ? product : product.times(mass(piece));
        }
        return product;
    }

    /** The probability of each outcome of a variable, unless no path was found that fits the evidence. */
    Optional<Estimate[]> distribution(Evidence evidence, int variable) {
        List<Piece> pieces = Piece.split(evidence, variable);
        Piece own =
                pieces.stream().filter(piece -> piece.has(variable)).findAny().orElseThrow();
        boolean free = evidence.isFree(variable);
        // The other pieces cancel, provided that they can happen.
        for (Piece piece : pieces) {
            if (!(free && piece.equals(own))
                    && mayBeImpossible(piece)
                    && mass(piece).isZero()) {
                return Optional.empty();
            }
        }
        Estimate[] shares = new Estimate[evidence.strata().outcomes(variable).length];
        if (!free) {
            Arrays.setAll(shares, x -> x == evidence.domains()[variable][0] ? Estimate.ONE : Estimate.ZERO);
            return Optional.of(shares);
        }
        Optional<double[]> sums = own.sums(variable, weights, effort.entries());
        if (sums.isEmpty()) {
            Chain chain = chain(own);
            return means(chain, shares.length, values -> chain.conditional(variable, values));
        }
        double total = LogSpace.sum(sums.get());
        Arrays.setAll(shares, x -> Estimate.exact(sums.get()[x] - total));
        return total == LogSpace.ZERO ? Optional.empty() : Optional.of(shares);
    }

    /** The share of the probability of possible evidence that lies on paths through a stage without data. */
    double unobservedShare(Evidence evidence) {
        double logObserved = 0;
        for (Piece piece : Piece.split(evidence, Piece.NONE)) {
            logObserved += piece.hasAny(evidence.strata()::lacksData) ? logObservedShare(piece) : 0;
        }
        return logObserved < 0 ? -Math.expm1(logObserved) : 0;
    }

    private double logObservedShare(Piece piece) {
        Optional<Double> observed =
                exactly(piece, Masses.observed(piece.evidence().strata().model()));
        if (observed.isPresent()) {
            return observed.get() - mass(piece).log();
        }
        Chain chain = chain(piece);
        return means(chain, 1, values -> values[0] = chain.isObserved() ? 1 : 0)
                .map(means -> means[0].log())
                .orElse(0.0);
    }

    private boolean mayBeImpossible(Piece piece) {
        return !(weights instanceof Smoothing) && piece.hasAny(piece.evidence().strata()::hasZeros);
    }

    private Estimate mass(Piece piece) {
        return exactly(piece, weights).map(Estimate::exact).orElseGet(() -> {
            Chain chain = chain(piece);
            return Weighting.of(chain, effort.draws(), 0, values -> {})
                    .map(Weighting::mass)
                    .orElseGet(() -> Annealing.mass(chain, effort));
        });
    }

    private Optional<Double> exactly(Piece piece, Masses.Weights summed) {
        Evidence evidence = piece.evidence();
        int[] members = piece.members();
        return members.length == 0 || !evidence.isFree(members[0])
                ? Optional.of(evidence.strata().logProduct(members, evidence.firstHistory(), summed))
                : piece.sums(members[0], summed, effort.entries()).map(LogSpace::sum);
    }

    private Optional<Estimate[]> means(Chain chain, int values, Consumer<double[]> measure) {
        return Weighting.of(chain, effort.draws(), values, measure)
                .map(Weighting::means)
                .or(() -> Annealing.means(chain, effort, values, measure));
    }

    /** Different evidence draws different numbers, so that the errors of a product are independent. */
    private Chain chain(Piece piece) {
        long question = 31L * Arrays.deepHashCode(piece.evidence().domains()) + piece.members()[0];
        return new Chain(piece, weights, Sampler.seedOf(seed, question));
    }
}
