package dev.floret.io.table.raw;

import dev.floret.data.check.Memory;
import dev.floret.io.table.clean.ValueRule;
import dev.floret.io.table.layout.ColumnRoles;
import dev.floret.io.table.row.Dictionary;
import dev.floret.io.table.row.RawRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Feeds one column's cells to its profile. Cells that recur are only counted, until {@link #finish}. */
final class ColumnScan {
    private static final int LONGEST_KEPT = 200;
    private static final int BYTES_PER_VALUE = 300;

    final String name;
    final int index;
    final ColumnProfile profile;
    final Notation notation = new Notation();
    boolean hasGaps;
    private final Memory memory;
    private final int cell;
    private final ValueRule rule;
    private final Dictionary places = new Dictionary();
    private final List<String> values = new ArrayList<>();
    private double[] counts = new double[2];
    private double[] weights = new double[2];

    ColumnScan(ColumnRoles roles, int index, String name, Memory memory) {
        this.memory = memory;
        this.name = name;
        this.index = index;
        cell = roles.cell(index);
        rule = roles.cleaner().rule(cell);
        profile = new ColumnProfile(name, roles.cleaner().decimalMark(), memory);
    }

    void add(RawRow row, double count, double weight) {
        int place = places.get(row, cell);
        if (place == Dictionary.ABSENT) {
            String value = rule.apply(row.text(cell));
            // A long text is not worth its memory here.
            String brief = value.length() > LONGEST_KEPT ? value.substring(0, LONGEST_KEPT) + value.hashCode() : value;
            if (values.size() > ColumnProfile.MOST_LEVELS || !brief.equals(value)) {
                tally(brief, count, weight);
                return;
            }
            memory.take(BYTES_PER_VALUE + 2.0 * Character.BYTES * value.length());
            place = values.size();
            values.add(value);
            places.put(row, cell, place);
            if (place == counts.length) {
                counts = Arrays.copyOf(counts, 2 * place);
                weights = Arrays.copyOf(weights, 2 * place);
            }
        }
        counts[place] += count;
        weights[place] += weight;
    }

    void finish() {
        for (int place = 0; place < values.size(); place++) {
            tally(values.get(place), counts[place], weights[place]);
        }
    }

    private void tally(String value, double count, double weight) {
        if (count > 0 && ValueRule.isAnswer(value)) {
            profile.add(value, count, weight);
            notation.add(value);
        } else {
            hasGaps |= count > 0;
        }
    }
}
