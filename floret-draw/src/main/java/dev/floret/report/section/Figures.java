package dev.floret.report.section;

import dev.floret.draw.Picture;
import dev.floret.draw.Plot;
import dev.floret.draw.Style;
import dev.floret.model.TooLargeException;
import dev.floret.report.page.Figure;
import dev.floret.report.page.Lazy;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The pictures of a model, or of its one variable in focus. Where only a part fits, that part has the outcome. */
public final class Figures {
    private static final List<Integer> FEWER_PATHS = List.of(32, 24, 16, 12, 8, 4);
    private static final Map<Plot.Kind, String> TITLES = Map.of(
            Plot.Kind.CEG, "Chain event graph",
            Plot.Kind.TREE, "Staged tree",
            Plot.Kind.BARS, "Stage probabilities",
            Plot.Kind.DAG, "Dependence graph");

    private final Subject subject;
    private final Optional<String> focus;
    private final String outcome;
    private final Plot plot;
    private final Lazy<Figure> ofOutcome;
    private final Lazy<Figure> plainGraph = new Lazy<>(() -> of(Plot.Kind.CEG));

    Figures(Subject subject, Optional<String> focus) {
        this.subject = subject;
        this.focus = focus;
        this.outcome = focus.orElseGet(subject::outcome);
        this.plot = subject.written()
                .map(Plot::of)
                .orElseGet(() -> Plot.of(subject.model()).featuring(outcome));
        this.ofOutcome = new Lazy<>(() -> overParents(outcome));
    }

    /** The variables that the graph shows. */
    public Set<String> drawn() {
        return leading().variables();
    }

    /** A picture as the page shows it, with its caption inside. */
    public Picture standalone(Plot.Kind kind, Map<String, List<String>> evidence) {
        Optional<Picture> given = kind == Plot.Kind.CEG ? withEvidence(plot, evidence) : Optional.empty();
        return given.orElseGet(() -> withoutEvidence(kind, Style.defaults()));
    }

    Figure graph(Map<String, List<String>> evidence) {
        if (evidence.isEmpty()) {
            return leading();
        }
        Optional<Picture> given =
                graphHasPaths() ? withEvidence(plot.withStyle(Figure.STYLE), evidence) : Optional.empty();
        return given.map(picture -> Figure.of(id(Plot.Kind.CEG), title(Plot.Kind.CEG), picture))
                .orElseGet(() -> leading().noting("This picture takes no account of what is given."));
    }

    /** Whether the graph is one of paths, and has not given way to the outcome over its parents. */
    boolean graphHasPaths() {
        return !isOfOutcome(leading());
    }

    /** The outcome over its parents, unless the graph shows that. */
    Optional<Figure> besideGraph() {
        return focus.isEmpty() && graphHasPaths() ? Optional.of(ofOutcome.get()) : Optional.empty();
    }

    Figure overParents(String variable) {
        return Figure.attempt(
                "parents-" + subject.model().eventTree().indexOf(variable),
                variable + " over its parents",
                () -> parents(variable, Figure.STYLE));
    }

    /** Those that add something to the graph. */
    List<Figure> others() {
        return Stream.concat(
                        Stream.of(plainGraph.get()).filter(graph -> !graphHasPaths()),
                        Stream.of(Plot.Kind.TREE, Plot.Kind.BARS, Plot.Kind.DAG).map(this::of))
                .filter(figure -> !isOfOutcome(figure))
                .toList();
    }

    /** Gives a graph or a tree that is too large for paper its likeliest paths, as many as fit. */
    Figure forPaper(Figure figure, Map<String, List<String>> evidence) {
        if (figure.fitsPaper() || figure.svg().isEmpty() || isOfOutcome(figure)) {
            return figure;
        }
        Plot whole = focus.map(plot::withVariable).orElseGet(() -> plot.given(evidence));
        return Stream.of(Plot.Kind.CEG, Plot.Kind.TREE)
                .filter(kind -> id(kind).equals(figure.id()))
                .map(whole.withStyle(Figure.STYLE)::withKind)
                .flatMap(chosen -> FEWER_PATHS.stream().map(chosen::withPaths))
                .map(part -> Figure.attempt(figure.id() + "-on-paper", figure.title(), part::draw))
                .filter(Figure::fitsPaper)
                .findFirst()
                .map(figure::withStandIn)
                .orElse(figure);
    }

    /** The graph, unless a screen would show only a corner of it. A hand-written tree has nothing in its place. */
    private Figure leading() {
        Figure graph = plainGraph.get();
        return graph.fitsScreen() || isOfOutcome(graph) || subject.written().isPresent()
                ? graph
                : ofOutcome.get().noting("The chain event graph is large, and is under More pictures.");
    }

    private Figure of(Plot.Kind kind) {
        Figure figure = Figure.attempt(id(kind), title(kind), () -> withoutEvidence(kind, Figure.STYLE));
        return isOfOutcome(figure) ? figure.titled(ofOutcome.get().title()) : figure;
    }

    private boolean isOfOutcome(Figure figure) {
        return !figure.svg().isEmpty() && figure.svg().equals(ofOutcome.get().svg());
    }

    private static String id(Plot.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static String title(Plot.Kind kind) {
        return TITLES.getOrDefault(kind, "");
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
        boolean ofPaths = kind == Plot.Kind.CEG || kind == Plot.Kind.TREE;
        if (kind == Plot.Kind.BARS && !graphHasPaths()) {
            return chosen.withVariable(outcome).draw();
        }
        if (focus.isEmpty() || !ofPaths) {
            return focus.map(chosen::withVariable).orElse(chosen).draw();
        }
        try {
            return subject.stratum(outcome).hasPoints()
                    ? parents(outcome, style)
                    : chosen.withVariable(outcome).draw();
        } catch (TooLargeException e) {
            return parents(outcome, style);
        }
    }

    private Picture parents(String variable, Style style) {
        return plot.withKind(Plot.Kind.PARENTS)
                .withVariable(variable)
                .withStyle(style)
                .draw();
    }
}
