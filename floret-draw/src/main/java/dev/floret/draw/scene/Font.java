package dev.floret.draw.scene;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.GlyphData;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;

/** Measures and outlines text in a TrueType font. Safe to share between threads. */
public final class Font {
    private static final String BUNDLED = "org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

    private static final int TRUETYPE = 0x00010000;

    private final byte[] file;
    private final TrueTypeFont font;
    private final CmapLookup glyphs;
    private final String family;
    private final double unit;

    private static final class Standard {
        static final Font FACE = load();

        private static Font load() {
            try (InputStream input =
                    Objects.requireNonNull(Font.class.getClassLoader().getResourceAsStream(BUNDLED))) {
                return new Font(input.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public Font(byte[] file) throws IOException {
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
    public static Font standard() {
        return Standard.FACE;
    }

    public String family() {
        return family;
    }

    public InputStream open() {
        return new ByteArrayInputStream(file);
    }

    public double width(String text, double size) {
        return size * text.codePoints().mapToDouble(this::advance).sum();
    }

    public boolean covers(String text) {
        return text.codePoints().allMatch(letter -> glyphs.getGlyphId(letter) != 0);
    }

    /** The outline of a text whose baseline starts at a point. One that this font cannot set borrows another. */
    public synchronized Shape outline(String text, double x, double y, double size) throws IOException {
        if (!covers(text)) {
            return InstalledFonts.outline(text, x, y, size, width(text, size));
        }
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
