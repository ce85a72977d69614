package dev.floret.io;

import dev.floret.data.FloretException;
import dev.floret.io.json.JsonText;
import dev.floret.model.StagedTree;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and writes models. Failures are {@link FloretException}s that name the file. */
public final class ModelFiles {
    private ModelFiles() {}

    public static StagedTree read(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            return read(input, file.toString());
        } catch (IOException e) {
            throw FileErrors.of("read", file, e);
        }
    }

    /** Reads a stream; the name stands in messages. */
    public static StagedTree read(InputStream input, String name) {
        try {
            return ModelJsonReader.read(JsonText.read(input));
        } catch (FloretException | IllegalArgumentException e) {
            throw new FloretException("cannot read the model " + name + ": " + e.getMessage(), e);
        }
    }

    /** Saves a model whole or not at all. */
    public static void write(StagedTree model, Path file) {
        AtomicFile.writeText(file, text -> write(model, text));
    }

    /** Writes the model file's JSON. */
    public static void write(StagedTree model, Writer target) throws IOException {
        JsonText.write(ModelJsonWriter.document(model), target);
    }
}
