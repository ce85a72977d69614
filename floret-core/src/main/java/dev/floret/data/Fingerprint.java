package dev.floret.data;

import dev.floret.support.TupleIndex;
import java.util.Locale;

/** Hashes a data set's observations, by sums, so that no order matters. */
final class Fingerprint {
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
        long total = 0;
        for (int row = 0; row < data.distinctRows(); row++) {
            total += TupleIndex.mix(TupleIndex.mix(hashOfRow[row]) + Double.doubleToLongBits(data.weight(row)));
        }
        return String.format(Locale.ROOT, "%016x", total);
    }

    private static long hash(String text) {
        return text.chars().asLongStream().reduce(1, (hash, character) -> TupleIndex.mix(hash + character));
    }
}
