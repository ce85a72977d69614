package dev.floret.staging.cluster;

import dev.floret.data.FloretException;
import dev.floret.staging.Distance;
import dev.floret.staging.StandardDistance;
import dev.floret.staging.bound.Ceilings;
import dev.floret.staging.bound.DistanceCeilings;
import dev.floret.staging.score.RoundingGrid;
import java.util.Arrays;
import java.util.Optional;

/** Measures many pairs of stages by one distance, from vectors that are {@linkplain #prepare prepared} once. */
public record PairwiseDistance(Distance distance) {
    public double between(double[] first, double[] second) {
        if (distance instanceof StandardDistance standard) {
            return between(standard, first, second);
        }
        double value = distance.between(first.clone(), second.clone());
        if (!(RoundingGrid.DISTANCES.round(value) >= 0)) {
            throw new FloretException("the distance gave " + value + " between " + Arrays.toString(first) + " and "
                    + Arrays.toString(second));
        }
        return Math.max(0, value);
    }

    /** The probabilities followed by their logs or roots, which are then taken once and not for each pair. */
    public double[] prepare(double[] p) {
        if (!(distance instanceof StandardDistance)) {
            return p;
        }
        double[] point = Arrays.copyOf(p, 2 * p.length);
        for (int i = 0; i < p.length; i++) {
            point[p.length + i] = distance == StandardDistance.KULLBACK || distance == StandardDistance.CHAN_DARWICHE
                    ? Math.log(p[i])
                    : Math.sqrt(p[i]);
        }
        return point;
    }

    /** Bounds on minus the distance between prepared vectors; empty for a distance of the user's own. */
    Optional<Ceilings<double[]>> ceilings(int levels, int slots) {
        if (!(distance instanceof StandardDistance standard)) {
            return Optional.empty();
        }
        // (p - q) ln(p / q) is at least 4 (√p - √q)², and |p - q| at least (√p - √q)².
        double multiple = switch (standard) {
            case KULLBACK, RENYI, CHAN_DARWICHE -> 4;
            case MANHATTAN -> 1;
            case TOTVAR, HELLINGER, BHATTACHARYYA -> 0.5;
            case EUCLIDEAN -> 1 / Math.sqrt(levels);
        };
        return Optional.of(new DistanceCeilings(levels, slots, multiple));
    }

    private static double between(StandardDistance standard, double[] p, double[] q) {
        int levels = p.length / 2;
        return switch (standard) {
            case KULLBACK -> kullback(p, q, levels);
            case MANHATTAN -> manhattan(p, q, levels);
            case EUCLIDEAN -> Math.sqrt(squared(p, q, 0, levels));
            case TOTVAR -> manhattan(p, q, levels) / 2;
            case HELLINGER -> Math.sqrt(squared(p, q, levels, p.length) / 2);
            case RENYI -> Math.max(0, Math.log(squaresOver(p, q, levels) * squaresOver(q, p, levels)));
            case BHATTACHARYYA -> Math.max(0, -Math.log(overlap(p, q, levels)));
            case CHAN_DARWICHE -> chanDarwiche(p, q, levels);
        };
    }

    /** The squared Euclidean distance over a range of coordinates. */
    static double squared(double[] p, double[] q, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += (p[i] - q[i]) * (p[i] - q[i]);
        }
        return sum;
    }

    private static double kullback(double[] p, double[] q, int levels) {
        double sum = 0;
        for (int i = 0; i < levels; i++) {
            sum += p[i] == q[i] ? 0 : (p[i] - q[i]) * (p[levels + i] - q[levels + i]);
        }
        return sum;
    }

    private static double manhattan(double[] p, double[] q, int levels) {
        double sum = 0;
        for (int i = 0; i < levels; i++) {
            sum += Math.abs(p[i] - q[i]);
        }
        return sum;
    }

    private static double squaresOver(double[] p, double[] q, int levels) {
        double sum = 0;
        for (int i = 0; i < levels; i++) {
            sum += p[i] == 0 ? 0 : p[i] * p[i] / q[i];
        }
        return sum;
    }

    private static double overlap(double[] p, double[] q, int levels) {
        double sum = 0;
        for (int i = levels; i < p.length; i++) {
            sum += p[i] * q[i];
        }
        return sum;
    }

    private static double chanDarwiche(double[] p, double[] q, int levels) {
        double highest = 0;
        double lowest = 0;
        for (int i = 0; i < levels; i++) {
            double logRatio = p[i] == q[i] ? 0 : p[levels + i] - q[levels + i];
            highest = Math.max(highest, logRatio);
            lowest = Math.min(lowest, logRatio);
        }
        return highest - lowest;
    }
}
