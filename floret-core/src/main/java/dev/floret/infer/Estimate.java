package dev.floret.infer;

import dev.floret.support.LogSpace;

/** A mass and its standard error, both as logs. An exact one has an error of 0. */
record Estimate(double log, double logError) {
    static final Estimate ZERO = exact(LogSpace.ZERO);
    static final Estimate ONE = exact(0);

    static Estimate exact(double log) {
        return new Estimate(log, LogSpace.ZERO);
    }

    static Estimate of(double value, double error) {
        return new Estimate(Math.log(value), Math.log(error));
    }

    /** The estimate whose {@link #errorOfLog} is given. */
    static Estimate withErrorOfLog(double log, double error) {
        return new Estimate(log, log + error + Math.log(-Math.expm1(-error)));
    }

    boolean isZero() {
        return log == LogSpace.ZERO;
    }

    boolean isSampled() {
        return logError != LogSpace.ZERO;
    }

    /** How much one standard error adds to the log of a mass that is not zero. */
    double errorOfLog() {
        return LogSpace.add(log, logError) - log;
    }

    /** The errors add, which is the worst that their dependence could do. */
    Estimate plus(Estimate other) {
        return new Estimate(LogSpace.add(log, other.log), LogSpace.add(logError, other.logError));
    }

    /** The product of independent estimates. */
    Estimate times(Estimate other) {
        double error = hypot(hypot(log + other.logError, logError + other.log), logError + other.logError);
        return new Estimate(log + other.log, error);
    }

    Estimate over(Estimate other) {
        return times(new Estimate(-other.log, other.logError - 2 * other.log));
    }

    private static double hypot(double first, double second) {
        return LogSpace.add(2 * first, 2 * second) / 2;
    }
}
