package dev.floret.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.FloretException;
import dev.floret.staging.cluster.ClosestMerging;
import dev.floret.staging.merge.ContextMerging;
import dev.floret.staging.merge.FirstMerging;
import dev.floret.staging.merge.RandomMerging;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The merging searches, each against its definition carried out slowly. */
class MergingTest {
    private static final int UNLIMITED = Integer.MAX_VALUE;
    private static final double NOISE = 1e-8;

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void firstMergingAlwaysMakesTheFirstJoin(long seed) {
        Problems data = Problems.random(seed, 30, 2 + (int) seed % 2, seed % 4 < 2 ? 6 : 400);
        Partition start = Partition.of(30, cell -> cell % (seed % 3 == 0 ? 17 : 30));
        Partition current = start;
        for (int limit = 0; limit <= 30; limit++) {
            assertThat(new FirstMerging().run(data.problem(), start, limit)).isEqualTo(current);
            current = firstJoin(data, current).orElse(current);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomMergingNeverLosesAndEndsWhereNoJoinHelps(long seed) {
        Problems data = Problems.random(seed, 12, 2 + (int) seed % 2, 100);
        Partition current = Partition.separate(12);
        for (int draws = 0; draws < 40; draws++) {
            Partition next = new RandomMerging().run(data.problem(), Partition.separate(12), draws);
            assertThat(current.stages() - next.stages()).isBetween(0, 1);
            assertThat(data.score(next)).isGreaterThan(data.score(current) - NOISE);
            current = next;
        }
        assertThat(firstJoin(data, new RandomMerging().run(data.problem(), Partition.separate(12), 3_000)))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void closestMergingAlwaysJoinsAClosestPair(long seed) {
        Problems data = Problems.random(seed, 20, 2 + (int) (seed / 8) % 2, seed % 3 == 0 ? 5 : 100);
        Distance distance =
                seed >= 32 ? (p, q) -> Math.abs(p[1] * p[0] - q[1] * q[0]) : StandardDistance.values()[(int) seed % 8];
        double threshold = 0.0713;
        Partition current = Partition.separate(20);
        for (int limit = 1; limit <= 20; limit++) {
            double[][] fitted = data.probabilities(current);
            List<int[]> pairs = pairs(current);
            double least = pairs.stream()
                    .mapToDouble(pair -> distance.between(fitted[pair[0]], fitted[pair[1]]))
                    .min()
                    .orElse(1);
            List<Partition> allowed = new ArrayList<>();
            for (int[] pair : pairs) {
                if (distance.between(fitted[pair[0]], fitted[pair[1]]) < least + 1e-11) {
                    allowed.add(joined(current, Set.of(pair[0], pair[1])));
                }
            }
            Partition next = new ClosestMerging(distance, threshold).run(data.problem(), Partition.separate(20), limit);
            assertThat(next).isIn(least < threshold ? allowed : List.of(current));
            current = next;
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void contextMergingAlwaysJoinsTheBestLine(long seed) {
        // Some of the configurations of four variables, with 3, 2, 3 and 2 levels.
        Random random = new Random(seed);
        int[][] contexts = IntStream.range(0, 36)
                .filter(i -> random.nextInt(6) > 0)
                .mapToObj(i -> new int[] {i / 12, i / 6 % 2, i / 2 % 3, i % 2})
                .toArray(int[][]::new);
        Problems data = Problems.random(seed, contexts.length, 2 + (int) seed % 2, seed % 4 < 2 ? 6 : 300);
        StagingProblem problem =
                new StagingProblem(data.counts(), data::logShares, cell -> contexts[cell], data.staging());
        Partition start = Partition.of(contexts.length, cell -> cell % (seed % 3 == 0 ? 13 : 36));
        Partition current = start;
        for (int limit = 1; limit <= contexts.length; limit++) {
            Partition best = current;
            for (int variable = 3; variable >= 0; variable--) {
                for (int[] context : contexts) {
                    Partition tried = joined(current, stagesAlong(variable, context, contexts, current));
                    best = data.score(tried) > data.score(best) + NOISE ? tried : best;
                }
            }
            assertThat(new ContextMerging().run(problem, start, limit)).isEqualTo(best);
            current = best;
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void contextMergingFindsTheFewSlicesOfADeepTree(long seed) {
        // Pairs of cells, every other of which differs in one variable and the rest in two.
        Random random = new Random(seed);
        int[][] contexts = new int[60][];
        for (int cell = 0; cell < contexts.length; cell += 2) {
            contexts[cell] = random.ints(150, 0, 2).toArray();
            contexts[cell + 1] = contexts[cell].clone();
            int[] twin = contexts[cell + 1];
            random.ints(0, 150).distinct().limit(1 + cell / 2 % 2).forEach(v -> twin[v] ^= 1);
        }
        Problems data = Problems.random(random, contexts.length, 2, 1, Score.penalised(10), 0);
        StagingProblem problem =
                new StagingProblem(data.counts(), data::logShares, cell -> contexts[cell], data.staging());
        assertThat(new ContextMerging().run(problem, Partition.separate(60), UNLIMITED))
                .isEqualTo(Partition.of(60, cell -> cell % 4 == 1 ? cell - 1 : cell));
    }

    /** Worked out from the formulas for (0.5, 0.5, 0) and (0.1, 0.9, 0). */
    @ParameterizedTest
    @CsvSource({
        "kullback, 0.878890",
        "manhattan, 0.8",
        "euclidean, 0.565685",
        "totvar, 0.4",
        "hellinger, 0.324920",
        "renyi, 1.516347",
        "reny, 1.516347",
        "bhattacharyya, 0.111572",
        "bhatt, 0.111572",
        "chan-darwiche, 2.197225",
        "chandarw, 2.197225"
    })
    void distancesLeaveOutLevelsThatAreZeroInBoth(String name, double expected) {
        double[] p = {0.5, 0.5, 0};
        assertThat(StandardDistance.named(name).between(p, new double[] {0.1, 0.9, 0}))
                .isCloseTo(expected, within(1e-6));
        assertThat(StandardDistance.named(name).between(p, new double[] {0, 0, 1}))
                .isGreaterThanOrEqualTo(1);
    }

    @Test
    void badDistancesAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> StandardDistance.named("helinger"))
                .withMessageContaining("Did you mean 'hellinger'");
        assertThatIllegalArgumentException().isThrownBy(() -> new ClosestMerging(StandardDistance.TOTVAR, Double.NaN));
        StagingProblem problem = Problems.random(0, 5, 2, 9).problem();
        assertThatThrownBy(() ->
                        new ClosestMerging((p, q) -> Double.NaN, 1).run(problem, Partition.separate(5), UNLIMITED))
                .isInstanceOf(FloretException.class)
                .hasMessageContaining("the distance gave NaN");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void tabulatedBdeuEqualsItsFormula(long seed) {
        Random random = new Random(seed);
        double alpha = Math.exp(random.nextDouble(-3, 9));
        Problems data = Problems.random(random, 200, 3, 300, Score.bdeu(alpha), 0);
        Arrays.fill(data.logShares(), -Math.log(200));
        Partition partition = Partition.of(200, cell -> random.nextInt(1 + cell / 2));
        double expected = 0;
        for (int[] cells : partition.members()) {
            double mass = alpha * cells.length / 200;
            double[] counts = data.pooled(cells);
            expected += LogGamma.value(mass)
                    - LogGamma.value(mass + Arrays.stream(counts).sum());
            for (double count : counts) {
                expected += LogGamma.value(mass / 3 + count) - LogGamma.value(mass / 3);
            }
        }
        assertThat(data.problem().score(partition)).isCloseTo(expected, within(NOISE));
    }

    private static Optional<Partition> firstJoin(Problems data, Partition partition) {
        double score = data.score(partition);
        return pairs(partition).stream()
                .map(pair -> joined(partition, Set.of(pair[0], pair[1])))
                .filter(tried -> data.score(tried) > score - NOISE)
                .findFirst();
    }

    private static List<int[]> pairs(Partition partition) {
        return IntStream.range(0, partition.stages())
                .boxed()
                .flatMap(later -> IntStream.range(0, later).mapToObj(earlier -> new int[] {later, earlier}))
                .toList();
    }

    private static Set<Integer> stagesAlong(int variable, int[] context, int[][] contexts, Partition partition) {
        return IntStream.range(0, contexts.length)
                .filter(cell -> IntStream.range(0, context.length)
                        .allMatch(v -> v == variable || contexts[cell][v] == context[v]))
                .mapToObj(partition::stageOf)
                .collect(Collectors.toSet());
    }

    private static Partition joined(Partition partition, Set<Integer> stages) {
        return partition.then(Partition.of(partition.stages(), stage -> stages.contains(stage) ? 0 : stage + 1));
    }
}
