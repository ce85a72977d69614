package dev.floret.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.staging.merge.BackwardMerging;
import dev.floret.staging.optimise.BestRuns;
import dev.floret.staging.optimise.HillClimbing;
import dev.floret.staging.optimise.OptimalStaging;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SearchesTest {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void optimalEqualsTheBestOfAllPartitions(long seed) {
        Problems data = Problems.random(seed, 2 + (int) seed % 7, 2 + (int) seed % 3, 40);
        Partition found = new OptimalStaging().run(data.problem(), Partition.separate(data.counts().length), UNLIMITED);
        assertThat(found.isOptimal()).isTrue();
        assertThat(data.score(found))
                .isCloseTo(bestByEnumeration(data, new int[data.counts().length], 0, 0), within(1e-8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void bestRunsEqualTheQuadraticProgramme(long seed) {
        int cells = 150;
        StagingProblem problem = Problems.random(new Random(seed), cells, 2, 3_000, Score.aic(), 0)
                .problem();
        int[] order =
                BestRuns.sortedByProportion(problem, IntStream.range(0, cells).toArray(), 0);
        double[] best = new double[cells + 1];
        for (int end = 1; end <= cells; end++) {
            best[end] = Double.NEGATIVE_INFINITY;
            double[] run = new double[2];
            for (int start = end - 1; start >= 0; start--) {
                Vectors.add(run, problem.tally(order[start]));
                best[end] =
                        Math.max(best[end], best[start] + problem.objective().of(run));
            }
        }
        assertThat(problem.score(BestRuns.of(problem, 0))).isCloseTo(best[cells], within(1e-6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anUnprovedOptimumBeatsTheGreedySearches(long seed) {
        Problems data = Problems.random(seed, 60, 3, 80);
        Partition start = Partition.of(60, cell -> cell % 4);
        Partition found = new OptimalStaging().run(data.problem(), start, UNLIMITED);
        Partition merged = new BackwardMerging().run(data.problem(), Partition.separate(60), UNLIMITED);
        assertThat(found.isOptimal()).isFalse();
        assertThat(data.score(found)).isGreaterThanOrEqualTo(Math.max(data.score(merged), data.score(start)) - 1e-8);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void backwardMergingAlwaysMakesTheBestJoin(long seed) {
        Problems data = Problems.random(seed, 24, 2 + (int) seed % 2, seed % 4 < 2 ? 6 : 200);
        assertGreedy(data, new BackwardMerging(), Partition.separate(24), SearchesTest::joins);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void hillClimbingAlwaysMakesTheBestMove(long seed) {
        Problems data = Problems.random(seed, 16, 2 + (int) seed % 2, seed % 4 < 2 ? 6 : 200);
        Partition start = seed % 3 == 0 ? Partition.together(16) : Partition.separate(16);
        assertGreedy(data, new HillClimbing(), start, SearchesTest::moves);
    }

    @Test
    void hillClimbingNeverScoresAStageWithoutCells() {
        Problems data = Problems.random(new Random(1), 9, 2, 20, s -> s.logLikelihood() - Math.log(s.total()), 0);
        assertGreedy(data, new HillClimbing(), Partition.separate(9), SearchesTest::moves);
    }

    @Test
    void bdeuHandlesAPriorMassTooSmallForADouble() {
        // One row has probability 1/2 under any mass, and with almost none a second row repeats it.
        StageCounts stage = new StageCounts(new double[] {2, 0}, -5_000, new Sample(2, 0, 2));
        assertThat(Score.bdeu().of(stage)).isCloseTo(Math.log(0.5), within(1e-9));
    }

    /** Each further step of the limit reaches the best neighbour, and the search stops where none is better. */
    private static void assertGreedy(
            Problems data, StagingSearch search, Partition start, Function<Partition, List<Partition>> neighbours) {
        Partition current = start;
        for (int limit = 1; ; limit++) {
            double best = neighbours.apply(current).stream()
                    .mapToDouble(data::score)
                    .max()
                    .orElse(-1e300);
            Partition next = search.run(data.problem(), start, limit);
            if (next.equals(current)) {
                assertThat(best).isLessThanOrEqualTo(data.score(current) + 1e-8);
                return;
            }
            assertThat(data.score(next)).isCloseTo(best, within(1e-8)).isGreaterThan(data.score(current) - 1e-8);
            current = next;
        }
    }

    private static List<Partition> joins(Partition partition) {
        List<Partition> joined = new ArrayList<>();
        for (int gone = 0; gone < partition.stages(); gone++) {
            for (int kept = 0; kept < gone; kept++) {
                int from = gone;
                int to = kept;
                joined.add(partition.then(Partition.of(partition.stages(), stage -> stage == from ? to : stage)));
            }
        }
        return joined;
    }

    private static List<Partition> moves(Partition partition) {
        return IntStream.range(0, partition.cells())
                .boxed()
                .flatMap(moved -> IntStream.rangeClosed(0, partition.stages())
                        .mapToObj(to -> Partition.of(partition.cells(), c -> c == moved ? to : partition.stageOf(c))))
                .filter(neighbour -> !neighbour.equals(partition))
                .toList();
    }

    private static double bestByEnumeration(Problems data, int[] labels, int cell, int used) {
        if (cell == labels.length) {
            return data.score(Partition.of(labels.length, c -> labels[c]));
        }
        double best = Double.NEGATIVE_INFINITY;
        for (labels[cell] = 0; labels[cell] <= used; labels[cell]++) {
            best = Math.max(best, bestByEnumeration(data, labels, cell + 1, Math.max(used, labels[cell] + 1)));
        }
        return best;
    }
}
