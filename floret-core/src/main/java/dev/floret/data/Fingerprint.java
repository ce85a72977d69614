package dev.floret.data;

import dev.floret.support.TupleIndex;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Hashes a data set's observations, by sums, so that no order matters. */
final class Fingerprint {
    private static final int LOOSE_BITS = 4;

    private Fingerprint() {}

    static String of(Dataset data) {
        long[] hashOfRow = new long[data.distinctRows()];
        for (int v = 0; v < data.variables().size(); v++) {
            Variable variable = data.variables().get(v);
            long[] hashOfOutcome = variable.labels().stream()
                    .mapToLong(label -> hash(variable.name() + '\0' + label))
                    .toArray();
            for (int row = 0; row < hashOfRow.length; row++) {
                int outcome = data.outcome(row, v);
                hashOfRow[row] += outcome == Dataset.NOT_RECORDED ? 0 : hashOfOutcome[outcome];
            }
        }
        Arrays.setAll(hashOfRow, row -> TupleIndex.mix(hashOfRow[row]));
        boolean whole = IntStream.range(0, hashOfRow.length).allMatch(row -> data.weight(row) % 1 == 0);
        return String.format(Locale.ROOT, "%016x", whole ? withCounts(hashOfRow, data) : withWeights(hashOfRow, data));
    }

    private static long withCounts(long[] hashOfRow, Dataset data) {
        return IntStream.range(0, hashOfRow.length)
                .mapToLong(row -> TupleIndex.mix(hashOfRow[row] + Double.doubleToLongBits(data.weight(row))))
                .sum();
    }

    /** The last bits of a fraction depend on how it was summed, so the weights enter as one rounded mixture. */
    private static long withWeights(long[] hashOfRow, Dataset data) {
        double mixture = IntStream.range(0, hashOfRow.length)
                .mapToDouble(row -> data.weight(row) * Math.abs((double) hashOfRow[row]))
                .sum();
        return Arrays.stream(hashOfRow).sum() + TupleIndex.mix(Float.floatToIntBits((float) mixture) >> LOOSE_BITS);
    }

    private static long hash(String text) {
        return text.chars().asLongStream().reduce(1, (hash, character) -> TupleIndex.mix(hash + character));
    }
}
