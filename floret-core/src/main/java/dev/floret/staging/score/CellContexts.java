package dev.floret.staging.score;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The outcomes of the earlier variables that define each cell. */
@FunctionalInterface
public interface CellContexts {
    /**
     * For each of the last so many variables, or of all if there are fewer, its outcome in each of one or more cells. In a
     * deep tree, a few cost far less than all.
     */
    int[][] lastColumns(int[] cells, int count);

    static CellContexts of(IntFunction<int[]> contextOfCell) {
        return (cells, count) -> {
            int[][] contexts = Arrays.stream(cells).mapToObj(contextOfCell).toArray(int[][]::new);
            return IntStream.range(Math.max(0, contexts[0].length - count), contexts[0].length)
                    .mapToObj(v -> Arrays.stream(contexts)
                            .mapToInt(context -> context[v])
                            .toArray())
                    .toArray(int[][]::new);
        };
    }
}
