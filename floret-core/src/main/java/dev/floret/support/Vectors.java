package dev.floret.support;

import java.util.Arrays;

/** Arithmetic on short arrays of counts, by plain loops, since searches spend their time in it. */
public final class Vectors {
    private Vectors() {}

    /** The log-likelihood of some counts under some probabilities. */
    public static double logLikelihood(double[] counts, double[] probabilities) {
        double sum = 0;
        for (int outcome = 0; outcome < counts.length; outcome++) {
            sum += counts[outcome] > 0 ? counts[outcome] * Math.log(probabilities[outcome]) : 0;
        }
        return sum;
    }

    /** The places of the counts above 0. */
    public static int[] seen(double[] counts) {
        int[] seen = new int[counts.length];
        int found = 0;
        for (int i = 0; i < counts.length; i++) {
            seen[found] = i;
            found += counts[i] > 0 ? 1 : 0;
        }
        return Arrays.copyOf(seen, found);
    }

    public static double[] select(double[] counts, int[] places) {
        double[] selected = new double[places.length];
        Arrays.setAll(selected, i -> counts[places[i]]);
        return selected;
    }

    public static double sum(double[] counts) {
        return sum(counts, 0, counts.length);
    }

    public static double sum(double[] counts, int start, int length) {
        double total = 0;
        for (int i = start; i < start + length; i++) {
            total += counts[i];
        }
        return total;
    }

    /** Scales the weights, in place, to sum to 1, and returns them. */
    public static double[] normalise(double[] weights) {
        normalise(weights, 0, weights.length);
        return weights;
    }

    public static void normalise(double[] weights, int start, int length) {
        double total = sum(weights, start, length);
        for (int i = start; i < start + length; i++) {
            weights[i] /= total;
        }
    }

    /** Adds the second to the first, in place. */
    public static void add(double[] sum, double[] counts) {
        add(sum, 1, counts);
    }

    /** Adds a multiple in place. Anything beyond the length of {@code sum} is ignored. */
    public static void add(double[] sum, double factor, double[] counts) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * counts[i];
        }
    }

    /** The sum of two vectors, as a new one. */
    public static double[] plus(double[] first, double[] second) {
        double[] sum = first.clone();
        add(sum, second);
        return sum;
    }

    /** The products of the entries, as a new vector. */
    public static double[] times(double[] first, double[] second) {
        double[] products = new double[first.length];
        Arrays.setAll(products, i -> first[i] * second[i]);
        return products;
    }

    public static double dot(double[] first, double[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += first[i] * second[i];
        }
        return sum;
    }

    /** The first of the highest values. */
    public static int argmax(double[] values) {
        int best = 0;
        double highest = values.length == 0 ? 0 : values[0];
        for (int i = 1; i < values.length; i++) {
            if (values[i] > highest) {
                best = i;
                highest = values[i];
            }
        }
        return best;
    }
}
