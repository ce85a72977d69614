package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import dev.floret.io.json.JsonText;
import dev.floret.model.ChainEventGraph;
import dev.floret.model.WrittenTree;
import dev.floret.model.WrittenTree.Vertex;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledIf(Shared.IS_PRESENT)
class GeometryConformanceTest {
    static Stream<Named<Json>> cases() throws IOException {
        List<Json> cases = reference("geometry-cases.json").items();
        assertThat(cases).hasSize(26);
        return cases.stream().map(example -> Named.of(example.get("name").text(), example));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void everyFieldMatches(Json example, @TempDir Path folder) throws IOException {
        Floret floret = new Floret(folder);
        floret.write("tree.json", text(example));
        floret.write("other.json", text(example.get("other")));
        Json actual = floret.json("geometry tree.json --other other.json");
        example.get("expected")
                .fields()
                .forEach((field, expected) -> assertMatches(field, expected, actual.get(field)));
        assertThat(floret.json("ceg tree.json").get("positions").items())
                .hasSize((int) example.get("expected").get("positions").number());
    }

    @ParameterizedTest
    @CsvSource({"titanic, mod1", "titanic, mod2", "titanic, mod3", "phd, mod1", "phd, mod2"})
    void positionCountsAreThoseOfR(String data, String name) throws IOException {
        Json expected = reference("inference.json").get(data).get(name);
        ChainEventGraph graph = ChainEventGraph.of(NetworksConformanceTest.declare(expected));
        expected.get("positionsPerVariable")
                .fields()
                .forEach((variable, count) -> assertThat(graph.positions())
                        .filteredOn(position -> position.variable().equals(variable))
                        .hasSize((int) count.number()));
    }

    @ParameterizedTest
    @CsvSource({"falls", "medical", "titanic", "titanic_full_tree"})
    void graphSizesAreThoseOfCegpy(String name) throws IOException {
        Json run = reference("cegpy.json").get("runs").get(name);
        ChainEventGraph graph = WrittenTree.of(
                        vertex(List.copyOf(run.get("stages").items()), List.of())
                                .orElseThrow())
                .graph();
        assertThat(graph.nodeCount()).isEqualTo(run.get("ceg_nodes").longValue());
        assertThat(graph.edges()).hasSize((int) run.get("ceg_edges").longValue());
    }

    /** The vertex after a path, given the paths and labels of each stage. */
    private static Optional<Vertex> vertex(List<Json> stages, List<String> path) {
        for (Json stage : stages) {
            if (stage.get("paths").items().stream().anyMatch(own -> texts(own).equals(path))) {
                Map<String, Optional<Vertex>> edges = new LinkedHashMap<>();
                for (String label : texts(stage.get("labels"))) {
                    edges.put(
                            label,
                            vertex(
                                    stages,
                                    Stream.concat(path.stream(), Stream.of(label))
                                            .toList()));
                }
                return Optional.of(Vertex.of("s" + stages.indexOf(stage), edges));
            }
        }
        return Optional.empty();
    }

    private static List<String> texts(Json array) {
        return array.items().stream().map(Json::text).toList();
    }

    /** Compares numbers to 1e-12, relatively above 1. The reference may give one as a fraction. */
    private static void assertMatches(String place, Json expected, Json actual) {
        if (expected.isObject()) {
            assertThat(actual.fields().keySet())
                    .as(place)
                    .isEqualTo(expected.fields().keySet());
            expected.fields().forEach((name, field) -> assertMatches(place + "." + name, field, actual.get(name)));
        } else if (expected.value() instanceof List || expected.value() instanceof double[]) {
            assertThat(actual.items()).as(place).hasSameSizeAs(expected.items());
            for (int i = 0; i < expected.items().size(); i++) {
                assertMatches(
                        place + "[" + i + "]",
                        expected.items().get(i),
                        actual.items().get(i));
            }
        } else if (actual.value() instanceof Number number) {
            String[] parts = String.valueOf(expected.value()).split("/", -1);
            double value = Double.parseDouble(parts[0]) / (parts.length > 1 ? Double.parseDouble(parts[1]) : 1);
            assertThat(number.doubleValue()).as(place).isCloseTo(value, within(1e-12 * Math.max(1, Math.abs(value))));
        } else {
            assertThat(actual.value()).as(place).isEqualTo(expected.value());
        }
    }

    private static String text(Json json) throws IOException {
        StringWriter text = new StringWriter();
        JsonText.write(json.value(), text);
        return text.toString();
    }

    private static Json reference(String name) throws IOException {
        return JsonText.read(new ByteArrayInputStream(Files.readAllBytes(Shared.path("reference/" + name))));
    }
}
