package dev.floret.draw;

import dev.floret.data.FloretException;
import dev.floret.draw.scene.Font;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A TrueType font, which measures labels and draws them in PNG and PDF. The machine's own fonts draw only
 * the labels that it cannot, so any other picture is the same everywhere. Safe to share between threads.
 */
public final class Typeface {
    final Font font;

    private Typeface(Font font) {
        this.font = font;
    }

    public static Typeface read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new FloretException("cannot read the font " + file + ": there is no such file");
        }
        try {
            return new Typeface(new Font(Files.readAllBytes(file)));
        } catch (IOException e) {
            throw new FloretException("cannot read the font " + file + ": it is not a readable TrueType file", e);
        }
    }
}
