package dev.floret.draw;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.draw.format.Marks;
import dev.floret.draw.format.Pdf;
import dev.floret.draw.format.Png;
import dev.floret.draw.format.Svg;
import dev.floret.draw.format.Tikz;
import dev.floret.draw.scene.Mark;
import dev.floret.draw.scene.Scene;
import dev.floret.draw.view.Drawing;
import dev.floret.io.AtomicFile;
import dev.floret.io.json.Fields;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A drawing that is ready to be written. The same model and options always give the same bytes. Immutable. */
public final class Picture {
    private static final double WIDEST_MILLIMETRES = 5_000;
    private static final int MOST_DPI = 2_400;

    /** The longest side of a PDF page, which TeX's own limit just exceeds. */
    private static final double LONGEST_PAGE = 14_400;

    private final Drawing drawing;
    private final Scene scene;
    private final OptionalInt dpi;

    Picture(Drawing drawing, Scene scene, OptionalInt dpi) {
        this.drawing = drawing;
        this.scene = scene;
        this.dpi = dpi;
    }

    /** The scale, 1 at most, at which this fits the 170 by 240 mm of a printed page, either upright or turned. */
    public double pageScale() {
        return Math.max(Scene.pageScale(width(), height()), Scene.pageScale(height(), width()));
    }

    /** The width in points. */
    public double width() {
        return scene.width();
    }

    /** The height in points. */
    public double height() {
        return scene.height();
    }

    /** The size in points of the smallest text, which limits how far the picture can shrink. */
    public double smallestText() {
        return scene.marks().stream()
                .mapToDouble(mark -> mark instanceof Mark.Text text ? text.size() : Double.POSITIVE_INFINITY)
                .reduce(Double.POSITIVE_INFINITY, Math::min);
    }

    /** Sentences that say what the picture is, and how to read it. */
    public String legend() {
        return drawing.legend();
    }

    /** Sentences that say what the picture leaves out. There are none if it shows the whole model. */
    public List<String> notes() {
        return drawing.notes();
    }

    /** The variables that have an edge in the picture. */
    public Set<String> variables() {
        return scene.marks().stream()
                .flatMap(mark -> Stream.ofNullable(mark.tags().get("variable")))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** This picture scaled as a whole to a width. */
    public Picture withWidth(double millimetres) {
        if (!(millimetres >= 10 && millimetres <= WIDEST_MILLIMETRES)) {
            throw new IllegalArgumentException("the width must be from 10 to 5000 mm, not " + millimetres);
        }
        return new Picture(drawing, scene.scaled(millimetres * Scene.POINTS_PER_MILLIMETRE / width()), dpi);
    }

    /** The resolution of a PNG. By default it is 300, or as much as keeps the image within 16 million pixels. */
    public Picture withDpi(int dotsPerInch) {
        if (dotsPerInch < 1 || dotsPerInch > MOST_DPI) {
            throw new IllegalArgumentException("the dpi must be from 1 to " + MOST_DPI + ", not " + dotsPerInch);
        }
        return new Picture(drawing, scene, OptionalInt.of(dotsPerInch));
    }

    /**
     * One {@code svg} element with no ids, styles or scripts, so that any number can stand in a page. Each mark
     * of a stage has {@code data-stage}, and each mark of an edge {@code data-variable} and {@code data-level}.
     */
    public String svg() {
        return Svg.of(scene);
    }

    /** The picture as tables of polygons and texts, for a program that draws on a device of its own. */
    public Fields marks() {
        try {
            return Marks.of(scene);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public byte[] bytes(Format format) {
        try {
            return switch (format) {
                case SVG -> svg().getBytes(UTF_8);
                case PNG -> Png.of(scene, dpi.orElseGet(() -> Png.defaultDpi(scene)));
                case PDF -> Pdf.of(scene.within(LONGEST_PAGE));
                case DOT -> drawing.dot().apply(scene).getBytes(UTF_8);
                case TIKZ -> Tikz.picture(scene.within(LONGEST_PAGE)).getBytes(UTF_8);
                case TEX -> Tikz.document(scene.within(LONGEST_PAGE)).getBytes(UTF_8);
            };
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make the " + format + ": " + e.getMessage(), e);
        }
    }

    /** Writes the file whole or not at all, in the format of its extension. */
    public void write(Path file) {
        write(file, Format.of(file));
    }

    public void write(Path file, Format format) {
        byte[] content = bytes(format);
        AtomicFile.write(file, target -> target.write(content));
    }
}
