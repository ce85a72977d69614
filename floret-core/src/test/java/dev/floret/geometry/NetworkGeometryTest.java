package dev.floret.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.data.Variable;
import dev.floret.model.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkGeometryTest {
    @ParameterizedTest
    @CsvSource({"1, 1, 1, 1, 1, 1", "2, 3, 3, 4, 4, 4", "3, 25, 22, 48, 42, 36", "4, 543, 329, 1536, 936, 576"})
    void theArcsGiveTheVerdictsOfTheTree(int nodes, int dags, int perfect, int pairs, int regular, int simple) {
        List<Verdicts> verdicts = new ArrayList<>();
        Map<Network, Boolean> anySimple = new HashMap<>();
        for (List<String> order : orders(names(nodes))) {
            for (int arcs = 0; arcs < 1 << (nodes * (nodes - 1) / 2); arcs++) {
                Network network = network(order, arcs);
                String ternary = order.get(arcs % nodes);
                Verdicts ofTree = Geometry.of(network.declare(order.stream()
                                .map(name -> name.equals(ternary)
                                        ? Variable.of(name, "a", "b", "c")
                                        : Variable.of(name, "a", "b"))
                                .toList()))
                        .verdicts();
                assertThat(NetworkGeometry.of(network).isPerfect()).isEqualTo(ofTree.isRegular());
                assertThat(NetworkGeometry.of(network).isSimpleIn(order)).isEqualTo(ofTree.isSimple());
                verdicts.add(ofTree);
                anySimple.merge(network, ofTree.isSimple(), Boolean::logicalOr);
            }
        }
        assertThat(verdicts).hasSize(pairs);
        assertThat(verdicts.stream().filter(Verdicts::isRegular)).hasSize(regular);
        assertThat(verdicts.stream().filter(Verdicts::isSimple)).hasSize(simple);
        assertThat(anySimple).hasSize(dags);
        assertThat(anySimple.keySet().stream()
                        .filter(network -> NetworkGeometry.of(network).isPerfect()))
                .hasSize(perfect);
        anySimple.forEach((network, exists) -> assertThat(
                        NetworkGeometry.of(network).simpleOrder().isPresent())
                .isEqualTo(exists));
    }

    @Test
    void aSimpleOrderIsFoundWheneverASearchFindsOne() {
        Random random = new Random(3);
        int found = 0;
        for (int trial = 0; trial < 1000; trial++) {
            Map<String, List<String>> parents = perfectNetwork(9, random);
            NetworkGeometry geometry = NetworkGeometry.of(Network.of(parents));
            assertThat(geometry.simpleOrder().isPresent()).isEqualTo(canFinish(parents, List.of(), List.of()));
            geometry.simpleOrder()
                    .ifPresent(order -> assertThat(geometry.isSimpleIn(order)).isTrue());
            found += geometry.simpleOrder().isPresent() ? 1 : 0;
        }
        assertThat(found).isBetween(50, 950);
    }

    @Test
    void theWitnessIsAPairOfParentsWithNoArc() {
        assertThat(NetworkGeometry.of(Network.parse("[A][B|A][C|A][D|A:B:C]")).collider())
                .contains(new NetworkGeometry.Collider("B", "C", "D"));
    }

    private static boolean canFinish(Map<String, List<String>> parents, List<String> placed, List<String> family) {
        return placed.size() == parents.size()
                || parents.entrySet().stream()
                        .filter(node -> !placed.contains(node.getKey()) && family.containsAll(node.getValue()))
                        .anyMatch(node ->
                                canFinish(parents, with(placed, node.getKey()), with(node.getValue(), node.getKey())));
    }

    private static Map<String, List<String>> perfectNetwork(int nodes, Random random) {
        Map<String, List<String>> parents = new LinkedHashMap<>(Map.of("X0", List.of()));
        for (int node = 1; node < nodes; node++) {
            String last = "X" + random.nextInt(node);
            List<String> inherited = parents.getOrDefault(last, List.of()).stream()
                    .filter(parent -> random.nextInt(5) > 0)
                    .toList();
            parents.put("X" + node, with(inherited, last));
        }
        return parents;
    }

    private static Network network(List<String> order, int arcs) {
        Map<String, List<String>> parents = new LinkedHashMap<>();
        for (int child = 0; child < order.size(); child++) {
            int first = child * (child - 1) / 2;
            parents.put(
                    order.get(child),
                    IntStream.range(0, child)
                            .filter(parent -> (arcs >> (first + parent) & 1) == 1)
                            .mapToObj(order::get)
                            .toList());
        }
        return Network.of(parents);
    }

    private static List<List<String>> orders(List<String> names) {
        return names.isEmpty()
                ? List.of(names)
                : names.stream()
                        .flatMap(last -> orders(names.stream()
                                        .filter(name -> !name.equals(last))
                                        .toList())
                                .stream()
                                .map(order -> with(order, last)))
                        .toList();
    }

    private static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(v -> "X" + v).toList();
    }

    private static List<String> with(List<String> names, String name) {
        return Stream.concat(names.stream(), Stream.of(name)).toList();
    }
}
