package dev.floret.report.live;

import dev.floret.draw.Plot;
import dev.floret.report.page.Templates;
import java.util.List;
import java.util.Map;

/** The controls that save a model, its report and its pictures. */
public final class Downloads {
    /** The pictures of an ordinary model, each named as its {@link Plot.Kind}. */
    public static final List<Choice> PICTURES = List.of(
            new Choice("ceg", "graph"),
            new Choice("tree", "tree"),
            new Choice("bars", "bars"),
            new Choice("points", "points"),
            new Choice("parents", "outcome over its parents"),
            new Choice("dag", "dependence graph"));

    private Downloads() {}

    /**
     * The button that saves the model, beside the word on whether it is saved.
     *
     * @param id tells the model from all others
     * @param edited whether it holds work that was done in the page
     * @param inFile whether the user had it in a file from the start
     */
    public static String model(String id, boolean edited, boolean inFile) {
        return Templates.render("live/keep", Map.of("id", id, "edited", edited, "inFile", inFile && !edited));
    }

    public static String menu(List<Choice> pictures) {
        return Templates.render("live/downloads", pictures);
    }

    /** Empty if there are none. */
    public static String commands(String lines) {
        return lines.isEmpty() ? "" : Templates.render("live/commands", lines);
    }
}
