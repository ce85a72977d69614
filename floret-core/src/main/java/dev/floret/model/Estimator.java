package dev.floret.model;

/** How a model's probabilities come from its counts. */
public record Estimator(Kind kind, double parameter) {
    public static final Estimator SHRINKAGE = new Estimator(Kind.SHRINKAGE, 0);
    // Beyond this, adding a count to it would be lost in rounding.
    private static final double MOST_LAMBDA = 1e15;

    public enum Kind {
        /** Proportions, after adding the parameter to every count. */
        LAMBDA,
        /** Posterior means, with the parameter as the prior mass at the root. */
        BDEU,
        /** Each context's proportions, shrunk toward those of the wider context as far as the data bears out. */
        SHRINKAGE
    }

    public Estimator {
        if (!(parameter >= 0 && Double.isFinite(parameter))) {
            throw new IllegalArgumentException("an estimator's parameter must be 0 or more, not " + parameter);
        }
    }

    public static Estimator lambda(double lambda) {
        if (!(lambda >= 0 && lambda <= MOST_LAMBDA)) {
            throw new IllegalArgumentException("lambda must be from 0 to 1e15, not " + lambda);
        }
        return new Estimator(Kind.LAMBDA, lambda);
    }

    public static Estimator bdeu(double alpha) {
        return new Estimator(Kind.BDEU, alpha);
    }
}
