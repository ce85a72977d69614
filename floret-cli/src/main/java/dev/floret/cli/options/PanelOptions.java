package dev.floret.cli.options;

import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Usage;
import dev.floret.gaps.Gaps;
import dev.floret.io.table.PanelReader;
import dev.floret.io.table.PanelRows;
import dev.floret.io.table.TableReader;
import dev.floret.panel.PanelModel;
import dev.floret.panel.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a table holds people over time, spelt the same in every verb that reads a panel. */
@Usage.Heading("Panels")
public final class PanelOptions {
    @Option(names = "--id", paramLabel = "COLUMN", description = "The column that names the person.")
    @Nullable
    String id;

    @Option(
            names = "--time",
            paramLabel = "COLUMN",
            description = "The wave, in a table with a row for each person and wave.")
    @Nullable
    String time;

    @Option(
            names = "--waves",
            paramLabel = "NAME=FIRST..LAST",
            description = "A variable's run of columns, in a table with a row for each person. It may repeat.")
    List<String> waves = new ArrayList<>();

    @Option(
            names = "--absorbing",
            paramLabel = "NAME=LEVEL",
            description = "A level that nobody leaves, or 'none'. It may repeat. Default: as the data shows.")
    List<String> absorbing = new ArrayList<>();

    /** Whether the table is a panel. Options that do not go together are refused. */
    public boolean isGiven() {
        if (time != null && !waves.isEmpty()) {
            throw new IllegalArgumentException(
                    "--time is for a long table, and --waves for a wide one; give one of them");
        }
        if (waves.isEmpty() && (id == null) != (time == null)) {
            throw new IllegalArgumentException("a long panel needs both --id and --time");
        }
        if (waves.isEmpty() && time == null && !absorbing.isEmpty()) {
            throw new IllegalArgumentException("--absorbing is for a panel, so it needs --waves, or --id and --time");
        }
        return time != null || !waves.isEmpty();
    }

    /**
     * Reads a panel, and notes what was done.
     *
     * @param columns the variables to use, or none for all
     */
    public PanelReader.Read read(Path file, DataOptions reading, List<String> columns, Terminal terminal) {
        if (reading.gaps != Gaps.EM || reading.onlyObserved || !reading.impossible.isEmpty()) {
            throw new IllegalArgumentException("a panel takes no --gaps, --impossible or --only-observed");
        }
        TableReader table = reading.reader(terminal).withColumns(columns);
        List<String> dropped =
                Stream.concat(reading.dropped.stream(), Stream.ofNullable(id)).toList();
        PanelReader plain = keys().map(keys -> PanelReader.byWave(table, keys.id(), keys.time()))
                .orElseGet(() -> PanelReader.wide(table.withoutColumns(dropped), waves));
        PanelReader reader = absorbing.isEmpty()
                ? plain
                : plain.withAbsorbing(absorbing.equals(List.of("none")) ? List.of() : absorbing);
        PanelReader.Read read = rereading(file, terminal, reader.withSkipLogic(!reading.noSkipLogic)::read);
        read.notes(terminal::spell).forEach(terminal::note);
        return read;
    }

    /** Reads people in a model's terms. The ID of a wide table is kept, like the other columns named. */
    public PanelRows rowsFor(PanelModel model, Path file, DataOptions reading, List<String> kept, Terminal terminal) {
        List<String> copied = id == null || time != null
                ? kept
                : Stream.concat(Stream.of(id), kept.stream()).toList();
        Optional<Timeline.Keys> keys = time != null && isGiven() ? keys() : Optional.empty();
        PanelRows rows =
                rereading(file, terminal, path -> PanelRows.of(model, reading.reader(terminal), keys, copied, path));
        rows.notes().forEach(terminal::note);
        return rows;
    }

    /** For a verb whose model turns out to be an ordinary one. */
    public void requireNone() {
        if (id != null || isGiven()) {
            throw new IllegalArgumentException(
                    "--id, --time and --waves are for the model of a panel, which this is not");
        }
    }

    private Optional<Timeline.Keys> keys() {
        return id == null || time == null ? Optional.empty() : Optional.of(new Timeline.Keys(id, time));
    }

    /** A panel is read more than once, so what comes from a pipe waits in a temporary file. */
    private static <T> T rereading(Path file, Terminal terminal, Function<Path, T> read) {
        boolean standard = Terminal.isStandardStream(file);
        if (!standard && (Files.isRegularFile(file) || Files.isDirectory(file) || !Files.exists(file))) {
            return read.apply(file);
        }
        try (InputStream input = standard ? terminal.in() : Files.newInputStream(file)) {
            Path copy = Files.createTempFile("floret-input", null);
            copy.toFile().deleteOnExit();
            try (OutputStream output = Files.newOutputStream(copy)) {
                input.transferTo(output);
                return read.apply(copy);
            } finally {
                Files.delete(copy);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot read " + (standard ? "standard input" : file) + ": " + e.getMessage(), e);
        }
    }
}
