package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.ModelFiles;
import dev.floret.io.json.Json;
import dev.floret.io.json.JsonText;
import dev.floret.model.ChainEventGraph;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIf(Shared.IS_PRESENT)
class GapsConformanceTest {
    @ParameterizedTest
    @CsvSource({
        "falls,--only-observed",
        "medical,--only-observed --across-variables",
        "medical_by_variable,--only-observed",
        "titanic,--only-observed",
        "titanic_full_tree,--unobserved keep"
    })
    void ahcAgreesWithCegpy(String name, String options, @TempDir Path folder) throws IOException {
        Json run;
        try (InputStream input = Files.newInputStream(Shared.path("reference/cegpy.json"))) {
            run = JsonText.read(input).get("runs").get(name);
        }
        Floret floret = new Floret(folder);
        String learn = "learn " + Shared.data(run.get("csv").text()) + " " + options;
        Json fit = floret.json(learn + " --search ahc -o m.json");
        assertThat(fit.get("stages").number()).isEqualTo(run.get("n_stages").number());
        assertThat(fit.get("logMarginal").number())
                .isCloseTo(run.get("log_marginal_likelihood").number(), within(1e-6));

        StagedTree model = ModelFiles.read(folder.resolve("m.json"));
        Map<Set<List<String>>, Stage> stages = model.strata().stream()
                .flatMap(stratum -> stratum.stages().stream())
                .filter(stage -> !stage.isSkipped())
                .collect(Collectors.toMap(
                        stage -> stage.paths()
                                .map(path -> List.copyOf(path.values()))
                                .collect(Collectors.toSet()),
                        stage -> stage));
        for (Json stage : run.get("stages").items()) {
            Set<List<String>> paths = stage.get("paths").items().stream()
                    .map(path -> path.items().stream().map(Json::text).toList())
                    .collect(Collectors.toSet());
            assertThat(stages)
                    .hasEntrySatisfying(
                            paths,
                            found -> assertThat(found.probabilities().values().stream()
                                            .mapToDouble(p -> p)
                                            .toArray())
                                    .containsExactly(stage.get("posterior_mean").numbers(), within(1e-12)));
        }
        ChainEventGraph graph = ChainEventGraph.of(model);
        assertThat(graph.nodeCount()).isEqualTo(run.get("ceg_nodes").longValue());
        assertThat(graph.edges()).hasSize((int) run.get("ceg_edges").longValue());
    }

    @Test
    void everyFallsRowCountsWithNoOptions(@TempDir Path folder) {
        Floret floret = new Floret(folder);
        Json fit = floret.json("learn " + Shared.data("asymmetric/falls.csv") + " -o m.json");
        assertThat(fit.get("n").number()).isEqualTo(50_000);
        assertThat(fit.get("account")
                        .get("columns")
                        .items()
                        .get(2)
                        .get("skipped")
                        .number())
                .isEqualTo(46_750);
        assertThat(floret.json("prob m.json Fall=Fall").get("probability").number())
                .isCloseTo(0.305, within(5e-4));
    }
}
