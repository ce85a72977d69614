package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import dev.floret.staging.Sample;
import dev.floret.staging.Score;
import dev.floret.staging.StageCounts;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SimpleTreesTest {
    private static final int[] ARITIES = {3, 2, 3, 2};

    static LongStream seeds() {
        return LongStream.range(0, 24);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void makesTheBestJoinOfWholeSubtrees(long seed) {
        // Few rows leave descendants unobserved, and real weights rule out ties.
        Random random = new Random(seed);
        Dataset data = Tables.random(seed, seed % 2 == 0 ? 30 : 500, ARITIES).reweigh(row -> random.nextDouble(1, 15));
        Score score = seed % 4 < 2 ? Score.bic() : Score.bdeu(2);
        int limit = seed % 3 == 0 ? 1 : Integer.MAX_VALUE;
        int[] labels = {0};
        for (int v = 1; v < ARITIES.length; v++) {
            labels = descend(labels, ARITIES[v - 1]);
            for (int step = 0; step < Math.min(limit, labels.length); step++) {
                labels = bestJoin(labels, v, data, score);
            }
            StagedTree model = Learner.defaults()
                    .withScore(score)
                    .withSearch(Search.simpleMerging().withMaxIterations(limit))
                    .learn(data);
            assertSameStages(model, v, labels, counts(labels, v, data));
        }
    }

    @Test
    void anUnobservedDescendantTakesItsPartnersStage() {
        Dataset data = Tables.of("A,B,C", "a,x,p:20 a,x,q:10 a,y,q:1 b,x,p:20 b,x,q:10");
        StagedTree model = Learner.defaults()
                .withSearch(Search.simpleMerging().withScope("B"))
                .learn(data);
        assertThat(model.stages("C")).hasSize(2);
        assertThat(model.stratum(2).probability(model.stratum(2).map().stageOf(new int[] {1, 1, 0}), 1))
                .isCloseTo(1, within(1e-12));
    }

    @Test
    void refusesToListTooManySituations() {
        Dataset data =
                Tables.random(1, 60, IntStream.generate(() -> 2).limit(60).toArray());
        assertThatThrownBy(() ->
                        Learner.defaults().withSearch(Search.simpleMerging()).learn(data))
                .isInstanceOf(TooLargeException.class);
    }

    private static void assertSameStages(StagedTree model, int variable, int[] labels, double[][] counts) {
        int[] expected = Arrays.stream(labels)
                .map(label -> Arrays.stream(counts[label]).sum() > 0 ? label : -1)
                .toArray();
        int[] found = IntStream.range(0, labels.length)
                .map(situation -> model.stratum(variable).map().stageOf(history(situation, variable)))
                .toArray();
        assertThat(byFirstUse(found)).isEqualTo(byFirstUse(expected));
    }

    private static int[] byFirstUse(int[] labels) {
        return Arrays.stream(labels)
                .map(Arrays.stream(labels).boxed().toList()::indexOf)
                .toArray();
    }

    private static int[] bestJoin(int[] labels, int variable, Dataset data, Score score) {
        double[][] counts = counts(labels, variable, data);
        int[] observed = IntStream.range(0, counts.length)
                .filter(label -> Arrays.stream(counts[label]).sum() > 0)
                .toArray();
        int[] best = labels;
        for (int kept : observed) {
            for (int gone : observed) {
                int[] tried = Arrays.stream(labels)
                        .map(label -> label == gone ? kept : label)
                        .toArray();
                best = scoreFrom(tried, variable, data, score) > scoreFrom(best, variable, data, score) + 1e-9
                        ? tried
                        : best;
            }
        }
        return best;
    }

    /** The score of the stages with data, of this variable and of the later ones, whose stages follow from its own. */
    private static double scoreFrom(int[] labels, int variable, Dataset data, Score score) {
        double[][] counts = counts(labels, variable, data);
        double total = 0;
        for (int label : Arrays.stream(labels).distinct().toArray()) {
            double share = (double) Arrays.stream(labels)
                            .filter(other -> other == label)
                            .count()
                    / labels.length;
            StageCounts stage = new StageCounts(counts[label], Math.log(share), new Sample(data.size(), 0, 3));
            total += stage.total() > 0 ? score.of(stage) : 0;
        }
        return variable + 1 == ARITIES.length
                ? total
                : total + scoreFrom(descend(labels, ARITIES[variable]), variable + 1, data, score);
    }

    private static int[] descend(int[] labels, int arity) {
        return IntStream.range(0, labels.length * arity)
                .map(i -> labels[i / arity] * arity + i % arity)
                .toArray();
    }

    private static double[][] counts(int[] labels, int variable, Dataset data) {
        double[][] counts = new double[labels.length][ARITIES[variable]];
        for (int row = 0; row < data.distinctRows(); row++) {
            int situation = 0;
            for (int v = 0; v < variable; v++) {
                situation = situation * ARITIES[v] + data.outcome(row, v);
            }
            counts[labels[situation]][data.outcome(row, variable)] += data.weight(row);
        }
        return counts;
    }

    private static int[] history(int situation, int variable) {
        int[] history = new int[ARITIES.length];
        for (int v = variable - 1, rest = situation; v >= 0; rest /= ARITIES[v--]) {
            history[v] = rest % ARITIES[v];
        }
        return history;
    }
}
