package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The outside data and reference values in ../shared, which conformance tests read when it is there. */
final class Shared {
    /** For {@code @EnabledIf}. */
    static final String IS_PRESENT = "dev.floret.cli.Shared#isPresent";

    private static final Path FOLDER = Floret.ROOT.resolveSibling("shared");

    private Shared() {}

    static boolean isPresent() {
        return Files.isDirectory(FOLDER.resolve("reference"));
    }

    static Path path(String name) {
        return FOLDER.resolve(name);
    }

    /** The rows of a reference table, without its header. */
    static List<String[]> rows(String table) {
        try {
            return Files.readAllLines(path("reference/" + table)).stream()
                    .skip(1)
                    .map(line -> line.split(","))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A file under data/, or the output of a "generate.py ..." command, quoted for a command line. */
    static String data(String name) {
        return Floret.quote(name.startsWith("generate.py") ? generated(name) : path("data/" + name));
    }

    private static Path generated(String command) {
        Path file = Path.of("target", command.replaceAll("\\W", "-") + ".csv").toAbsolutePath();
        try {
            if (!Files.exists(file)) {
                List<String> words = new ArrayList<>(List.of(command.split(" ")));
                words.set(0, path("tools/generate.py").toString());
                words.add(0, "python3");
                Path draft = Files.createTempFile(file.getParent(), "generating", ".csv");
                assertThat(new ProcessBuilder(words)
                                .redirectOutput(draft.toFile())
                                .start()
                                .waitFor())
                        .isZero();
                Files.move(draft, file);
            }
            return file;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
