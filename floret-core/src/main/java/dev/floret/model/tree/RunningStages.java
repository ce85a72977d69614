package dev.floret.model.tree;

import dev.floret.model.cells.DecisionTree;
import dev.floret.model.cells.RunningTotals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The stages of a history that changes one outcome at a time, far quicker than by asking afresh. Not safe for several threads. */
public final class RunningStages {
    private static final int NO_TREE = -1;

    private final StageMap[] maps;
    private final int[] history;
    private final int[] treeOf;
    private final RunningTotals totals;

    /**
     * Follows a history, which is not copied.
     *
     * @param mayChange tells the variables that will be {@linkplain #set set}
     */
    public RunningStages(List<StageMap> maps, int[] history, IntPredicate mayChange) {
        this.maps = maps.toArray(StageMap[]::new);
        this.history = history;
        treeOf = new int[maps.size()];
        List<DecisionTree> trees = new ArrayList<>();
        for (int i = 0; i < treeOf.length; i++) {
            treeOf[i] = NO_TREE;
            if (maps.get(i).cells() instanceof DecisionTree tree) {
                treeOf[i] = trees.size();
                trees.add(tree);
            }
        }
        totals = new RunningTotals(trees, history, mayChange);
    }

    public void set(int variable, int outcome) {
        totals.set(variable, outcome);
    }

    /** Catches up with a history that was changed otherwise than by {@link #set}. */
    public void recount() {
        totals.recount();
    }

    /** The stage of the history in one of the maps, given by its place among them. */
    public int stageIn(int map) {
        return treeOf[map] == NO_TREE ? maps[map].stageOf(history) : maps[map].stageOfCell(totals.cellIn(treeOf[map]));
    }
}
