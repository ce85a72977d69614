package dev.floret.staging.merge;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.support.TupleIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the <em>slices</em> of a problem: the sets of two or more cells whose contexts differ in one variable alone. */
final class ContextSlices {
    private static final int FIRST_BLOCK = 32;

    private ContextSlices() {}

    /** Along the last variable first, and then by first cell. It takes at most O(m p) time for m cells and p variables. */
    static List<int[]> of(StagingProblem problem) {
        int[] cells = candidates(problem);
        if (cells.length == 0) {
            return List.of();
        }
        int[][] columns = problem.contexts().lastColumns(cells, Integer.MAX_VALUE);
        int variables = columns.length;
        // Cells are equal in before[v] if they agree on all variables before v, and in after on all past it.
        int[][] before = new int[variables + 1][cells.length];
        for (int v = 0; v < variables; v++) {
            before[v + 1] = pairUp(before[v], columns[v]);
        }
        int[] after = new int[cells.length];
        List<int[]> slices = new ArrayList<>();
        for (int v = variables - 1; v >= 0; v--) {
            int[] sliceOfCell = pairUp(before[v], after);
            Arrays.stream(Partition.of(cells.length, cell -> sliceOfCell[cell]).members())
                    .filter(members -> members.length > 1)
                    .map(members -> Arrays.stream(members).map(i -> cells[i]).toArray())
                    .forEach(slices::add);
            after = pairUp(columns[v], after);
            problem.workers().checkpoint();
        }
        return slices;
    }

    /** Cells on a slice agree on at least one of any two blocks of variables, which few do in a deep tree. */
    private static int[] candidates(StagingProblem problem) {
        int[] cells = IntStream.range(0, problem.cells()).toArray();
        int variables = problem.context(0).length;
        for (int block = FIRST_BLOCK; 2 * block <= variables && cells.length > 0; block *= 2) {
            cells = withTwins(problem, cells, block);
        }
        return cells;
    }

    /** Those that have the same hash as another for the last block of variables, or for the block before it. */
    private static int[] withTwins(StagingProblem problem, int[] cells, int block) {
        int[][] columns = problem.contexts().lastColumns(cells, 2 * block);
        int[][] hashes = new int[2][cells.length];
        for (int v = 0; v < columns.length; v++) {
            int[] hash = hashes[v / block];
            for (int i = 0; i < cells.length; i++) {
                hash[i] = 31 * hash[i] + columns[v][i];
            }
        }
        IntIntHashMap seen = new IntIntHashMap(2 * cells.length);
        Arrays.stream(hashes).flatMapToInt(Arrays::stream).forEach(hash -> seen.addTo(hash, 1));
        return IntStream.range(0, cells.length)
                .filter(i -> seen.get(hashes[0][i]) > 1 || seen.get(hashes[1][i]) > 1)
                .map(i -> cells[i])
                .toArray();
    }

    /** Numbers the distinct pairs. */
    private static int[] pairUp(int[] first, int[] second) {
        TupleIndex index = new TupleIndex(2);
        int[] numbers = new int[first.length];
        Arrays.setAll(numbers, i -> index.add(new long[] {first[i], second[i]}));
        return numbers;
    }
}
