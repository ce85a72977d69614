package dev.floret.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.learn.Progress;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    @Test
    void aLongRunIsNotedWithoutATerminalAndAgainOnlyIfItGrows() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, Path.of(""), false);
        for (long seconds : new long[] {5, 42, 40, 55, 610, 900, 36_000}) {
            terminal.progress().accept(new Progress("hc", 0, 6, 0, Optional.of(Duration.ofSeconds(seconds))));
        }
        assertThat(err.toString(UTF_8).lines())
                .containsExactly(
                        "note: a long run, with about 40 seconds to go",
                        "note: a long run, with about 10 minutes to go",
                        "note: a long run, with about 10 hours to go");
    }
}
