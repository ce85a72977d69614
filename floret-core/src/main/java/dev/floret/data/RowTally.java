package dev.floret.data;

import java.util.Arrays;

/** Sums the weights of equal rows. Rows are packed into as few bits as their codes have needed so far. */
final class RowTally {
    private static final int LOWEST_CODE = Dataset.SKIPPED;

    private final int columns;
    private int bits = 2;
    private long[] packed;
    private TupleIndex rows;
    private double[] weights = new double[16];

    RowTally(int columns) {
        this.columns = columns;
        this.packed = new long[words()];
        this.rows = new TupleIndex(packed.length);
    }

    int size() {
        return rows.size();
    }

    double weight(int row) {
        return weights[row];
    }

    int code(int row, int column) {
        return unpack(rows, bits, row, column);
    }

    void add(int[] codes, double weight) {
        while (!pack(codes)) {
            widen();
        }
        int row = rows.add(packed);
        if (row == weights.length) {
            weights = Arrays.copyOf(weights, 2 * row);
        }
        weights[row] += weight;
    }

    private int words() {
        return (columns * bits + Long.SIZE - 1) / Long.SIZE;
    }

    /** Returns whether every code fitted. The width is a power of two, so no code straddles two words. */
    private boolean pack(int[] codes) {
        int perWord = Long.SIZE / bits;
        long used = 0;
        for (int word = 0; word < packed.length; word++) {
            long values = 0;
            for (int column = Math.min(columns, (word + 1) * perWord) - 1; column >= word * perWord; column--) {
                long value = (long) codes[column] - LOWEST_CODE;
                used |= value;
                values = values << bits | value;
            }
            packed[word] = values;
        }
        return used >>> bits == 0;
    }

    private static int unpack(TupleIndex rows, int bits, int row, int column) {
        int offset = column * bits;
        long values = rows.get(row, offset / Long.SIZE) >>> (offset % Long.SIZE);
        return (int) (values & ((1L << bits) - 1)) + LOWEST_CODE;
    }

    private void widen() {
        if (bits == Short.SIZE) {
            throw new IllegalArgumentException("a row holds a code that stands for no level");
        }
        TupleIndex narrow = rows;
        bits *= 2;
        packed = new long[words()];
        rows = new TupleIndex(packed.length);
        int[] codes = new int[columns];
        for (int row = 0; row < narrow.size(); row++) {
            for (int column = 0; column < columns; column++) {
                codes[column] = unpack(narrow, bits / 2, row, column);
            }
            pack(codes);
            rows.add(packed);
        }
    }
}
