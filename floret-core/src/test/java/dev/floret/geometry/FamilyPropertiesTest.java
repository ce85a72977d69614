package dev.floret.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.RandomTrees;
import dev.floret.model.GraphStage;
import dev.floret.model.WrittenTree;
import dev.floret.model.WrittenTree.Vertex;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** Random trees of any shape with random downward edges, against sums over their leaves. */
class FamilyPropertiesTest {
    private static final Offset<Double> CLOSE = within(1e-11);
    private static final BigInteger PRIME = BigInteger.TWO.pow(61).subtract(BigInteger.ONE);

    @Test
    void theExponentialFormGivesEachPathsProbability() {
        forTrees(150, (tree, geometry) -> {
            double[] eta = geometry.parameters().natural();
            double psi = geometry.parameters().psi();
            Coordinates coordinates = geometry.coordinates();
            RandomTrees.leaves(tree)
                    .forEach((path, probability) -> assertThat(Math.exp(dot(eta, coordinates.statistic(path)) - psi))
                            .isCloseTo(probability, CLOSE));
            Coordinates.Coordinate last = coordinates.list().get(eta.length - 1);
            List<String> edge = new ArrayList<>(last.vertex().labels());
            edge.add(last.label());
            assertThat(geometry.parameters().natural(edge)).isEqualTo(eta[eta.length - 1]);
        });
    }

    @Test
    void theInverseMapsReturn() {
        forTrees(100, (tree, geometry) -> {
            Coordinates coordinates = geometry.coordinates();
            Map<List<String>, Double> leaves = RandomTrees.leaves(tree);
            double[] distribution = coordinates.leaves().stream()
                    .mapToDouble(leaf -> leaves.getOrDefault(leaf.labels(), -1.0))
                    .toArray();
            List<Coordinates.Floret> florets = new ArrayList<>(coordinates.fromLeaves(distribution));
            florets.addAll(coordinates.fromNatural(geometry.parameters().natural()));
            for (GraphStage stage : geometry.stages()) {
                assertThat(florets.stream().filter(floret -> floret.stage().equals(stage.name())))
                        .isNotEmpty()
                        .allSatisfy(floret -> stage.probabilities()
                                .forEach((label, probability) -> assertThat(
                                                floret.probabilities().get(label))
                                        .isCloseTo(probability, CLOSE)));
            }
        });
    }

    @Test
    void theGradientOfPsiIsTheMeanParameter() {
        forTrees(60, (tree, geometry) -> {
            double[] eta = geometry.parameters().natural();
            double[] mean = geometry.parameters().mean();
            Coordinates coordinates = geometry.coordinates();
            for (int i = 0; i < eta.length; i++) {
                double[] above = eta.clone();
                double[] below = eta.clone();
                above[i] += 1e-5;
                below[i] -= 1e-5;
                assertThat((coordinates.psi(above) - coordinates.psi(below)) / 2e-5)
                        .isCloseTo(mean[i], within(1e-8));
            }
        });
    }

    @Test
    void informationIsTheCovarianceOfTheStatistic() {
        forTrees(
                40,
                (tree, geometry) -> assertCovariance(
                        tree,
                        geometry.coordinates()::statistic,
                        geometry.parameters().fisherInNatural()));
    }

    @Test
    void regularMeansBalancedAndLinearAndFlat() {
        int[] regular = {0};
        forTrees(1500, (tree, geometry) -> {
            boolean verdict = geometry.verdicts().isRegular();
            assertThat(verdict).isEqualTo(new Balance().holdsIn(tree));
            assertThat(verdict).isEqualTo(geometry.hullDimension() == geometry.dimension());
            assertThat(verdict).isEqualTo(geometry.parameters().curvatureSquared() < 1e-12);
            regular[0] += verdict && !geometry.verdicts().isSimple() ? 1 : 0;
        });
        assertThat(regular[0]).as("regular trees that are not simple").isPositive();
    }

    @Test
    void theHullDimensionIsTheRankOfTheLeavesCounts() {
        forTrees(150, (tree, geometry) -> {
            Map<String, Integer> columns = new HashMap<>(Map.of("constant", 0));
            List<double[]> rows = new ArrayList<>();
            for (List<String> path : RandomTrees.leaves(tree).keySet()) {
                double[] row = new double[30];
                row[0] = 1;
                Vertex at = tree.root();
                for (String label : path) {
                    if (at.edges().size() > 1) {
                        row[columns.computeIfAbsent(at.stage() + label, unseen -> columns.size())]++;
                    }
                    at = at.edges().getOrDefault(label, Optional.empty()).orElse(at);
                }
                rows.add(row);
            }
            assertThat(geometry.hullDimension()).isEqualTo(rank(rows) - 1);
        });
    }

    @Test
    void aRegularTreeHasAMinimalForm() {
        for (String stages : List.of("1111111", "1223434", "1223344", "1233344", "122333344445555")) {
            WrittenTree tree = RandomTrees.withProbabilities(Trees.binary(stages), new Random(1));
            Parameters parameters =
                    Geometry.of(tree.graph()).withDownward("s1", "a").parameters();
            MinimalForm form = parameters.minimalForm();
            double[] lambda =
                    form.terms().stream().mapToDouble(MinimalForm.Term::natural).toArray();
            RandomTrees.leaves(tree)
                    .forEach((path, probability) -> assertThat(
                                    Math.exp(dot(lambda, form.statistic(path)) - parameters.psi()))
                            .isCloseTo(probability, CLOSE));
            assertCovariance(tree, form::statistic, form.fisher());
        }
    }

    @Test
    void divergenceIsTheSumOverLeaves() {
        forTrees(100, (tree, geometry) -> {
            WrittenTree other = RandomTrees.withProbabilities(WrittenTree.of(restaged(tree.root(), 0)), new Random(7));
            Map<List<String>, Double> theirs = RandomTrees.leaves(other);
            double sum = RandomTrees.leaves(tree).entrySet().stream()
                    .mapToDouble(leaf ->
                            leaf.getValue() * Math.log(leaf.getValue() / theirs.getOrDefault(leaf.getKey(), 0.0)))
                    .sum();
            assertThat(geometry.divergenceTo(other.graph())).isCloseTo(sum, CLOSE);
        });
    }

    /** Tests the balance equations at random weights modulo a prime, on the tree as it is written. */
    private static final class Balance {
        private final Random random = new Random(1);
        private final Map<String, BigInteger> weights = new HashMap<>();
        private final Map<String, Map<String, BigInteger>> firstOfStage = new HashMap<>();
        private boolean balanced = true;

        boolean holdsIn(WrittenTree tree) {
            polynomial(tree.root());
            return balanced;
        }

        private BigInteger polynomial(Vertex vertex) {
            Map<String, BigInteger> below = new HashMap<>();
            vertex.edges()
                    .forEach((label, child) ->
                            below.put(label, child.map(this::polynomial).orElse(BigInteger.ONE)));
            Map<String, BigInteger> first = firstOfStage.computeIfAbsent(vertex.stage(), stage -> below);
            BigInteger sum = BigInteger.ZERO;
            for (String j : below.keySet()) {
                for (String k : below.keySet()) {
                    balanced &= product(first, j, below, k).equals(product(below, j, first, k));
                }
                BigInteger weight = weights.computeIfAbsent(
                        vertex.stage() + j, key -> below.size() == 1 ? BigInteger.ONE : new BigInteger(60, random));
                sum = sum.add(weight.multiply(below.get(j)));
            }
            return sum.mod(PRIME);
        }

        private static BigInteger product(Map<String, BigInteger> u, String j, Map<String, BigInteger> v, String k) {
            return u.getOrDefault(j, BigInteger.ZERO).multiply(v.get(k)).mod(PRIME);
        }
    }

    private static void forTrees(int count, BiConsumer<WrittenTree, Geometry> property) {
        for (int seed = 0; seed < count; seed++) {
            WrittenTree tree = RandomTrees.any(seed, seed % 3 == 0);
            Geometry geometry = Geometry.of(tree.graph());
            Random random = new Random(seed);
            for (GraphStage stage : geometry.stages()) {
                geometry = geometry.withDownward(
                        stage.name(),
                        stage.labels().get(random.nextInt(stage.labels().size())));
            }
            property.accept(tree, geometry);
        }
    }

    private static Vertex restaged(Vertex vertex, int depth) {
        Vertex copy = Vertex.of(
                depth + "/" + vertex.edges().size(),
                vertex.edges().keySet().stream().sorted().toArray(String[]::new));
        for (var edge : vertex.edges().entrySet()) {
            if (edge.getValue().isPresent()) {
                copy = copy.then(edge.getKey(), restaged(edge.getValue().orElseThrow(), depth + 1));
            }
        }
        return copy;
    }

    private static void assertCovariance(WrittenTree tree, Function<List<String>, int[]> statistic, double[][] matrix) {
        double[] mean = new double[matrix.length];
        double[][] products = new double[matrix.length][matrix.length];
        RandomTrees.leaves(tree).forEach((path, probability) -> {
            int[] values = statistic.apply(path);
            for (int i = 0; i < values.length; i++) {
                mean[i] += probability * values[i];
                for (int j = 0; j < values.length; j++) {
                    products[i][j] += probability * values[i] * values[j];
                }
            }
        });
        for (int i = 0; i < matrix.length; i++) {
            int row = i;
            assertThat(matrix[i])
                    .containsExactly(
                            IntStream.range(0, mean.length)
                                    .mapToDouble(j -> products[row][j] - mean[row] * mean[j])
                                    .toArray(),
                            CLOSE);
        }
    }

    /** By Gram-Schmidt, which is safe on rows of small whole numbers. */
    private static int rank(List<double[]> rows) {
        List<double[]> basis = new ArrayList<>();
        for (double[] row : rows) {
            for (double[] known : basis) {
                double overlap = inner(row, known) / inner(known, known);
                IntStream.range(0, row.length).forEach(i -> row[i] -= overlap * known[i]);
            }
            if (inner(row, row) > 1e-12) {
                basis.add(row);
            }
        }
        return basis.size();
    }

    private static double inner(double[] first, double[] second) {
        return IntStream.range(0, first.length)
                .mapToDouble(i -> first[i] * second[i])
                .sum();
    }

    private static double dot(double[] weights, int[] counts) {
        return inner(weights, IntStream.of(counts).asDoubleStream().toArray());
    }
}
