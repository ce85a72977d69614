package dev.floret.learn.auto;

import dev.floret.support.LogSpace;
import dev.floret.support.RisingFactorial;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Weighs the ways to divide one context, under the prior of {@code auto}: each part's probabilities
 * are a Dirichlet draw around the whole's. How tightly is not known, so the prior is a mixture of
 * strengths, from one under which a part can be anything to one under which its odds hardly change.
 */
final class Division {
    // Prior rows for each of the rarer levels, so that a strength means the same change of odds at any risk.
    private static final double[] RARE_ROWS = {0.7, 3, 12};
    // One more strength is a single row in all, for effects that turn a rare level into the usual one.
    static final int STRENGTHS = RARE_ROWS.length + 1;
    // Rows added to every possible level, so that no run of divisions drives a probability toward 0.
    private static final double FLOOR = 0.1;
    // A search picks the divisions that look largest, so estimates shrink a little more than the prior says.
    private static final double CAUTION = 1.25;
    private static final double MOST_MASS = 1e8;
    private static final int MOST_REMEMBERED = 64;

    private final double[] mean;
    private final double[] logWeights;
    // The outcomes that the context has rows of.
    private final int[] seen;
    // By strength: the prior rows of each outcome and then of all.
    private final double[][] priors = new double[STRENGTHS][];
    // By strength, and seen outcome or all of them.
    private final RisingFactorial[][] rising = new RisingFactorial[STRENGTHS][];
    private final double total;
    private final double undivided;
    // By strength: what fitting the context's own mean is worth, for each factor e by which that sharpens it.
    private final double[] slack = new double[STRENGTHS];

    /** For a context with these counts and estimates, and the log prior weight of each strength. */
    Division(double[] counts, double[] mean, double[] logWeights) {
        this.mean = mean;
        this.logWeights = logWeights;
        this.total = Vectors.sum(counts);
        this.undivided = Vectors.logLikelihood(counts, mean);
        this.seen = Vectors.seen(counts);
        double[] ofSeen = narrow(counts);
        double massPerRareRow = massPerRareRow(mean);
        for (int strength = 0; strength < STRENGTHS; strength++) {
            double mass = strength == 0 ? 1 : Math.min(MOST_MASS, RARE_ROWS[strength - 1] * massPerRareRow);
            double[] prior = new double[mean.length + 1];
            for (int outcome = 0; outcome < mean.length; outcome++) {
                prior[outcome] = mean[outcome] > 0 ? mass * mean[outcome] + FLOOR : 0;
                prior[mean.length] += prior[outcome];
            }
            rising[strength] = new RisingFactorial[seen.length + 1];
            for (int i = 0; i <= seen.length; i++) {
                rising[strength][i] =
                        new RisingFactorial(prior[i < seen.length ? seen[i] : mean.length], MOST_REMEMBERED);
            }
            priors[strength] = prior;
            double sharpening = Math.log1p(total / prior[mean.length]);
            slack[strength] = total > 0 ? (undivided - logMarginal(strength, ofSeen)) / sharpening : 0;
        }
    }

    /** The log Bayes factor for these parts having probabilities of their own. */
    double gain(double[][] parts) {
        return gainAmongSeen(narrow(parts));
    }

    /** The same, for parts that count only the {@linkplain ContextNode#seen seen} outcomes. */
    double gainAmongSeen(double[][] parts) {
        return LogSpace.sum(logJoint(parts));
    }

    /** Sets the context's gain and the means of its children, and returns the posterior weight of each strength. */
    double[] estimate(ContextNode whole) {
        double[] posterior = logJoint(narrow(whole.parts()));
        double logTotal = LogSpace.sum(posterior);
        whole.gain = logTotal;
        Arrays.setAll(posterior, strength -> Math.exp(posterior[strength] - logTotal));
        for (ContextNode part : whole.children) {
            Arrays.fill(part.mean, 0);
            for (int strength = 0; strength < STRENGTHS; strength++) {
                double[] prior = priors[strength];
                double weight = posterior[strength] / (part.total + CAUTION * prior[mean.length]);
                for (int outcome = 0; outcome < mean.length; outcome++) {
                    part.mean[outcome] += weight * (part.counts[outcome] + CAUTION * prior[outcome]);
                }
            }
        }
        return posterior;
    }

    /** The log probability of one part's counts given the other parts, from the posterior given all of them. */
    double logPredictive(ContextNode part, double[] posterior) {
        double[] ofSeen = narrow(part.counts);
        return -LogSpace.sum(IntStream.range(0, STRENGTHS)
                .mapToDouble(strength -> Math.log(posterior[strength]) - logMarginal(strength, ofSeen))
                .toArray());
    }

    /** For two levels this is 1 / (p (1 - p)); more levels count by how evenly they share what the commonest leaves. */
    private static double massPerRareRow(double[] mean) {
        int commonest = Vectors.argmax(mean);
        double rare = 0;
        double rareSquares = 0;
        for (int outcome = 0; outcome < mean.length; outcome++) {
            rare += outcome == commonest ? 0 : mean[outcome];
            rareSquares += outcome == commonest ? 0 : mean[outcome] * mean[outcome];
        }
        double spread = mean[commonest] * rare + rare - rareSquares;
        return rare == 0 ? 1 : 2 * (rare * rare / rareSquares) / spread;
    }

    /**
     * The mean was fitted to these same rows, both divided and not. Divided, they pin it down less, so
     * it is charged less: the correction of restricted maximum likelihood.
     */
    private double[] logJoint(double[][] parts) {
        double[] joint = new double[STRENGTHS];
        for (int strength = 0; strength < STRENGTHS; strength++) {
            double mass = priors[strength][mean.length];
            double rowsOnMean = 0;
            joint[strength] = logWeights[strength] - undivided;
            for (double[] part : parts) {
                double size = Vectors.sum(part);
                rowsOnMean += size * mass / (size + mass);
                joint[strength] += logMarginal(strength, part);
            }
            joint[strength] += rowsOnMean > 0 ? slack[strength] * Math.log(total / rowsOnMean) : 0;
        }
        return joint;
    }

    private double logMarginal(int strength, double[] counts) {
        RisingFactorial[] own = rising[strength];
        double size = 0;
        double sum = 0;
        for (int i = 0; i < counts.length; i++) {
            size += counts[i];
            sum += own[i].log(counts[i]);
        }
        return sum - own[seen.length].log(size);
    }

    private double[][] narrow(double[][] parts) {
        double[][] narrowed = new double[parts.length][];
        Arrays.setAll(narrowed, part -> narrow(parts[part]));
        return narrowed;
    }

    private double[] narrow(double[] counts) {
        return seen.length == counts.length ? counts : Vectors.select(counts, seen);
    }
}
