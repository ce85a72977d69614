package dev.floret.draw;

import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Theme;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** How a picture looks. Lengths are in points. Immutable: each option returns a copy. */
public final class Style {
    private static final double LONGEST = 200;
    private static final int MOST_DIGITS = 10;

    final Theme theme;

    /** The kinds of text in a picture. All but {@link #POSITIONS} show by default. */
    public enum Label {
        LEVELS,
        PROBABILITIES,
        COUNTS,
        STAGES,
        /** The names w0, w1, ... of the positions of a chain event graph. */
        POSITIONS,
        HEADINGS,
        LEGEND,
        /** The sentences that say what was left out. */
        NOTES
    }

    private Style(Theme theme) {
        this.theme = theme;
    }

    public static Style defaults() {
        return new Style(new Theme());
    }

    public Style withFontSize(double points) {
        return with(copy -> copy.fontSize = length(points, 1, "the font size"));
    }

    /** The height of a node. One that is too small for its label grows. */
    public Style withNodeSize(double points) {
        return with(copy -> copy.nodeSize = length(points, 1, "the node size"));
    }

    /** What an edge that carries all the probability adds to a hairline. With 0, all edges are hairlines. */
    public Style withEdgeWidth(double points) {
        return with(copy -> copy.edgeWidth = length(points, 0, "the edge width"));
    }

    /** The significant digits of a probability. One that is neither 0 nor 1 never reads as either. */
    public Style withDigits(int count) {
        if (count < 1 || count > MOST_DIGITS) {
            throw new IllegalArgumentException("the digits must be from 1 to " + MOST_DIGITS + ", not " + count);
        }
        return with(copy -> copy.digits = count);
    }

    public Style withTitle(String text) {
        return with(copy -> copy.title = text);
    }

    public Style withLabel(Label label, boolean shown) {
        Set<Label> changed = EnumSet.copyOf(theme.labels);
        if (shown) {
            changed.add(label);
        } else {
            changed.remove(label);
        }
        return with(copy -> copy.labels = changed);
    }

    /** Leaves {@link Picture#legend} and {@link Picture#notes} to the page or paper around the picture. Keys stay. */
    public Style withoutCaption() {
        return with(copy -> copy.captioned = false);
    }

    /** The colours, written as "#0072b2", that each variable's stages take in turn. */
    public Style withPalette(List<String> hex) {
        if (hex.isEmpty()) {
            throw new IllegalArgumentException("a palette needs at least one colour");
        }
        return with(copy -> copy.palette = hex.stream().map(Colours::parse).toList());
    }

    /** The colour of one stage, which is named as "Survived:2", or as in a hand-written tree. */
    public Style withColour(String stage, String hex) {
        Map<String, Integer> changed = new TreeMap<>(theme.colours);
        changed.put(stage, Colours.parse(hex));
        return with(copy -> copy.colours = changed);
    }

    public Style withTypeface(Typeface face) {
        return with(copy -> copy.font = face.font);
    }

    private Style with(Consumer<Theme> change) {
        Theme copy = theme.copy();
        change.accept(copy);
        return new Style(copy);
    }

    private static double length(double points, int least, String what) {
        if (!(points >= least && points <= LONGEST)) {
            throw new IllegalArgumentException(what + " must be from " + least + " to 200 points, not " + points);
        }
        return points;
    }
}
