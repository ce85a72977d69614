package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Another program, run in a folder with Floret on its class path. */
record Program(String command, Path folder) {
    /** The program that an environment variable names, or else the usual one. */
    static Program named(String variable, String usual, Path folder) {
        return new Program(System.getenv().getOrDefault(variable, usual), folder);
    }

    /** Skips the test, and says so, unless the program succeeds with these arguments. */
    Program assuming(String need, String... arguments) throws InterruptedException {
        boolean works;
        try {
            works = start(arguments).waitFor() == 0;
        } catch (IOException absent) {
            works = false;
        }
        if (!works) {
            System.err.println("Skipped a test that needs " + need);
        }
        assumeTrue(works, "needs " + need);
        return this;
    }

    /** All that the program prints, after checking that it succeeded. */
    String run(String... arguments) throws IOException, InterruptedException {
        int code = start(arguments).waitFor();
        String output = Files.readString(log());
        assertThat(code).as(output).isZero();
        return output;
    }

    private Process start(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(command), Stream.of(arguments)).toList());

        builder.environment().put("LC_ALL", "C.UTF-8");
        return builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile())
                .start();
    }

    private Path log() {
        return folder.resolve("program.log");
    }
}
