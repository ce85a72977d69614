package dev.floret.cli.bridge;

import dev.floret.io.FileErrors;
import dev.floret.io.ModelFiles;
import dev.floret.io.ModelSource;
import dev.floret.io.result.Result;
import dev.floret.io.result.model.ModelOverview;
import dev.floret.io.result.panel.PanelStages;
import dev.floret.model.StagedTree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Opens the models that a caller sends, and remembers the last few, since one is mostly asked many questions. */
final class Models {
    private static final int REMEMBERED = 3;
    private static final Map<Wire.SavedModel, ModelSource> RECENT = new LinkedHashMap<>();

    private Models() {}

    static synchronized ModelSource open(Wire.SavedModel model) {
        ModelSource source = RECENT.remove(model);
        if (source == null) {
            source = ModelFiles.open(new ByteArrayInputStream(model.bytes().array()), "that was given");
        }
        if (RECENT.size() == REMEMBERED) {
            RECENT.remove(RECENT.keySet().iterator().next());
        }
        RECENT.put(model, source);
        return source;
    }

    /** A file's bytes, once they are known to hold a model. */
    static Wire.SavedModel read(Path file) {
        ModelSource source = ModelFiles.open(file);
        if (source.panel().isEmpty() && source.written().isEmpty()) {
            return saved(source.model());
        }
        try {
            return new Wire.SavedModel(ByteBuffer.wrap(Files.readAllBytes(file)));
        } catch (IOException e) {
            throw FileErrors.of("read", file, e);
        }
    }

    static Wire.SavedModel saved(StagedTree model) {
        return new Wire.SavedModel(ByteBuffer.wrap(ModelFiles.bytes(model)));
    }

    /** What {@code learn} says of a model. */
    static Result overview(Wire.SavedModel model) {
        ModelSource source = open(model);
        return source.panel().<Result>map(PanelStages::overview).orElseGet(() -> new ModelOverview(source.model()));
    }
}
