package dev.floret.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.RandomModels;
import dev.floret.compare.Arc;
import dev.floret.compare.Comparison;
import dev.floret.compare.DependenceGraph;
import dev.floret.compare.Independence;
import dev.floret.data.Variable;
import dev.floret.edit.Editor;
import dev.floret.infer.Answer;
import dev.floret.infer.Event;
import dev.floret.infer.Query;
import dev.floret.infer.Sampler;
import dev.floret.model.cells.DecisionTree;
import dev.floret.model.cells.RunningTotals;
import dev.floret.model.cells.Total;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import dev.floret.support.Bits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is special to stages by totals. The properties of all models are checked on {@link RandomModels}. */
class TotalsTest {
    private static final int WIDTH = 60;
    private static final String LAST = "V" + (WIDTH - 1);
    private static final List<Variable> VARIABLES = IntStream.range(0, WIDTH)
            .mapToObj(v -> Variable.of("V" + v, "no", "yes"))
            .toList();
    private static final EventTree TREE = EventTree.of(VARIABLES);
    private static final StagedTree DENSE = dense();

    @Test
    void aStageIsDescribedAsABandAndJoinedBandsRunTogether() {
        assertThat(DENSE.stages(LAST))
                .map(stage -> stage.describe(3).toString())
                .containsExactly("total -9 or less", "total -8 to -1", "total 0", "total 1 to 7", "total 8 or more");
        StagedTree joined =
                Editor.of(DENSE).join(LAST, "2", "3").join(LAST, "2", "5").model();
        assertThat(joined.stages(LAST).get(1).describe(3)).hasToString("total -8 to 0; total 8 or more");
    }

    @Test
    void runningTotalsFollowEveryChange() {
        for (int seed = 0; seed < 200; seed++) {
            StagedTree model = RandomModels.any(seed);
            List<DecisionTree> trees = model.strata().stream()
                    .map(stratum -> stratum.map().cells())
                    .filter(DecisionTree.class::isInstance)
                    .map(DecisionTree.class::cast)
                    .toList();
            int[] history = new int[model.order().size()];
            RunningTotals totals = new RunningTotals(trees, history, variable -> true);
            Random random = new Random(seed);
            for (int change = 0; change < 30; change++) {
                int variable = random.nextInt(history.length);
                totals.set(
                        variable, random.nextInt(model.variables().get(variable).arity()));
                for (int tree = 0; tree < trees.size(); tree++) {
                    assertThat(totals.cellIn(tree)).isEqualTo(trees.get(tree).cellOf(history));
                }
            }
        }
    }

    @Test
    void theBandsOfAPlainSumHoldBinomialNumbersOfSituations() {
        List<Total.Item> items = IntStream.range(0, WIDTH - 1)
                .mapToObj(v -> new Total.Item(yes(v), 1))
                .toList();
        List<Stage> stages =
                Stratum.declared(bands(WIDTH - 1, items, 1, 2, 3, 30)).stages();
        assertThat(stages.get(0).hasExactSituationCount()).isTrue();
        assertThat(stages.subList(0, 3))
                .map(stage -> stage.situationCount().intValue())
                .containsExactly(1, 59, 59 * 58 / 2);
        assertThat(stages.get(4).situationCount()).isEqualTo(BigInteger.TWO.pow(WIDTH - 2));
    }

    /** The total counts 29 far-apart pairs that are both yes, so it is binomial with p = 1/4. */
    @Test
    void sampledSharesReachTheRareTotals() {
        List<Total.Item> items = new ArrayList<>();
        for (int v = 0; v < 29; v++) {
            items.add(new Total.Item(yes(v).and(yes(v + 29)), 1));
            items.add(new Total.Item(yes(v), 100));
        }
        StageMap map = bands(WIDTH - 1, items, 100, 1_500, 2_900);
        assertThat(Stratum.declared(map).stages().get(0).hasExactSituationCount())
                .isFalse();
        assertThat(Arrays.stream(map.logShares())
                        .map(share -> share / Math.log(2))
                        .toArray())
                .containsExactly(new double[] {-29, -1, -1, -29}, within(0.5));
    }

    @Test
    void aSampledAnswerAgreesWithRowsDrawnFromTheModel() {
        List<int[]> rows = Sampler.of(DENSE)
                .rows(60_000)
                .filter(row -> row[WIDTH - 1] == 1 && row[40] == 0)
                .toList();
        double share = rows.stream().mapToInt(row -> row[3]).average().orElseThrow();
        Answer answer = Query.of(DENSE).given(LAST, "yes").given("V40", "no").answer(Event.of("V3", "yes"));
        assertThat(answer.isSampled()).isTrue();
        assertThat(answer.probability()).isCloseTo(share, within(0.025));
    }

    @Test
    void aDenseModelHasAGraphAndIsComparedWithThoseNestedInIt() {
        assertThat(DependenceGraph.of(DENSE).arcsInto(LAST))
                .hasSize(WIDTH - 1)
                .map(Arc::label)
                .containsOnly("points");
        StagedTree split =
                Editor.of(DENSE).split(LAST, "4", Map.of("V7", List.of("yes"))).model();
        Comparison edited = Comparison.of(DENSE, split);
        assertThat(edited.isFirstWithinSecond()).isTrue();
        assertThat(edited.isSecondWithinFirst()).isFalse();
        assertThat(Comparison.of(Independence.on(TREE), DENSE).isFirstWithinSecond())
                .isTrue();
        assertThatThrownBy(() -> Editor.of(DENSE).simplify()).isInstanceOf(TooLargeException.class);
    }

    @Test
    void theTableOfPointsPutsTheWeightiestSingleVariablesFirst() {
        List<Total.Item> items =
                List.of(new Total.Item(yes(0), 1), new Total.Item(yes(0).and(yes(1)), -5), new Total.Item(yes(1), 3));
        Points points = Stratum.declared(bands(2, items, 1)).points().orElseThrow();
        assertThat(points.items())
                .map(item -> item.where() + " " + item.points())
                .containsExactly("V1 = yes [3]", "V0 = yes [1]", "V0 = yes and V1 = yes [-5]");
        assertThat(points.totals()).containsExactly(new Points.Scale("total", Map.of("no", 0.0, "yes", 0.1)));
    }

    private static StagedTree dense() {
        Random random = new Random(1);
        List<Stratum> strata = new ArrayList<>(Independence.on(TREE).strata());
        for (int v = 0; v < WIDTH; v++) {
            List<Total.Item> items = IntStream.range(0, v)
                    .mapToObj(parent -> new Total.Item(yes(parent), (parent % 2 * 2 - 1) * (1 + random.nextInt(4))))
                    .toList();
            StageMap map = v < 10 ? strata.get(v).map() : bands(v, items, -8, 0, 1, 8);
            strata.set(
                    v,
                    Stratum.of(map, (stage, x) -> 0, (stage, x) -> x == 1 ? 0.2 + 0.15 * stage : 0.8 - 0.15 * stage));
        }
        return StagedTree.of(strata);
    }

    private static StageMap bands(int variable, List<Total.Item> items, int... cuts) {
        DecisionTree.Builder tree = DecisionTree.builder();
        tree.split(0, Total.of(items, new double[] {0, 0.1}), cuts);
        return StageMap.of(
                TREE,
                variable,
                tree.build(),
                IntStream.rangeClosed(0, cuts.length).toArray(),
                StageMap.Unstored.POOLED);
    }

    private static Context yes(int variable) {
        return Context.of(VARIABLES, Map.of(variable, Bits.of(1)));
    }
}
