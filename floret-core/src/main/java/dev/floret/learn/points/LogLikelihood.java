package dev.floret.learn.points;

import java.util.Arrays;

/** A sum of weight times log probability. Most tables have few different weights, and a product for each saves the logs. */
final class LogLikelihood {
    private static final int SLOT_BITS = 6;
    private static final long MIXER = 0x9e3779b97f4a7c15L;
    private static final double SMALLEST_PRODUCT = 1e-100;

    private final double[] weights = new double[1 << SLOT_BITS];
    private final double[] products = new double[weights.length];
    private double sum;

    LogLikelihood() {
        Arrays.fill(products, 1);
    }

    void add(double weight, double probability) {
        int slot = (int) (((Double.doubleToRawLongBits(weight) >>> Integer.SIZE) * MIXER) >>> (Long.SIZE - SLOT_BITS));
        if (weights[slot] != weight || products[slot] < SMALLEST_PRODUCT) {
            empty(slot);
            weights[slot] = weight;
        }
        products[slot] *= probability;
    }

    double sum() {
        for (int slot = 0; slot < weights.length; slot++) {
            empty(slot);
        }
        return sum;
    }

    private void empty(int slot) {
        sum += products[slot] == 1 ? 0 : weights[slot] * Math.log(products[slot]);
        products[slot] = 1;
    }
}
