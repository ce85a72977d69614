package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples of each page, in a folder that holds a copy of examples/.
 *
 * <p>In a console block, a line that starts with "$ " is a command, and the lines after it are its
 * output, or its error if it fails; "..." stands for any text. A page's java blocks are run as one
 * method, with their imports, and a comment after a println is the start of what it prints.
 * Commands that name ../shared, and all that follows {@link #NEEDS_SHARED}, are left to {@link DocsConformanceTest}.
 */
class DocsTest {
    private static final Pattern PRINTED = Pattern.compile("System\\.out\\.println\\(.*\\); +// (.*)");

    private static final String NEEDS_SHARED = "<!-- The rest needs ../shared. -->";

    static Stream<String> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Floret.ROOT.resolve("docs"))) {
            List<String> names = docs.map(page -> Floret.ROOT.relativize(page).toString())
                    .filter(name -> name.endsWith(".md"))
                    .sorted()
                    .toList();
            return Stream.concat(Stream.of("README.md", "CHANGELOG.md"), names.stream());
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesRunAndLinksLeadSomewhere(String page, @TempDir Path folder) throws Exception {
        run(page, folder, false);
    }

    static void run(String page, Path folder, boolean withShared) throws Exception {
        Files.createDirectory(folder.resolve("examples"));
        try (Stream<Path> examples = Files.list(Floret.ROOT.resolve("examples"))) {
            for (Path example : examples.filter(Files::isRegularFile).toList()) {
                Files.copy(example, folder.resolve("examples/" + example.getFileName()));
            }
        }
        String text = Files.readString(Floret.ROOT.resolve(page));
        assertThat(text).startsWith("# ");
        Pattern.compile("]\\(([\\w./-]+)(#[\\w-]*)?\\)")
                .matcher(text)
                .results()
                .forEach(link -> assertThat(Floret.ROOT.resolve(page).resolveSibling(link.group(1)))
                        .exists());
        if (!withShared && text.contains(NEEDS_SHARED)) {
            text = text.substring(0, text.indexOf(NEEDS_SHARED));
        }
        for (String example : blocks(text, "console").split("(?m)^\\$ ")) {
            if (!example.isEmpty() && (withShared || !example.contains("../shared"))) {
                runCommand(example.replace("../shared", Shared.path("").toString()), folder);
            }
        }
        if (!blocks(text, "java").isEmpty()) {
            runJava(blocks(text, "java").replace("../shared", Shared.path("").toString()), folder);
        }
    }

    private static String blocks(String text, String language) {
        return Pattern.compile("(?ms)^```" + language + "\\n(.*?)^```")
                .matcher(text)
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }

    private static void runCommand(String example, Path folder) {
        String[] parts = example.replace("\\\n", " ").split("\n", 2);
        assertThat(parts[0]).matches("(\\./)?floret .*");
        Floret.Result result = new Floret(folder).run(parts[0].replaceFirst("\\S+", ""));
        String expected = parts[1].strip();
        String pattern = Stream.of(expected.split("\\s*\\.\\.\\.\\s*", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*"));
        String actual =
                expected.startsWith("floret: ") ? result.failed(Math.max(1, result.code())) : result.succeeded();
        if (!expected.isEmpty()) {
            assertThat(actual.strip()).as(parts[0]).matches(Pattern.compile(pattern, Pattern.DOTALL));
        }
    }

    private static void runJava(String code, Path folder) throws Exception {
        String imports = code.lines().filter(line -> line.startsWith("import ")).collect(Collectors.joining("\n"));
        String body = code.replaceAll("(?m)^import .*", "")
                .replace("System.out", "out")
                .replace("Path.of(", "folder.resolve(");
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                imports
                        + "\npublic class Example { public static void run(java.nio.file.Path folder, java.io.PrintStream out)"
                        + " throws Exception {\n" + body + "\n}}");
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        // On the module path, an example sees only what the modules export.
        List<String> options = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", source.toString()));
        options.addAll(
                List.of("--module-path", System.getProperty("java.class.path"), "--class-path", folder.toString()));
        options.addAll(List.of("--add-modules=dev.floret.draw", "--limit-modules=dev.floret.draw"));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, output, output, options.toArray(String[]::new)))
                .as(output::toString)
                .isZero();
        output.reset();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, DocsTest.class.getClassLoader())) {
            loader.loadClass("Example")
                    .getMethod("run", Path.class, PrintStream.class)
                    .invoke(null, folder, new PrintStream(output, true, UTF_8));
        }
        String pattern = PRINTED.matcher(code)
                .results()
                .map(printed -> "^" + Pattern.quote(printed.group(1).replaceFirst("\\.\\.\\.$", "")))
                .collect(Collectors.joining(".*", "(?ms).*", ".*"));
        assertThat(output.toString(UTF_8)).matches(pattern);
    }
}
