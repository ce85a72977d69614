package dev.floret.report.section;

import dev.floret.data.FloretException;
import dev.floret.draw.Picture;
import dev.floret.draw.Plot;
import dev.floret.draw.Style;
import dev.floret.model.TooLargeException;
import dev.floret.report.page.Lazy;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The pictures of a model, or of its one variable in focus. */
public final class Figures {
    /** A picture may grow this much past its printed size to fill the page. */
    public static final double ENLARGEMENT = 1.2;

    public static final Style ON_THE_PAGE = Style.defaults().withLabel(Style.Label.NOTES, false);
    private static final Map<Plot.Kind, String> TITLES = Map.of(
            Plot.Kind.CEG,
            "Chain event graph",
            Plot.Kind.TREE,
            "Staged tree",
            Plot.Kind.BARS,
            "Stage probabilities",
            Plot.Kind.POINTS,
            "Points",
            Plot.Kind.DAG,
            "Dependence graph");

    private final Plot plot;
    private final Optional<String> focus;
    private final Lazy<Figure> plainGraph = new Lazy<>(() -> of(Plot.Kind.CEG));

    /** A picture with what it leaves out or, if it has no SVG, with the reason for that. */
    public record Figure(Plot.Kind kind, String svg, long widest, List<String> notes, Set<String> variables) {
        static Figure of(Plot.Kind kind, Picture picture) {
            long widest = Math.round(ENLARGEMENT * picture.width());
            return new Figure(kind, picture.svg(), widest, picture.notes(), picture.variables());
        }

        String id() {
            return kind.name().toLowerCase(Locale.ROOT);
        }

        String title() {
            return TITLES.getOrDefault(showsPoints() ? Plot.Kind.POINTS : kind, "");
        }

        boolean showsPoints() {
            return svg.contains("data-points=\"");
        }

        Figure noting(String note) {
            return new Figure(
                    kind,
                    svg,
                    widest,
                    Stream.concat(notes.stream(), Stream.of(note)).toList(),
                    variables);
        }
    }

    public Figures(Subject subject, Optional<String> focus) {
        this.plot = subject.written().map(Plot::of).orElseGet(() -> Plot.of(subject.model()));
        this.focus = focus;
    }

    public Figure of(Plot.Kind kind) {
        try {
            return Figure.of(kind, withoutEvidence(kind, ON_THE_PAGE));
        } catch (FloretException e) {
            return new Figure(kind, "", 0, List.of("Not drawn: " + e.getMessage() + "."), Set.of());
        }
    }

    public Figure graph(Map<String, List<String>> evidence) {
        if (evidence.isEmpty()) {
            return plainGraph.get();
        }
        return withEvidence(plot.withStyle(ON_THE_PAGE), evidence)
                .map(picture -> Figure.of(Plot.Kind.CEG, picture))
                .orElseGet(() -> plainGraph
                        .get()
                        .noting("The evidence changes the probabilities in the panel, but not those in this picture."));
    }

    /** A model may have no points, or be so large that its graph and its tree both give way to them. */
    public boolean addsToGraph(Figure figure) {
        return figure.svg.isEmpty()
                ? figure.kind != Plot.Kind.POINTS
                : !figure.showsPoints()
                        || (figure.kind == Plot.Kind.POINTS && !plainGraph.get().showsPoints());
    }

    /** The variables that the graph shows. */
    public Set<String> drawn() {
        return plainGraph.get().variables();
    }

    /** A picture as the page shows it, with its notes inside. */
    public Picture standalone(Plot.Kind kind, Map<String, List<String>> evidence) {
        Optional<Picture> given = kind == Plot.Kind.CEG ? withEvidence(plot, evidence) : Optional.empty();
        return given.orElseGet(() -> withoutEvidence(kind, Style.defaults()));
    }

    /** Evidence is drawn on the graph of the whole model, if that fits. */
    private Optional<Picture> withEvidence(Plot graph, Map<String, List<String>> evidence) {
        if (focus.isPresent() || evidence.isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(graph.given(evidence).draw());
        } catch (TooLargeException e) {
            return Optional.empty();
        }
    }

    private Picture withoutEvidence(Plot.Kind kind, Style style) {
        Plot chosen = plot.withKind(kind).withStyle(style);
        return focus.map(chosen::withVariable).orElse(chosen).draw();
    }
}
