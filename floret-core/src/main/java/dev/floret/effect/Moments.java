package dev.floret.effect;

import dev.floret.infer.Interval;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;

/** The risk of one outcome under each level, with the variances from which all intervals follow. */
final class Moments {
    private static final double ROUNDING = 1e-9;

    final double[] risks;
    final double[] variances;
    /** The variance of each risk less the control's. */
    final double[] ofDifferences;
    /** The effective number of people behind each risk. */
    final double[] sizes;
    /** The degrees of freedom of each variance. */
    final double[] freedoms;

    private final int control;

    Moments(int levels, int control) {
        this.risks = new double[levels];
        this.variances = new double[levels];
        this.ofDifferences = new double[levels];
        this.sizes = new double[levels];
        this.control = control;
        this.freedoms = new double[levels];
    }

    /**
     * The mean of several repeats. What they differ by is added to the variances: in full if they are imputations
     * (Rubin's rules), and else only the error of their mean.
     */
    static Moments pool(List<Moments> repeats, boolean imputed) {
        Moments first = repeats.get(0);
        Moments pooled = new Moments(first.risks.length, first.control);
        double between = (imputed ? 1 : 0) + 1.0 / repeats.size();
        IntStream.range(0, first.risks.length).forEach(level -> {
            pooled.risks[level] = mean(repeats, one -> one.risks[level]);
            pooled.sizes[level] = mean(repeats, one -> one.sizes[level]);
            pooled.freedoms[level] = mean(repeats, one -> one.freedoms[level]);
            pooled.variances[level] =
                    mean(repeats, one -> one.variances[level]) + between * spread(repeats, one -> one.risks[level]);
            pooled.ofDifferences[level] = mean(repeats, one -> one.ofDifferences[level])
                    + between * spread(repeats, one -> one.risks[level] - one.risks[one.control]);
        });
        return pooled;
    }

    List<Risks.Level> levels(List<String> names, double confidence) {
        return IntStream.range(0, risks.length)
                .mapToObj(level -> new Risks.Level(
                        names.get(level),
                        risk(level, confidence),
                        difference(level, confidence),
                        ratio(level, confidence, risk -> risk, risk -> 1 / risk),
                        ratio(level, confidence, risk -> risk / (1 - risk), risk -> 1 / (risk * (1 - risk)))))
                .toList();
    }

    /** With Wilson's interval, for as many trials as would give the same variance. */
    private Estimate risk(int level, double confidence) {
        double risk = risks[level];
        double trials = isCertain(level) || variances[level] == 0 ? sizes[level] : risk * (1 - risk) / variances[level];
        Interval interval =
                Interval.wilson(Math.min(1, risk), trials, Math.pow(quantile(freedoms[level], confidence), 2));
        return new Estimate(risk, Math.sqrt(variances[level]), interval.including(risk));
    }

    /** The interval is recovered from those of the two risks and their correlation (Newcombe 1998; Zou and Donner 2008). */
    private Estimate difference(int level, double confidence) {
        Interval one = risk(level, confidence).interval();
        Interval other = risk(control, confidence).interval();
        double errors = Math.sqrt(variances[level] * variances[control]);
        double correlation = isCertain(level) || isCertain(control) || errors == 0 ? 0 : covariance(level) / errors;
        double difference = risks[level] - risks[control];
        double down = reach(risks[level] - one.lower(), other.upper() - risks[control], correlation);
        double up = reach(one.upper() - risks[level], risks[control] - other.lower(), correlation);
        return new Estimate(
                difference,
                Math.sqrt(ofDifferences[level]),
                new Interval(Math.max(-1, difference - down), Math.min(1, difference + up)));
    }

    /**
     * The ratio of a function of the risks, by the delta method on the log scale. If a risk is 0 or 1, the interval
     * spans all that the risks' own intervals allow.
     */
    private Estimate ratio(int level, double confidence, DoubleUnaryOperator scale, DoubleUnaryOperator slopeOfLog) {
        double ratio = scale.applyAsDouble(risks[level]) / scale.applyAsDouble(risks[control]);
        if (isCertain(level) || isCertain(control)) {
            Interval one = risk(level, confidence).interval();
            Interval other = risk(control, confidence).interval();
            return new Estimate(
                    ratio,
                    Double.NaN,
                    new Interval(
                            scale.applyAsDouble(one.lower()) / scale.applyAsDouble(other.upper()),
                            scale.applyAsDouble(one.upper()) / scale.applyAsDouble(other.lower())));
        }
        double slope = slopeOfLog.applyAsDouble(risks[level]);
        double ofControl = slopeOfLog.applyAsDouble(risks[control]);
        double error = Math.sqrt(Math.max(
                0,
                slope * slope * variances[level]
                        + ofControl * ofControl * variances[control]
                        - 2 * slope * ofControl * covariance(level)));
        double factor = Math.exp(quantile(Math.min(freedoms[level], freedoms[control]), confidence) * error);
        return new Estimate(ratio, ratio * error, new Interval(ratio / factor, ratio * factor));
    }

    private boolean isCertain(int level) {
        return risks[level] * (1 - risks[level]) < ROUNDING;
    }

    private double covariance(int level) {
        return (variances[level] + variances[control] - ofDifferences[level]) / 2;
    }

    private static double quantile(double freedom, double confidence) {
        return TDistribution.of(freedom).inverseCumulativeProbability((1 + confidence) / 2);
    }

    private static double reach(double first, double second, double correlation) {
        return Math.sqrt(Math.max(0, first * first + second * second - 2 * correlation * first * second));
    }

    private static double mean(List<Moments> repeats, ToDoubleFunction<Moments> figure) {
        return repeats.stream().mapToDouble(figure).average().orElseThrow();
    }

    private static double spread(List<Moments> repeats, ToDoubleFunction<Moments> figure) {
        double mean = mean(repeats, figure);
        return mean(repeats, one -> Math.pow(figure.applyAsDouble(one) - mean, 2))
                * repeats.size()
                / Math.max(1, repeats.size() - 1);
    }
}
