package dev.floret.staging;

/** The log-likelihood of a stage under smoothed proportions, less a fixed price. */
final class LikelihoodObjective extends Objective {
    private static final double[] X_LOG_X = new double[1 << 14];

    static {
        for (int x = 1; x < X_LOG_X.length; x++) {
            X_LOG_X[x] = x * Math.log(x);
        }
    }

    private final int levels;
    private final double lambda;
    private final double price;

    LikelihoodObjective(int levels, double lambda, double price) {
        this.levels = levels;
        this.lambda = lambda;
        this.price = price;
    }

    @Override
    double of(double[] first, int sign, double[] second) {
        double total = 0;
        double sum = 0;
        for (int level = 0; level < levels; level++) {
            double count = first[level] + sign * second[level];
            total += count;
            sum += timesLog(count, lambda);
        }
        return sum - timesLog(total, levels * lambda) - price;
    }

    @Override
    boolean isPlainLikelihood() {
        return lambda == 0 && price >= 0;
    }

    /** x ln(x + shift), which is 0 for an empty count. */
    private static double timesLog(double x, double shift) {
        int whole = (int) x;
        if (shift == 0 && whole == x && whole >= 0 && whole < X_LOG_X.length) {
            return X_LOG_X[whole];
        }
        return x > 0 ? x * Math.log(x + shift) : 0;
    }
}
