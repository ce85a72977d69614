package dev.floret.draw;

import dev.floret.data.FloretException;
import dev.floret.data.Names;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.GlyphData;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;

/**
 * A TrueType font, which measures labels and draws them in PNG and PDF. The machine's own fonts are never
 * consulted, so a picture is the same everywhere. Safe to share between threads.
 */
public final class Typeface {
    private static final String BUNDLED = "org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

    private static final int TRUETYPE = 0x00010000;

    private final byte[] file;
    private final TrueTypeFont font;
    private final CmapLookup glyphs;
    private final String family;
    private final double unit;

    private static final class Standard {
        static final Typeface FACE = load();

        private static Typeface load() {
            try (InputStream input =
                    Objects.requireNonNull(Typeface.class.getClassLoader().getResourceAsStream(BUNDLED))) {
                return new Typeface(input.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private Typeface(byte[] file) throws IOException {
        // The parser would log a warning for each few bytes of any other kind of file.
        if (file.length < 4 || ByteBuffer.wrap(file).getInt() != TRUETYPE) {
            throw new IOException("no TrueType signature");
        }
        this.file = file;
        font = new TTFParser().parse(new RandomAccessReadBuffer(file));
        glyphs = font.getUnicodeCmapLookup();
        family = Objects.requireNonNullElse(font.getNaming().getFontFamily(), "sans-serif");
        unit = 1.0 / font.getUnitsPerEm();
    }

    /** Liberation Sans, which covers Latin, Greek and Cyrillic, and has the widths of Arial and Helvetica. */
    public static Typeface standard() {
        return Standard.FACE;
    }

    public static Typeface read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new FloretException("cannot read the font " + file + ": there is no such file");
        }
        try {
            return new Typeface(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new FloretException("cannot read the font " + file + ": it is not a readable TrueType file", e);
        }
    }

    String family() {
        return family;
    }

    InputStream open() {
        return new ByteArrayInputStream(file);
    }

    double width(String text, double size) {
        return size * text.codePoints().mapToDouble(this::advance).sum();
    }

    boolean covers(String text) {
        return text.codePoints().allMatch(letter -> glyphs.getGlyphId(letter) != 0);
    }

    /** Refuses a text that would come out with holes in it. */
    void requireGlyphs(String text) {
        text.codePoints()
                .filter(letter -> glyphs.getGlyphId(letter) == 0)
                .findFirst()
                .ifPresent(letter -> {
                    throw new FloretException(
                            "the font " + family + " has no " + Names.quote(Character.toString(letter)) + " for "
                                    + Names.quote(text) + "; choose a font that has, or write SVG");
                });
    }

    /** The outline of a text whose baseline starts at a point. */
    synchronized Shape outline(String text, double x, double y, double size) throws IOException {
        Path2D outline = new Path2D.Double();
        double pen = x;
        for (int letter : text.codePoints().toArray()) {
            GlyphData glyph = font.getGlyph().getGlyph(glyphs.getGlyphId(letter));
            if (glyph != null) {
                AffineTransform place = new AffineTransform(size * unit, 0, 0, -size * unit, pen, y);
                outline.append(glyph.getPath().getPathIterator(place), false);
            }
            pen += size * advance(letter);
        }
        return outline;
    }

    /** A letter that the font lacks gets room enough for a viewer's substitute. */
    private double advance(int letter) {
        int glyph = glyphs.getGlyphId(letter);
        try {
            return glyph == 0 ? substitute(letter) : font.getAdvanceWidth(glyph) * unit;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static double substitute(int letter) {
        return switch (Character.getType(letter)) {
            case Character.NON_SPACING_MARK, Character.FORMAT -> 0;
            case Character.OTHER_SYMBOL -> 1.3;
            default -> 1;
        };
    }
}
