package dev.floret.staging.bound;

import dev.floret.support.Vectors;
import java.util.Arrays;

/**
 * Vectors in numbered slots, stored by coordinate. Their dot products with one vector are then a few plain loops, which
 * the processor does several slots at a time, and a sparse vector costs only the coordinates that it has.
 */
public final class Columns {
    private final double[][] columns;
    private final double[] sums;
    private final double[] products;

    public Columns(int coordinates, int slots) {
        columns = new double[coordinates][slots];
        sums = new double[slots];
        products = new double[slots];
    }

    public void set(int slot, double[] vector) {
        for (int i = 0; i < columns.length; i++) {
            columns[i][slot] = vector[i];
        }
        sums[slot] = Vectors.sum(vector);
    }

    /** The dot product with each slot below {@code end}, in an array that the next call overwrites. */
    public double[] dot(double[] vector, int end) {
        // A smoothed vector is a sparse one on top of a constant.
        double floor = vector[0];
        for (double value : vector) {
            floor = value < floor ? value : floor;
        }
        Arrays.fill(products, 0, end, 0);
        if (floor > 0) {
            add(floor, sums, end);
        } else {
            floor = 0;
        }
        for (int i = 0; i < columns.length; i++) {
            if (vector[i] != floor) {
                add(vector[i] - floor, columns[i], end);
            }
        }
        return products;
    }

    private void add(double factor, double[] column, int end) {
        for (int slot = 0; slot < end; slot++) {
            products[slot] += factor * column[slot];
        }
    }
}
