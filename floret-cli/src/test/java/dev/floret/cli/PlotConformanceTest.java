package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIf(Shared.IS_PRESENT)
class PlotConformanceTest {
    @ParameterizedTest
    @CsvSource({
        "paper/PhDArticles.csv, bhc, true",
        "paper/FallEld.csv, bhc, true",
        "messy/tea-survey.csv, auto, false",
        "networks/alarm.bif, , false"
    })
    void noLabelsOverlapAndOnlyLargeModelsAreCut(String name, String search, boolean whole, @TempDir Path folder) {
        Floret floret = new Floret(folder);
        String model = search == null ? Shared.data(name) : "m.json";
        if (search != null) {
            floret.run("learn " + Shared.data(name) + " -o m.json --search " + search)
                    .succeeded();
        }
        for (String kind : List.of("ceg", "tree", "bars", "dag")) {
            PlotSvg.of(floret, model + " --kind " + kind).assertLegible();
        }
        assertThat(PlotSvg.of(floret, model).words().contains("a part of the model"))
                .isNotEqualTo(whole);
    }
}
