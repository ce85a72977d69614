package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.model.Cells;
import dev.floret.model.Configurations;
import dev.floret.model.EventTree;
import dev.floret.model.LogSpace;
import dev.floret.model.StageMap;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Counts data into the cells of a starting model, adding the configurations that it has not stored yet. */
final class Counting {
    private static final int MOST_LISTED = 1 << 22;

    private final Dataset data;
    private final Run run;
    private final boolean listAll;
    private final Map<Cells, Grown> grown = new HashMap<>();

    /** Cells that hold every row, and where each of the start's cells went. */
    private static final class Grown {
        final Cells cells;
        final Grouping rows;
        final int[] cellOfOld;

        Grown(Cells cells, Grouping rows, int[] cellOfOld) {
            this.cells = cells;
            this.rows = rows;
            this.cellOfOld = cellOfOld;
        }
    }

    Counting(Dataset data, Run run) {
        this.data = data;
        this.run = run;
        this.listAll = run.options().unobserved == Unobserved.KEEP;
    }

    List<Draft> drafts(StagedTree start) {
        requirePossible(start.eventTree());
        List<Grown> cells = start.strata().stream()
                .map(stratum -> grow(stratum.map().cells()))
                .toList();
        boolean pool = !listAll
                && !(run.options().start.isGiven() && run.options().search.isNone());
        return run.inParallel("counting", cells.size(), v -> {
            Draft draft = draft(start.stratum(v).map(), cells.get(v));
            return pool ? draft.poolUnobserved() : draft;
        });
    }

    /** The draft with one stage for each configuration of some parents, as in a network. */
    static Draft onParents(EventTree tree, int variable, BitSet parents, Dataset data, Run run) {
        Configurations cells = Configurations.NONE;
        for (int parent : parents.stream().toArray()) {
            cells = cells.extend(parent, tree.variable(parent).arity(), new BitSet());
        }
        Counting counting = new Counting(data, run);
        StageMap declared = StageMap.of(tree, variable, cells, new int[cells.size()], StageMap.Unstored.SEPARATE);
        return counting.draft(declared, counting.grow(cells));
    }

    private void requirePossible(EventTree tree) {
        for (int row = 0; row < data.distinctRows() && !tree.isSymmetricBefore(tree.size()); row++) {
            int[] history = data.row(row);
            for (int v = 0; v < tree.size(); v++) {
                tree.requirePossible(history, v);
            }
        }
    }

    private Grown grow(Cells old) {
        Grown known = grown.get(old);
        if (known == null) {
            run.workers().checkpoint();
            known = old instanceof Configurations set && set.prefix().isPresent()
                    ? extend(set, grow(set.prefix().orElseThrow()))
                    : new Grown(
                            old,
                            Grouping.of(data, old),
                            IntStream.range(0, old.size()).toArray());
            grown.put(old, known);
        }
        return known;
    }

    private Grown extend(Configurations old, Grown prefix) {
        int variable = old.lastVariable();
        int arity = data.variables().get(variable).arity();
        Configurations shorter = (Configurations) prefix.cells;
        int[] oldKeys = IntStream.range(0, old.size())
                .map(cell -> prefix.cellOfOld[old.key(cell) / arity] * arity + old.key(cell) % arity)
                .toArray();
        BitSet keys = new BitSet(shorter.keyRange(arity));
        Arrays.stream(oldKeys).forEach(keys::set);
        for (int row = 0; row < data.distinctRows(); row++) {
            keys.set(prefix.rows.cellOf(row) * arity + data.outcome(row, variable));
        }
        if (listAll) {
            requireListable(shorter.keyRange(arity));
            keys.set(0, shorter.keyRange(arity));
        }
        Configurations cells = shorter.extend(variable, arity, keys);
        int[] cellOfRow = new int[data.distinctRows()];
        for (int row = 0; row < cellOfRow.length; row++) {
            cellOfRow[row] = cells.extensionOf(prefix.rows.cellOf(row), data.outcome(row, variable));
        }
        int[] cellOfOld = Arrays.stream(oldKeys)
                .map(key -> cells.extensionOf(key / arity, key % arity))
                .toArray();
        return new Grown(cells, new Grouping(data, cells.size(), cellOfRow), cellOfOld);
    }

    static void requireListable(double situations) {
        if (situations > MOST_LISTED) {
            throw new TooLargeException("keeping unobserved situations apart means listing more than " + MOST_LISTED
                    + " of them for one variable; pool them instead");
        }
    }

    /** Old cells keep their stages. Those that leave the unobserved stage stay together or apart, as they were. */
    private Draft draft(StageMap start, Grown target) {
        EventTree tree = start.tree();
        int variable = start.index();
        int arity = start.variable().arity();
        double[] counts = target.rows.counts(variable);
        int[] labels = new int[target.cells.size()];
        Arrays.fill(labels, StageMap.UNOBSERVED);
        int[] oldLabels = start.labels();
        for (int old = 0; old < oldLabels.length; old++) {
            labels[target.cellOfOld[old]] = oldLabels[old];
        }
        int[] florets = tree.floretsOf(variable, target.cells);
        double[] logShares = listAll ? tree.logShares(variable, target.cells) : new double[0];
        boolean separate = start.unstored() == StageMap.Unstored.SEPARATE;
        for (int cell = 0; cell < labels.length; cell++) {
            boolean ordinary = listAll ? logShares[cell] != LogSpace.ZERO : hasData(counts, cell, arity);
            if (ordinary && labels[cell] == StageMap.UNOBSERVED) {
                labels[cell] = start.size() + (separate ? cell : florets[cell]);
            }
        }
        return new Draft(tree, variable, target.cells, counts, labels, start.unstored());
    }

    private static boolean hasData(double[] counts, int cell, int arity) {
        for (int outcome = 0; outcome < arity; outcome++) {
            if (counts[cell * arity + outcome] > 0) {
                return true;
            }
        }
        return false;
    }
}
