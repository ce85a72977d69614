package dev.floret.io.table;

import static dev.floret.io.table.Tables.READER;
import static dev.floret.io.table.Tables.levels;
import static dev.floret.io.table.Tables.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads files published by others, which are kept outside the repository. */
@EnabledIf("dataIsPresent")
class TableConformanceTest {
    private static final Path DATA =
            Path.of(System.getProperty("floret.root", "..")).resolve("../shared/data");

    static boolean dataIsPresent() {
        return Files.isDirectory(DATA);
    }

    static List<Path> spectrum() throws IOException {
        return filesIn("csv-spectrum/csvs");
    }

    static List<Path> paper() throws IOException {
        return filesIn("paper");
    }

    @ParameterizedTest
    @MethodSource("spectrum")
    void csvSpectrumParsesToItsJson(Path file) {
        List<String> namesAndValues = new ArrayList<>();
        try (TableRows cursor = READER.open(file)) {
            while (cursor.next()) {
                for (int column = 0; column < cursor.columns().size(); column++) {
                    namesAndValues.add(cursor.columns().get(column));
                    namesAndValues.add(cursor.values().get(column));
                }
            }
        }
        String json = file.getFileName().toString().replace(".csv", ".json");
        assertThat(namesAndValues)
                .isEqualTo(namesAndValuesIn(DATA.resolve("csv-spectrum/json").resolve(json)));
    }

    @ParameterizedTest
    @MethodSource("paper")
    void cleanFilesLoseNothing(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        Table table = READER.read(file);
        assertThat(names(table)).containsExactly(lines.get(0).split(","));
        assertThat(table.data().size()).isEqualTo(lines.size() - 1);
        assertThat(table.account().warnings()).isEmpty();
    }

    @Test
    void teaSurveyKeepsItsAccents() {
        Table table = READER.read(DATA.resolve("messy/tea-survey.csv"));
        assertThat(table.data().size()).isEqualTo(300);
        assertThat(names(table)).hasSize(36).startsWith("ptt dèj", "goûter").contains("âge");
        assertThat(levels(table, 1)).containsExactly("goûter", "Pas.goûter");
    }

    @Test
    void hairEyeColorLosesOnlyItsRowNumbers() {
        Table table = READER.read(DATA.resolve("messy/HairEyeColor.csv"));
        assertThat(table.data().size()).isEqualTo(592);
        assertThat(names(table)).containsExactly("Hair", "Eye", "Sex");
        assertThat(levels(table, 0)).containsExactly("Black", "Blond", "Brown", "Red");
    }

    @Test
    void fallsKeepsEveryRow() {
        Table table = READER.read(DATA.resolve("asymmetric/falls.csv"));
        assertThat(table.data().size()).isEqualTo(50_000);
        assertThat(table.account().notRecorded()).containsExactly(entry("Treatment", 46_750L));
    }

    private static List<Path> filesIn(String folder) throws IOException {
        try (Stream<Path> files = Files.list(DATA.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(".csv"))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> namesAndValuesIn(Path json) {
        List<String> texts = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.PROPERTY_NAME || token.isScalarValue()) {
                    texts.add(parser.getString());
                }
            }
        }
        return texts;
    }
}
