package dev.floret.learn.run;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.learn.count.RowsByCell;
import dev.floret.model.Stratum;
import dev.floret.model.cells.Cells;
import dev.floret.model.cells.Configurations;
import dev.floret.model.tree.Branching;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.StagingSearch;
import dev.floret.staging.ordinal.Contiguity;
import dev.floret.staging.score.StagingContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One variable while it is being learnt: its cells (the sets of situations that a search moves as one), their counts,
 * and a staging of them. The arrays are neither copied nor changed.
 *
 * @param counts at {@code cell * arity + outcome}
 * @param labels as for {@link StageMap#of}
 * @param optimal whether it is proved that no staging of the variable's situations scores better
 * @param guide earlier estimates on the same cells, for bands of a total, which have too few rows each to do without
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Draft(
        EventTree tree,
        int variable,
        Cells cells,
        double[] counts,
        int[] labels,
        StageMap.Unstored unstored,
        boolean optimal,
        @Nullable Stratum guide) {
    public Draft(EventTree tree, int variable, Cells cells, double[] counts, int[] labels, StageMap.Unstored unstored) {
        this(tree, variable, cells, counts, labels, unstored, false, null);
    }

    public int arity() {
        return tree.variable(variable).arity();
    }

    public double count(int cell, int outcome) {
        return counts[cell * arity() + outcome];
    }

    public StageMap stageMap() {
        return StageMap.of(tree, variable, cells, labels, unstored);
    }

    /** The counts of each stage of a staging of these cells, at {@code stage * arity + outcome}. */
    public double[] counts(StageMap map) {
        int arity = arity();
        double[] pooled = new double[map.size() * arity];
        for (int cell = 0; cell < labels.length; cell++) {
            for (int outcome = 0; outcome < arity && map.stageOfCell(cell) != StageMap.NO_STAGE; outcome++) {
                pooled[map.stageOfCell(cell) * arity + outcome] += counts[cell * arity + outcome];
            }
        }
        return pooled;
    }

    /** The same stages in a tree with the same edges, whose florets may be fewer. */
    public Draft on(EventTree coarser) {
        return new Draft(coarser, variable, cells, counts, labels, unstored, optimal, guide);
    }

    public Draft guidedBy(Stratum estimates) {
        return new Draft(tree, variable, cells, counts, labels, unstored, optimal, estimates);
    }

    public Draft recount(double[] newCounts) {
        return new Draft(tree, variable, cells, newCounts, labels, unstored, false, guide);
    }

    /** The same stages with the counts of some rows, all of whose cells must be stored. */
    public Draft recount(Dataset rows) {
        return recount(RowsByCell.of(rows, cells).counts(variable));
    }

    /** The counts of each stage's cells, times a factor for the stage. */
    public Draft scale(StageMap map, double[] ofStage) {
        double[] scaled = new double[counts.length];
        Arrays.setAll(scaled, i -> counts[i] == 0 ? 0 : counts[i] * ofStage[map.stageOfCell(i / arity())]);
        return recount(scaled);
    }

    public Draft relabel(int[] newLabels) {
        return new Draft(tree, variable, cells, counts, newLabels, unstored, false, guide);
    }

    /** Moves the stages that have no data, and the configurations that are not stored, to the unobserved stage. */
    public Draft poolUnobserved() {
        boolean[] seen = new boolean[Arrays.stream(labels).max().orElse(0) + 1];
        int arity = arity();
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                seen[labels[i / arity]] = true;
            }
        }
        int[] pooled = Arrays.stream(labels)
                .map(label -> label != StageMap.UNOBSERVED && seen[label] ? label : StageMap.UNOBSERVED)
                .toArray();
        return new Draft(tree, variable, cells, counts, pooled, StageMap.Unstored.POOLED, false, guide);
    }

    /** Runs a search on the cells of each floret, leaving the unobserved stage alone. */
    public Draft restage(StagingSearch search, int maxSteps, StagingContext staging) {
        return restage(search, maxSteps, staging, contiguity());
    }

    /** The same, for a caller that has the {@link #contiguity} at hand. */
    public Draft restage(StagingSearch search, int maxSteps, StagingContext staging, Contiguity contiguity) {
        Branching branching = tree.branching(variable);
        Supplier<double[]> logShares = new Shares();
        int[] restaged = labels.clone();
        int used = 0;
        // The best staging of coarser cells than the situations need not be the best of all.
        boolean proved = cells.areSituationsOf(variable);
        List<IntArrayList> cellsOfFloret = cellsOfFloret();
        for (int floret = 0; floret < branching.florets(); floret++) {
            int[] members = cellsOfFloret.get(floret).toArray();
            Partition start = Partition.of(members.length, i -> labels[members[i]]);
            Partition result = start;
            if (members.length > 1 && branching.edges(floret) > 1) {
                StagingProblem problem = problem(members, branching.outcomes(floret), logShares, staging);
                result = search.run(problem.under(contiguity.restrict(members)), start, maxSteps);
                proved &= result.isOptimal() || (optimal && result.equals(start));
            }
            for (int i = 0; i < members.length; i++) {
                restaged[members[i]] = used + result.stageOf(i);
            }
            used += result.stages();
        }
        return new Draft(tree, variable, cells, counts, restaged, unstored, proved, guide);
    }

    /** What ordinal variables demand of the stages of these cells. */
    public Contiguity contiguity() {
        return OrdinalLines.contiguity(cells, tree.variables(), cell -> CellCounting.hasData(counts, cell, arity()));
    }

    private List<IntArrayList> cellsOfFloret() {
        List<IntArrayList> members = Stream.generate(IntArrayList::new)
                .limit(tree.branching(variable).florets())
                .toList();
        int[] floretOfCell = tree.floretsOf(variable, cells);
        for (int cell = 0; cell < labels.length; cell++) {
            if (labels[cell] != StageMap.UNOBSERVED) {
                members.get(floretOfCell[cell]).add(cell);
            }
        }
        return members;
    }

    private StagingProblem problem(
            int[] members, int[] outcomes, Supplier<double[]> logShares, StagingContext staging) {
        int arity = arity();
        double[][] table = new double[members.length][outcomes.length];
        for (int i = 0; i < members.length; i++) {
            for (int level = 0; level < outcomes.length; level++) {
                table[i][level] = counts[members[i] * arity + outcomes[level]];
            }
        }
        return new StagingProblem(
                table,
                () -> Arrays.stream(members)
                        .mapToDouble(cell -> logShares.get()[cell])
                        .toArray(),
                (some, count) -> configurations()
                        .lastColumns(Arrays.stream(some).map(i -> members[i]).toArray(), count),
                staging);
    }

    private Configurations configurations() {
        if (cells instanceof Configurations set) {
            return set;
        }
        throw new FloretException(
                "the search needs each cell of " + Names.quote(tree.names().get(variable))
                        + " to fix the same earlier variables, but they are leaves of a decision tree;"
                        + " start from the full tree or a network");
    }

    /** The cells' prior shares, worked out once if a score asks for them. */
    private final class Shares implements Supplier<double[]> {
        private double @Nullable [] known;

        @Override
        public double[] get() {
            if (known == null) {
                known = tree.logShares(variable, cells);
            }
            return known;
        }
    }
}
