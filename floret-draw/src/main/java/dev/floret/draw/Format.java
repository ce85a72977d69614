package dev.floret.draw;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** The kinds of file that a picture can be written as. Each is named by its extension. */
public enum Format {
    SVG,
    PNG,
    PDF,
    /** A graph for Graphviz to lay out afresh. */
    DOT,
    /** A {@code tikzpicture}, to input into a LaTeX document. */
    TIKZ,
    /** The same as a whole document. */
    TEX;

    /** The format that a file's extension names. */
    public static Format of(Path file) {
        String name = file.toString().toUpperCase(Locale.ROOT).replaceFirst("\\.GV$", ".DOT");
        return Arrays.stream(values())
                .filter(format -> name.endsWith("." + format.name()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("cannot tell the format of " + file
                        + "; end its name in .svg, .png, .pdf, .dot, .tikz or .tex"));
    }
}
