package dev.floret.draw.scene;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import java.awt.AWTError;
import java.awt.Font;
import java.awt.GraphicsEnvironment;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.util.Optional;
import java.util.stream.Stream;

/** The machine's own fonts, for the letters that a picture's font lacks. Only such a letter loads them. */
final class InstalledFonts {
    /** Outlines are taken at this size, at which none is distorted to suit a screen's pixels. */
    private static final float LARGE = 1000;

    private InstalledFonts() {}

    /** The outline of a text whose baseline starts at a point, centred in the room that it was given, or narrowed to it. */
    static Shape outline(String text, double x, double y, double size, double room) {
        Font font = covering(text)
                .orElseThrow(() -> new FloretException("no font on this machine has all the letters of "
                        + Names.quote(text) + "; install one that has, such as one of the Noto fonts, or use SVG"));
        TextLayout layout = new TextLayout(text, font.deriveFont(LARGE), new FontRenderContext(null, true, true));
        double across = Math.min(size / LARGE, room / layout.getAdvance());
        double left = x + (room - across * layout.getAdvance()) / 2;
        return layout.getOutline(new AffineTransform(across, 0, 0, size / LARGE, left, y));
    }

    private static Optional<Font> covering(String text) {
        try {
            return Stream.concat(
                            Stream.of(new Font(Font.SANS_SERIF, Font.PLAIN, 1)),
                            Stream.of(GraphicsEnvironment.getLocalGraphicsEnvironment()
                                    .getAllFonts()))
                    .filter(font -> font.canDisplayUpTo(text) < 0)
                    .findFirst();
        } catch (LinkageError | InternalError | AWTError | RuntimeException e) {
            // That is how Java fails on a machine without fonts, or without the libraries that read them.
            return Optional.empty();
        }
    }
}
