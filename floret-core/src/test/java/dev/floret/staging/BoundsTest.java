package dev.floret.staging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.staging.bound.Ceilings;
import dev.floret.staging.cluster.ClosestMerging;
import dev.floret.staging.merge.BackwardMerging;
import dev.floret.staging.optimise.HillClimbing;
import dev.floret.staging.score.Objective;
import dev.floret.staging.score.StagingContext;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** On problems large enough to be bounded, the searches end where trying every pair at every step ends. */
class BoundsTest {
    private static final int UNLIMITED = Integer.MAX_VALUE;
    private static final int CELLS = 80;

    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noJoinGainsMoreThanItsCeiling(long seed) {
        Problems data = data(seed, seed % 2 == 0);
        Arrays.fill(data.counts()[0], 0);
        StagingProblem problem = data.problem();
        Random random = new Random(seed);
        double[][] tallies = problem.tallies(Partition.of(CELLS, cell -> cell < 50 ? cell : 50 + random.nextInt(5)));
        Ceilings<double[]> ceilings = problem.ceilings(tallies.length).orElseThrow();
        IntStream.range(0, tallies.length).forEach(slot -> ceilings.set(slot, tallies[slot]));
        for (int end = 1; end <= tallies.length; end++) {
            double[] bounds = ceilings.of(tallies[end - 1], end);
            for (int slot = 0; slot < end; slot++) {
                assertThat(bounds[slot]).isGreaterThanOrEqualTo(gain(problem, tallies[end - 1], tallies[slot]));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void backwardMergingIsThePlainOne(long seed) {
        StagingProblem problem = data(seed, true).problem();
        assertThat(new BackwardMerging().run(problem, Partition.separate(CELLS), UNLIMITED))
                .isEqualTo(mergePlainly(problem, (first, second) -> gain(problem, first, second)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void closestMergingIsThePlainOne(long seed) {
        StagingProblem problem = data(seed, true).problem();
        Distance distance = StandardDistance.values()[(int) seed % 8];
        assertThat(new ClosestMerging(distance, 0.3).run(problem, Partition.separate(CELLS), UNLIMITED))
                .isEqualTo(mergePlainly(
                        problem,
                        (first, second) ->
                                0.3 - distance.between(problem.probabilities(first), problem.probabilities(second))));
    }

    /** Equal cells may swap places, so the stages are compared by their counts. */
    @ParameterizedTest
    @MethodSource("seeds")
    void hillClimbingIsThePlainOne(long seed) {
        StagingProblem problem = data(seed, seed % 2 == 0).problem();
        Partition start = Partition.of(CELLS, cell -> seed % 4 == 3 ? cell % 60 : cell);
        assertThat(sorted(problem, new HillClimbing().run(problem, start, UNLIMITED)))
                .isEqualTo(sorted(problem, climbPlainly(problem, start)));
    }

    /** So many rows make the rounding of scores coarse, and moves that lose a little then tie with those that lose none. */
    @ParameterizedTest
    @MethodSource("seeds")
    void hillClimbingBreaksNearTiesAsThePlainOne(long seed) {
        Random random = new Random(seed);
        Problems data = Problems.random(random, CELLS, 2, 1, Score.bic(), 0);
        Arrays.setAll(data.counts(), cell -> new double[] {20 + cell % 9, 20 + random.nextInt(8)});
        StagingContext staging = data.staging();
        StagingProblem problem = new Problems(
                        data.counts(),
                        data.logShares(),
                        new StagingContext(staging.score(), new Sample(1e11, 0, 2), 1, staging.workers()))
                .problem();
        Partition start = Partition.separate(CELLS);
        assertThat(sorted(problem, new HillClimbing().run(problem, start, UNLIMITED)))
                .isEqualTo(sorted(problem, climbPlainly(problem, start)));
    }

    /** Few levels or many, few rows or many, and each kind of score. Fractional counts leave no ties. */
    private static Problems data(long seed, boolean fractional) {
        Random random = new Random(seed);
        Score[] scores = {Score.bic(), Score.aic(), Score.bic(), Score.bdeu(0.01), Score.bdeu(300)};
        int levels = new int[] {2, 3, 12}[(int) seed % 3];
        int mostRows = seed % 7 < 4 ? 8 : 2_000;
        Problems data = Problems.random(random, CELLS, levels, mostRows, scores[(int) seed % 5], seed % 5 == 2 ? 1 : 0);
        for (double[] counts : fractional ? data.counts() : new double[0][]) {
            counts[random.nextInt(levels)] += 0.1;
            Arrays.setAll(counts, level -> counts[level] * random.nextDouble(0.2, 1));
        }
        return data;
    }

    private static double gain(StagingProblem problem, double[] first, double[] second) {
        Objective objective = problem.objective();
        return problem.round(objective.of(first, 1, second) - (objective.of(first) + objective.of(second)));
    }

    private static Partition mergePlainly(StagingProblem problem, ToDoubleBiFunction<double[], double[]> gain) {
        for (Partition current = Partition.separate(CELLS); ; ) {
            double[][] tallies = problem.tallies(current);
            int[] best = {0, 0};
            double bestGain = 0;
            for (int later = 0; later < tallies.length; later++) {
                for (int earlier = 0; earlier < later; earlier++) {
                    double tried = gain.applyAsDouble(tallies[earlier], tallies[later]);
                    if (tried > bestGain) {
                        bestGain = tried;
                        best[0] = earlier;
                        best[1] = later;
                    }
                }
            }
            if (bestGain == 0) {
                return current;
            }
            current = current.then(Partition.of(tallies.length, stage -> stage == best[1] ? best[0] : stage));
        }
    }

    private static Partition climbPlainly(StagingProblem problem, Partition start) {
        Objective objective = problem.objective();
        int[] stageOf = start.toArray();
        for (int unused = start.stages(); ; ) {
            double[][] tallies = new double[unused + 1][problem.tally(0).length];
            int[] sizes = new int[unused + 1];
            for (int cell = 0; cell < CELLS; cell++) {
                Vectors.add(tallies[stageOf[cell]], problem.tally(cell));
                sizes[stageOf[cell]]++;
            }
            double[] scores = IntStream.rangeClosed(0, unused)
                    .mapToDouble(stage -> sizes[stage] == 0 ? 0 : objective.of(tallies[stage]))
                    .toArray();
            int[] best = {0, 0};
            double bestGain = 0;
            for (int cell = 0; cell < CELLS; cell++) {
                int from = stageOf[cell];
                double rest = sizes[from] == 1 ? 0 : objective.of(tallies[from], -1, problem.tally(cell));
                for (int to = 0; to <= unused; to++) {
                    double tried = to == from || (sizes[to] == 0 && to < unused)
                            ? 0
                            : problem.round(rest - scores[from])
                                    + problem.round(objective.of(tallies[to], 1, problem.tally(cell)) - scores[to]);
                    if (tried > bestGain) {
                        bestGain = tried;
                        best = new int[] {cell, to};
                    }
                }
            }
            if (!problem.improves(bestGain)) {
                return Partition.of(CELLS, cell -> stageOf[cell]);
            }
            stageOf[best[0]] = best[1];
            unused = Math.max(unused, best[1] + 1);
        }
    }

    private static List<String> sorted(StagingProblem problem, Partition partition) {
        return Arrays.stream(problem.tallies(partition))
                .map(tally -> Arrays.toString(Arrays.copyOf(tally, problem.levels())))
                .sorted()
                .toList();
    }
}
