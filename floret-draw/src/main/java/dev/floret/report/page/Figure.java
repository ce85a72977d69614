package dev.floret.report.page;

import dev.floret.data.FloretException;
import dev.floret.draw.Picture;
import dev.floret.draw.Style;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A picture as the page holds it, which is never so small that its text cannot be read. On a screen it scrolls rather
 * than shrink past that, and on paper it is turned or left out.
 *
 * @param svg empty if there is no picture, and then the notes say why
 * @param width in points, like the height
 * @param leastWidth the width in points below which it is hard to read on a screen
 * @param standIn none or one smaller picture, for the paper that this does not fit
 */
public record Figure(
        String id,
        String title,
        String svg,
        double width,
        double height,
        double leastWidth,
        Print portrait,
        Print landscape,
        String legend,
        List<String> notes,
        Set<String> variables,
        List<Figure> standIn) {
    /** The page sets the captions itself, so that they wrap to its width. */
    public static final Style STYLE = Style.defaults().withoutCaption();

    // The smallest text in points: 10 pixels on a screen.
    private static final double LEAST_ON_SCREEN = 7.5;
    private static final double LEAST_ON_PAPER = 6;

    // In points, about twice what a frame shows.
    private static final double MOST_ACROSS_SCREEN = 1_600;
    private static final double MOST_DOWN_SCREEN = 1_400;

    public enum Placing {
        UPRIGHT,
        TURNED,
        ABSENT
    }

    /** How a picture is printed, and at what share of its size. */
    public record Print(Placing placing, double scale) {
        private static final Print NONE = new Print(Placing.ABSENT, 1);

        /** Within so many points across and down. */
        private static Print of(Picture picture, double across, double down) {
            double least = LEAST_ON_PAPER / picture.smallestText();
            return Stream.of(
                            new Print(Placing.UPRIGHT, scale(across / picture.width(), down / picture.height())),
                            new Print(Placing.TURNED, scale(down / picture.width(), across / picture.height())))
                    .filter(print -> print.scale >= least)
                    .findFirst()
                    .orElse(NONE);
        }

        private static double scale(double first, double second) {
            return Math.floor(1000 * Math.min(1, Math.min(first, second))) / 1000;
        }
    }

    public static Figure of(String id, String title, Picture picture) {
        return new Figure(
                id,
                title,
                picture.svg(),
                Math.ceil(picture.width()),
                Math.ceil(picture.height()),
                Math.ceil(picture.width() * LEAST_ON_SCREEN / picture.smallestText()),
                // What both A4 and Letter leave within their margins, with a heading and a caption.
                Print.of(picture, 500, 630),
                Print.of(picture, 698, 430),
                picture.legend(),
                picture.notes(),
                picture.variables(),
                List.of());
    }

    /** A picture or, if the model does not allow one, the reason. */
    public static Figure attempt(String id, String title, Supplier<Picture> picture) {
        try {
            return of(id, title, picture.get());
        } catch (FloretException e) {
            List<String> reason = List.of("Not drawn: " + e.getMessage() + ".");
            return new Figure(id, title, "", 0, 0, 0, Print.NONE, Print.NONE, "", reason, Set.of(), List.of());
        }
    }

    public boolean fitsPaper() {
        return !portrait.equals(Print.NONE) && !landscape.equals(Print.NONE);
    }

    /** Whether enough of it is in sight at once to make sense of. */
    public boolean fitsScreen() {
        return leastWidth <= MOST_ACROSS_SCREEN && height * leastWidth <= MOST_DOWN_SCREEN * width;
    }

    public Figure titled(String text) {
        return with(text, notes, standIn);
    }

    public Figure noting(String note) {
        return with(title, Stream.concat(notes.stream(), Stream.of(note)).toList(), standIn);
    }

    public Figure withStandIn(Figure smaller) {
        return with(title, notes, List.of(smaller));
    }

    private Figure with(String text, List<String> remarks, List<Figure> smaller) {
        return new Figure(
                id, text, svg, width, height, leastWidth, portrait, landscape, legend, remarks, variables, smaller);
    }
}
