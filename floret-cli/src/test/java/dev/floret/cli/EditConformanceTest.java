package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.ModelFiles;
import dev.floret.io.json.Json;
import dev.floret.io.json.JsonText;
import dev.floret.model.StagedTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf(Shared.IS_PRESENT)
class EditConformanceTest {
    @Test
    void theSimplifiedModelIsThatOfR(@TempDir Path folder) throws IOException {
        Floret floret = new Floret(folder);
        floret.run("learn " + Floret.TITANIC + " --levels Sex=Male,Female --levels Age=Child,Adult"
                        + " --start indep --search hc -o mod1.json")
                .succeeded();
        floret.run("edit mod1.json --simplify --standard-names -o simple.json --data " + Floret.TITANIC)
                .succeeded();
        StagedTree simple = ModelFiles.read(folder.resolve("simple.json"));
        try (InputStream in = Files.newInputStream(Shared.path("reference/inference.json"))) {
            Json expected = JsonText.read(in).get("titanic").get("mod1").get("simplified");
            assertThat(simple.logLikelihood()).isCloseTo(expected.get("logLik").number(), within(1e-8));
            assertThat(simple.df()).isEqualTo(expected.get("df").longValue());
            expected.get("stages").fields().forEach((variable, stages) -> {
                int depth = simple.eventTree().indexOf(variable);
                // Every variable between the first and the last is binary, and the first is slowest.
                List<String> names = IntStream.range(0, stages.items().size())
                        .mapToObj(number -> IntStream.range(0, depth)
                                .map(v -> v == 0 ? number >> (depth - 1) : (number >> (depth - 1 - v)) & 1)
                                .toArray())
                        .map(history -> simple.stages(variable)
                                .get(simple.stratum(depth).map().stageOf(history))
                                .name())
                        .toList();
                assertThat(names)
                        .usingElementComparator(String.CASE_INSENSITIVE_ORDER)
                        .isEqualTo(stages.items().stream().map(Json::text).toList());
            });
        }
    }
}
