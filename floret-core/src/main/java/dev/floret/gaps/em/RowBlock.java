package dev.floret.gaps.em;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.check.Memory;
import dev.floret.data.check.Names;
import dev.floret.remedy.Option;
import dev.floret.support.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One thread's share of the rows: the steps that they surely take, and a lattice for each that has gaps. */
final class RowBlock {
    private static final int LEAST_WIDTH = 16;
    private static final int MOST_WIDTH = 1 << 14;
    private static final int VALUES_NAMED = 12;

    /** The weight of the rows in each slot that depends on none of their gaps. */
    final double[] sure;

    final List<Lattice> lattices = new ArrayList<>();
    final boolean exact;
    final long length;

    /**
     * Each row has an equal claim on the budget, and what it leaves is there for rows with more gaps.
     *
     * @param budget the length of all lattices together, which only {@link #LEAST_WIDTH} may overrun
     */
    RowBlock(
            Dataset data, int[] rows, Slots slots, double[] logProbabilities, long budget, long seed, Workers workers) {
        sure = new double[slots.size()];
        GapDependence dependence = new GapDependence(slots);
        LatticeBuilder builder =
                new LatticeBuilder(slots, dependence, logProbabilities, SkipOdds.of(data), new SplittableRandom(seed));
        Memory memory = memory();
        // The blocks are alike, so each stands for all.
        double bytesPerEntry = (double) Integer.BYTES * data.distinctRows() / Math.max(1, rows.length);
        long saved = budget / 4;
        long claim = (budget - saved) / Math.max(1, rows.length);
        for (int row : rows) {
            workers.checkpoint();
            int[] values = data.row(row);
            int[] gaps = dependence.find(values);
            addSure(data, row, values, dependence.settled, slots, logProbabilities);
            if (gaps.length > 0) {
                long affordable = Math.max(claim, saved / 2) / builder.lengthPerState(gaps);
                int width = (int) Math.max(LEAST_WIDTH, Math.min(MOST_WIDTH, affordable));
                int[] code = builder.build(values, gaps, width);
                // Thinning can lose the few paths that later values leave possible.
                for (; code == null && width < MOST_WIDTH; code = builder.build(values, gaps, width)) {
                    width *= 4;
                }
                if (code == null) {
                    throw fitsNoPath(data, values);
                }
                memory.take(bytesPerEntry * code.length);
                lattices.add(new Lattice(row, code));
                saved -= code.length;
            }
            saved += claim;
        }
        exact = !builder.hasThinned();
        length = lattices.stream().mapToLong(lattice -> lattice.code.length).sum();
    }

    static Memory memory() {
        return new Memory("the completions of so many rows with gaps (", Option.GAPS.set("level"), " needs none)");
    }

    private void addSure(
            Dataset data, int row, int[] values, IntArrayList settled, Slots slots, double[] logProbabilities) {
        for (int i = 0; i < settled.size(); i++) {
            int slot = slots.of(settled.get(i), values);
            if (slot == Slots.IMPOSSIBLE || logProbabilities[slot] == Double.NEGATIVE_INFINITY) {
                throw fitsNoPath(data, values);
            }
            sure[slot] += data.weight(row);
        }
    }

    static FloretException fitsNoPath(Dataset data, int[] values) {
        int[] recorded = IntStream.range(0, values.length)
                .filter(v -> values[v] != Dataset.NOT_RECORDED)
                .toArray();
        String named = IntStream.of(recorded)
                .limit(VALUES_NAMED)
                .mapToObj(v -> Names.quote(data.variables().get(v).name() + " = "
                        + data.variables().get(v).label(values[v])))
                .collect(Collectors.joining(", "));
        return new FloretException(
                "no path of the tree fits the row with " + named + (recorded.length > VALUES_NAMED ? " and more" : ""));
    }
}
