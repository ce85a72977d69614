package dev.floret.draw;

import dev.floret.io.Decimals;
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

    private double fontSize = 9;
    private double nodeSize = 14;
    private double edgeWidth = 6;
    private int digits = 2;
    private String title = "";
    private Set<Label> labels = EnumSet.complementOf(EnumSet.of(Label.POSITIONS));
    private List<Integer> palette = Colours.PALETTE;
    private Map<String, Integer> colours = Map.of();
    private Typeface typeface = Typeface.standard();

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

    private Style() {}

    public static Style defaults() {
        return new Style();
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
        Set<Label> changed = EnumSet.copyOf(labels);
        if (shown) {
            changed.add(label);
        } else {
            changed.remove(label);
        }
        return with(copy -> copy.labels = changed);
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
        Map<String, Integer> changed = new TreeMap<>(colours);
        changed.put(stage, Colours.parse(hex));
        return with(copy -> copy.colours = changed);
    }

    public Style withTypeface(Typeface face) {
        return with(copy -> copy.typeface = face);
    }

    double fontSize() {
        return fontSize;
    }

    double nodeSize() {
        return nodeSize;
    }

    double edgeWidth() {
        return edgeWidth;
    }

    String title() {
        return title;
    }

    Typeface typeface() {
        return typeface;
    }

    boolean shows(Label label) {
        return labels.contains(label);
    }

    Set<String> colouredStages() {
        return colours.keySet();
    }

    int colour(StageView stage) {
        int standard = switch (stage.role()) {
            case STAGE -> palette.get(stage.number() % palette.size());
            case UNOBSERVED -> Colours.WHITE;
            case PARENT -> Colours.FAINT;
        };
        return colours.getOrDefault(stage.name(), standard);
    }

    /** Zeros make up as many decimals as there are digits, so that 0.40 does not look rougher than 0.41. */
    String probability(double value) {
        String text = Decimals.probability(value, digits);
        return text.startsWith("0.") ? text + "0".repeat(Math.max(0, digits + 2 - text.length())) : text;
    }

    private Style with(Consumer<Style> change) {
        Style copy = new Style();
        copy.fontSize = fontSize;
        copy.nodeSize = nodeSize;
        copy.edgeWidth = edgeWidth;
        copy.digits = digits;
        copy.title = title;
        copy.labels = labels;
        copy.palette = palette;
        copy.colours = colours;
        copy.typeface = typeface;
        change.accept(copy);
        return copy;
    }

    private static double length(double points, int least, String what) {
        if (!(points >= least && points <= LONGEST)) {
            throw new IllegalArgumentException(what + " must be from " + least + " to 200 points, not " + points);
        }
        return points;
    }
}
