package dev.floret.learn.count;

import dev.floret.data.check.Memory;
import java.util.Arrays;
import java.util.function.ToIntBiFunction;

/**
 * The features of each weighted row, kept so that they are quick to sum. A row with few of them lists them. A row with
 * many, and a weight that is a small multiple of the least, has a bit for each feature, and one addition counts
 * sixteen of them. Either way, sums of whole weights are exact.
 */
final class RowFeatures {
    private static final int BYTE_LIMIT = 255;
    private static final int NIBBLE_LIMIT = 15;
    private static final int MANY_WORDS = 16;
    private static final long LOW_BITS = 0x1111111111111111L;
    private static final long LOW_NIBBLES = 0x0f0f0f0f0f0f0f0fL;

    // The features that a row may have, ascending. A row names them by their places here.
    private final int[] features;
    private final double[] weights;
    // So many units of weight, which is quicker to look up than to work out.
    private final double[] amounts = new double[BYTE_LIMIT + 1];
    // A row's weight in units if it is packed, and 0 if it is listed.
    private final byte[] multiples;
    private final long[][] packed;
    private final int[][] listed;

    /** {@code placesOfRow} writes the places of a row's features to an array, ascending, and returns how many. */
    RowFeatures(int[] features, double[] weights, ToIntBiFunction<Integer, int[]> placesOfRow) {
        this.features = features;
        this.weights = weights;
        double unit = Arrays.stream(weights).min().orElse(1);
        Arrays.setAll(amounts, units -> units * unit);
        multiples = new byte[weights.length];
        packed = new long[weights.length][];
        listed = new int[weights.length][];
        Memory memory = new Memory("the search's copy of the rows");
        int words = words(features.length);
        int[] places = new int[features.length];
        for (int row = 0; row < weights.length; row++) {
            int count = placesOfRow.applyAsInt(row, places);
            int multiple = (int) (weights[row] / unit);
            if (count >= 2 * words && multiple <= NIBBLE_LIMIT && multiple * unit == weights[row]) {
                multiples[row] = (byte) multiple;
                memory.take((double) Long.BYTES * words);
                packed[row] = new long[words];
                for (int i = 0; i < count; i++) {
                    packed[row][places[i] / Long.SIZE] |= 1L << places[i] % Long.SIZE;
                }
            } else {
                memory.take((double) Integer.BYTES * count);
                listed[row] = new int[count];
                for (int i = 0; i < count; i++) {
                    listed[row][i] = features[places[i]];
                }
            }
        }
    }

    /** Adds rows to {@code line}, which holds a weight for each feature before its length. */
    Sum sumInto(double[] line) {
        return new Sum(line);
    }

    private static int words(int places) {
        return (places + Long.SIZE - 1) / Long.SIZE;
    }

    /** A running sum, which is all in its line only after a {@link #flush}. */
    final class Sum {
        private final double[] line;
        private final int places;
        // Bit b of word w is counted in nibble b / 4 of the (b % 4)th of these, and then in byte b / 8 of
        // bytes[8 w + b % 8]. Loops by word become vector instructions. A load is the most that a counter holds by now.
        private final long[] first;
        private final long[] second;
        private final long[] third;
        private final long[] fourth;
        private final long[] bytes;
        private int nibbleLoad;
        private int byteLoad;

        private Sum(double[] line) {
            this.line = line;
            int found = Arrays.binarySearch(features, line.length);
            places = found < 0 ? -found - 1 : found;
            first = new long[words(places)];
            second = new long[first.length];
            third = new long[first.length];
            fourth = new long[first.length];
            bytes = new long[Byte.SIZE * first.length];
        }

        void add(int row) {
            if (multiples[row] > 0) {
                add(packed[row], multiples[row]);
                return;
            }
            double weight = weights[row];
            for (int feature : listed[row]) {
                if (feature >= line.length) {
                    break;
                }
                line[feature] += weight;
            }
        }

        void flush() {
            if (nibbleLoad > 0) {
                emptyNibbles();
                emptyBytes();
            }
        }

        private void add(long[] words, int multiple) {
            if (nibbleLoad + multiple > NIBBLE_LIMIT) {
                emptyNibbles();
            }
            nibbleLoad += multiple;
            if (first.length < MANY_WORDS) {
                for (int word = 0; word < first.length; word++) {
                    long bits = words[word];
                    first[word] += multiple * (bits & LOW_BITS);
                    second[word] += multiple * (bits >>> 1 & LOW_BITS);
                    third[word] += multiple * (bits >>> 2 & LOW_BITS);
                    fourth[word] += multiple * (bits >>> 3 & LOW_BITS);
                }
            } else {
                addBits(first, words, 0, multiple);
                addBits(second, words, 1, multiple);
                addBits(third, words, 2, multiple);
                addBits(fourth, words, 3, multiple);
            }
        }

        private static void addBits(long[] nibbles, long[] words, int shift, long multiple) {
            for (int word = 0; word < nibbles.length; word++) {
                nibbles[word] += multiple * (words[word] >>> shift & LOW_BITS);
            }
        }

        private void widen(long[] nibbles, int word, int low) {
            bytes[low] += nibbles[word] & LOW_NIBBLES;
            bytes[low + 4] += nibbles[word] >>> 4 & LOW_NIBBLES;
            nibbles[word] = 0;
        }

        private void emptyNibbles() {
            if (byteLoad + nibbleLoad > BYTE_LIMIT) {
                emptyBytes();
            }
            for (int word = 0; word < first.length; word++) {
                widen(first, word, Byte.SIZE * word);
                widen(second, word, Byte.SIZE * word + 1);
                widen(third, word, Byte.SIZE * word + 2);
                widen(fourth, word, Byte.SIZE * word + 3);
            }
            byteLoad += nibbleLoad;
            nibbleLoad = 0;
        }

        private void emptyBytes() {
            for (int place = 0; place < places; place++) {
                long counters = bytes[(place >> 6 << 3) + (place & 7)];
                line[features[place]] += amounts[(int) (counters >>> (place & 56)) & BYTE_LIMIT];
            }
            Arrays.fill(bytes, 0);
            byteLoad = 0;
        }
    }
}
