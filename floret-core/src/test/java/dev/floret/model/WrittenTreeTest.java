package dev.floret.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.RandomTrees;
import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.infer.Query;
import dev.floret.learn.Learner;
import dev.floret.model.ChainEventGraph.Edge;
import dev.floret.model.WrittenTree.Vertex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WrittenTreeTest {
    private static final Vertex FALL = Vertex.of("fall", "yes", "no").asking("Fall");
    private static final WrittenTree CARE = WrittenTree.of(Vertex.of("risk", "high", "low", "none")
            .asking("Risk")
            .then(
                    "high",
                    Vertex.of("care", "on", "off")
                            .asking("Care")
                            .then("on", FALL)
                            .then("off", FALL))
            .then("low", FALL));
    private static final WrittenTree TOSSES = WrittenTree.of(
            Vertex.of("coin", "head", "tail").asking("Toss").then("tail", Vertex.of("coin", "tail", "head")));

    @Test
    void theModelGivesEveryLeafItsProbability() {
        for (long seed = 0; seed < 200; seed++) {
            WrittenTree tree = RandomTrees.any(seed, seed % 2 == 0);
            ChainEventGraph graph = tree.withVariableNames().graph();
            Map<Map<String, String>, Double> paths = new HashMap<>();
            tree.toStagedTree().paths().forEach(path -> paths.put(path.levels(), path.probability()));
            assertThat(paths).hasSameSizeAs(RandomTrees.leaves(tree));
            RandomTrees.leaves(tree)
                    .forEach((labels, probability) ->
                            assertThat(paths.get(levels(graph, labels))).isCloseTo(probability, within(1e-12)));
        }
    }

    @Test
    void evidenceWorksInAnyOrderOfVariables() {
        for (long seed = 0; seed < 100; seed++) {
            WrittenTree tree = RandomTrees.any(seed, true);
            Query query = Query.of(tree.toStagedTree());
            for (Variable variable : tree.variables()) {
                String label = variable.label((int) seed % variable.arity());
                assertThat(Math.exp(tree.graph()
                                .given(Map.of(variable.name(), List.of(label)))
                                .logEvidence()))
                        .isCloseTo(query.probability(variable.name(), label), within(1e-12));
            }
        }
    }

    @Test
    void positionsSpanDepthsWhereNoVariableIsNamed() {
        Vertex last = Vertex.of("s3", "a", "b");
        WrittenTree tree = WrittenTree.of(Vertex.of("s1")
                .then("a", Vertex.of("s2", "a", "b").then("a", last))
                .then("b", last));
        assertThat(tree.graph().positions())
                .extracting(p -> p.variable() + "@" + p.column())
                .containsExactly("X1@0", "X2@1", "X2/X3@2");
        assertThat(tree.withVariableNames().graph().positions()).hasSize(4);
    }

    @Test
    void blanksAreFineWhereAPathPassesAVariableBy() {
        Dataset data = Tables.of("Risk,Care,Fall", "high,on,yes:1 high,off,no:3 low,,no:4 none,,:2");
        assertThat(CARE.obstacle()).isEmpty();
        StagedTree model = Learner.defaults().fit(CARE.toStagedTree(), data);
        WrittenFit fit = WrittenFit.of(CARE, data, Estimator.lambda(0));
        assertThat(Query.of(model).probability("Fall", "yes")).isCloseTo(0.1, within(1e-15));
        assertThat(model.df()).isEqualTo(4);
        assertThat(fit.bic()).isCloseTo(model.bic(), within(1e-12));
    }

    @Test
    void aStageThatRecursPoolsItsCounts() {
        assertThat(TOSSES.obstacle()).contains("its stage 'coin' spans 'Toss', 'Toss_2'");
        Dataset data = Tables.of("Toss,Toss_2", "head,:5 tail,head:2 tail,tail:3");
        WrittenFit fit = WrittenFit.of(TOSSES, data, Estimator.lambda(0));
        assertThat(fit.tree().stages().get(0).counts()).isEqualTo(Map.of("head", 7.0, "tail", 8.0));
        assertThat(fit.bic())
                .isCloseTo(-2 * (7 * Math.log(7 / 15.0) + 8 * Math.log(8 / 15.0)) + Math.log(10), within(1e-12));
        // The two vertices hold 1 and 1/2 of the prior mass.
        assertThat(WrittenFit.of(TOSSES, data, Estimator.bdeu(2))
                        .tree()
                        .stages()
                        .get(0)
                        .probability(0))
                .isCloseTo(8.5 / 18, within(1e-15));
    }

    @Test
    void rowsThatAreNoPathsAreRefused() {
        assertThatThrownBy(() ->
                        WrittenFit.of(TOSSES, Tables.of("Toss,Toss_2", "tail,:1 tail,head:1"), Estimator.lambda(0)))
                .hasMessage("a row lacks 'Toss_2', which the tree asks for after 'tail'");
        assertThatThrownBy(() -> WrittenFit.of(TOSSES, Tables.of("Toss,Toss_2", "head,head:1"), Estimator.lambda(0)))
                .hasMessageContaining("passes that variable by");
    }

    @Test
    void faultsAreNamed() {
        assertThatThrownBy(() -> WrittenTree.of(Vertex.of("s", "a", "b").then("b", Vertex.of("s", "a", "c"))))
                .hasMessage(
                        "the vertices of stage 's' have different labels: 'a', 'b' at the root, but 'a', 'c' after 'b'");
        assertThatThrownBy(() -> TOSSES.withProbabilities(Map.of("coin", Map.of("head", 0.5, "tail", 0.4))))
                .hasMessageContaining("sum to 0.9, not 1");
        assertThatThrownBy(() -> TOSSES.withProbabilities(Map.of("coin", Map.of("haed", 1.0))))
                .hasMessageContaining("Did you mean 'head'?");
        assertThatThrownBy(() -> TOSSES.withProbabilities(Map.of())).hasMessage("stage 'coin' has no probabilities");
    }

    @Test
    void treesPastTheLimitsAreRefused() {
        assertThat(WrittenTree.of(tower(WrittenTree.MAX_DEPTH, "a")).graph().positions())
                .hasSize(WrittenTree.MAX_DEPTH);
        assertThatThrownBy(() -> WrittenTree.of(tower(20_000, "a"))).hasMessageContaining("300 edges deep");
        assertThatThrownBy(() -> WrittenTree.of(tower(100, "a", "b"))).hasMessageContaining("1000000 edges");
    }

    private static Vertex tower(int height, String... onward) {
        Vertex vertex = Vertex.of("s", "a", "b");
        for (int depth = 1; depth < height; depth++) {
            Vertex below = vertex;
            for (String label : onward) {
                vertex = vertex.then(label, below);
            }
        }
        return vertex;
    }

    private static Map<String, String> levels(ChainEventGraph graph, List<String> labels) {
        Map<String, String> levels = new HashMap<>();
        int at = 0;
        for (String label : labels) {
            levels.put(graph.positions().get(at).variable(), label);
            Edge edge = graph.edgesFrom(at).get(graph.stageOf(at).labels().indexOf(label));
            at = edge.to();
        }
        return levels;
    }
}
