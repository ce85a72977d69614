package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's {@link Examples} run from a fresh clone, and its links lead somewhere. */
class DocsTest {
    static final Path PUBLISHED = Floret.ROOT.resolve("floret-cli/src/test/resources/published");

    private static final Pattern LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)");

    @TempDir
    Path folder;

    static Stream<String> pages() throws IOException {
        return Stream.concat(Stream.of("README.md", "CHANGELOG.md"), files("docs", ".md"));
    }

    static Stream<String> programs() throws IOException {
        return files("examples/java", ".java");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesRun(String page) throws Exception {
        new Examples(folder).runPage(Floret.ROOT.resolve(page));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(String name) throws IOException {
        Path page = Floret.ROOT.resolve(name);
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).as(name).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target))
                        .as("%s links to %s", name, link.group(1))
                        .contains(link.group(2));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    void programsRun(String program) throws Exception {
        new Examples(folder).runProgram(Floret.ROOT.resolve(program));
    }

    @Test
    void theSimulatedTablesAreThoseOfTheirProgram() throws Exception {
        new Examples(folder).runProgram(Floret.ROOT.resolve("examples/Simulate.java"), ".");
        for (String table : List.of("clinic.csv", "survey.csv", "relapse.csv")) {
            assertThat(folder.resolve(table)).hasSameTextualContentAs(Floret.ROOT.resolve("examples/" + table));
        }
    }

    @Test
    void thePublishedAnalysisOfTheTitanicIsReproduced() throws Exception {
        new Examples(folder).runPage(PUBLISHED.resolve("titanic.md"));
    }

    private static Stream<String> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(Floret.ROOT.resolve(folder))) {
            return files
                    .map(file -> Floret.ROOT.relativize(file).toString())
                    .filter(name -> name.endsWith(ending))
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    /** The anchors that GitHub makes of a page's headings. */
    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
