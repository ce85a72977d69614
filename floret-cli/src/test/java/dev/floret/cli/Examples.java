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

/**
 * Runs examples in a folder that holds a copy of the files in examples/.
 *
 * <p>In a console block, a line that starts with "$ " is a command, and the lines after it are its output, or its error
 * if it fails; "..." stands for any text. A page's java blocks are run as one method, with their imports. In Java, a
 * comment after a println is the start of what it prints.
 */
final class Examples {
    private static final Pattern PRINTED = Pattern.compile("System\\.out\\.println\\(.*\\); +// (.*)");

    private final Path folder;

    Examples(Path folder) throws IOException {
        this.folder = folder;
        Files.createDirectory(folder.resolve("examples"));
        try (Stream<Path> examples = Files.list(Floret.ROOT.resolve("examples"))) {
            for (Path example : examples.filter(Files::isRegularFile).toList()) {
                Files.copy(example, folder.resolve("examples/" + example.getFileName()));
            }
        }
    }

    void runPage(Path page) throws Exception {
        String text = Files.readString(page);
        assertThat(text).startsWith("# ");
        if (page.startsWith(DocsTest.PUBLISHED)) {
            text = text.replace("../shared", Shared.path("").toString());
        }
        for (String example : blocks(text, "console").split("(?m)^\\$ ")) {
            if (!example.isEmpty()) {
                runCommand(example);
            }
        }
        String code = blocks(text, "java");
        if (!code.isEmpty()) {
            String imports =
                    code.lines().filter(line -> line.startsWith("import ")).collect(Collectors.joining("\n"));
            runJava(
                    "Example",
                    imports
                            + "\npublic class Example { public static void main(String[] arguments) throws Exception {\n"
                            + code.replaceAll("(?m)^import .*", "") + "\n}}");
        }
    }

    void runProgram(Path program, String... arguments) throws Exception {
        runJava(program.getFileName().toString().replace(".java", ""), Files.readString(program), arguments);
    }

    private static String blocks(String text, String language) {
        return Pattern.compile("(?ms)^```" + language + "\\n(.*?)^```")
                .matcher(text)
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
    }

    private void runCommand(String example) {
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

    private void runJava(String name, String code, String... arguments) throws Exception {
        // The program gets two fields, so that it reads and prints here and not where the tests do.
        String redirected = code.replace("System.out", "OUT")
                .replace("Path.of(", "HERE.resolve(")
                .replaceFirst(
                        "public class \\w+ \\{",
                        "$0 public static java.io.PrintStream OUT; public static java.nio.file.Path HERE;");
        compile(Files.writeString(folder.resolve(name + ".java"), redirected));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, Examples.class.getClassLoader())) {
            Class<?> program = loader.loadClass(name);
            program.getField("OUT").set(null, new PrintStream(output, true, UTF_8));
            program.getField("HERE").set(null, folder);
            program.getMethod("main", String[].class).invoke(null, (Object) arguments);
        }
        String pattern = PRINTED.matcher(code)
                .results()
                .map(printed -> "^" + Pattern.quote(printed.group(1).replaceFirst("\\.\\.\\.$", "")))
                .collect(Collectors.joining(".*", "(?ms).*", ".*"));
        assertThat(output.toString(UTF_8)).matches(pattern);
    }

    /** On the module path, an example sees only what the modules export. */
    private void compile(Path source) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        List<String> options = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", source.toString()));
        options.addAll(
                List.of("--module-path", System.getProperty("java.class.path"), "--class-path", folder.toString()));
        options.addAll(List.of("--add-modules=dev.floret.draw", "--limit-modules=dev.floret.draw"));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, output, output, options.toArray(String[]::new)))
                .as(output::toString)
                .isZero();
    }
}
