package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import dev.floret.io.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf(Shared.IS_PRESENT)
class EffectsConformanceTest {
    @Test
    void potentialOutcomesAreThoseOfR(@TempDir Path folder) throws IOException {
        Floret floret = new Floret(folder);
        floret.run("learn " + Shared.data("paper/PhDArticles.csv")
                        + " --order Prestige,Gender,Mentor,Articles --search bhc -o phd.json")
                .succeeded();
        Json found = floret.json("effect phd.json Articles --treatment Mentor").get("potentialOutcomes");
        try (InputStream in = Files.newInputStream(Shared.path("reference/inference.json"))) {
            Json expected =
                    JsonText.read(in).get("phd").get("potentialOutcomes").get("values");
            assertThat(found.fields().keySet()).isEqualTo(expected.fields().keySet());
            expected.fields()
                    .forEach((mentor, row) -> row.fields()
                            .forEach((articles, value) -> assertThat(found.get(mentor)
                                            .get(articles)
                                            .get("probability")
                                            .number())
                                    .isCloseTo(value.number(), within(1e-10))));
        }
    }
}
