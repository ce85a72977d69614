package dev.floret.staging;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable grouping of cells into stages, which are numbered by their first cells. */
public final class Partition {
    private final int[] stageOfCell;
    private final int stages;
    private final boolean optimal;

    private Partition(int[] stageOfCell, int stages, boolean optimal) {
        this.stageOfCell = stageOfCell;
        this.stages = stages;
        this.optimal = optimal;
    }

    /** Groups cells with equal labels, which are small numbers from 0. */
    public static Partition of(int cells, IntUnaryOperator labelOfCell) {
        int[] labels = new int[cells];
        Arrays.setAll(labels, labelOfCell);
        int[] numberOfLabel = new int[Arrays.stream(labels).max().orElse(0) + 1];
        int stages = 0;
        for (int cell = 0; cell < cells; cell++) {
            if (numberOfLabel[labels[cell]] == 0) {
                numberOfLabel[labels[cell]] = ++stages;
            }
            labels[cell] = numberOfLabel[labels[cell]] - 1;
        }
        return new Partition(labels, stages, false);
    }

    /** Each cell in a stage of its own. */
    public static Partition separate(int cells) {
        return of(cells, cell -> cell);
    }

    /** All cells in one stage. */
    public static Partition together(int cells) {
        return of(cells, cell -> 0);
    }

    public int cells() {
        return stageOfCell.length;
    }

    public int stages() {
        return stages;
    }

    public int stageOf(int cell) {
        return stageOfCell[cell];
    }

    /** The stage of each cell. */
    public int[] toArray() {
        return stageOfCell.clone();
    }

    /** Whether it is proved that no partition scores better. */
    public boolean isOptimal() {
        return optimal;
    }

    public Partition provedOptimal() {
        return new Partition(stageOfCell, stages, true);
    }

    /** Joins this partition's stages as a partition of them says. */
    public Partition then(Partition ofStages) {
        return of(cells(), cell -> ofStages.stageOf(stageOfCell[cell]));
    }

    /** The cells of each stage, ascending. */
    public int[][] members() {
        int[] sizes = new int[stages];
        for (int stage : stageOfCell) {
            sizes[stage]++;
        }
        int[][] members = new int[stages][];
        Arrays.setAll(members, stage -> new int[sizes[stage]]);
        for (int cell = cells() - 1; cell >= 0; cell--) {
            members[stageOfCell[cell]][--sizes[stageOfCell[cell]]] = cell;
        }
        return members;
    }

    /** Partitions are equal if they group alike, whatever is proved of them. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Partition that && Arrays.equals(stageOfCell, that.stageOfCell);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(stageOfCell);
    }

    @Override
    public String toString() {
        return Arrays.toString(stageOfCell);
    }
}
