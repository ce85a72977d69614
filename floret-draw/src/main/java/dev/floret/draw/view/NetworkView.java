package dev.floret.draw.view;

import dev.floret.compare.Arc;
import dev.floret.compare.DependenceGraph;
import dev.floret.draw.layout.Diagram;
import dev.floret.draw.layout.Diagram.Node;
import dev.floret.draw.paint.Caption;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Mark;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Pen.Dash;
import dev.floret.draw.situation.PlottedModel;
import dev.floret.io.Decimals;
import dev.floret.model.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws the dependence graph, or the arcs of two. Of a large one it draws the variables nearest to one. */
public final class NetworkView {
    private static final int MOST_VARIABLES = 40;
    private static final int MOST_LOOSE = 8;
    private static final int MOST_ARCS = 50;
    private static final int ARCS_OF_A_PART = 30;
    private static final double WIDTH = 1;

    private final PlottedModel subject;
    private final PlotOptions request;
    private final List<String> names;
    private final Map<String, Integer> places = new HashMap<>();
    private final List<Arrow> arrows = new ArrayList<>();
    private final BitSet[] children;

    /** The kinds of line, which differ in pattern as well as in colour. */
    private enum Line {
        TOTAL("total: each level of the parent has stages of its own", Colours.MUTED, Dash.SOLID),
        CONTEXT("context: in some setting the parent changes nothing", Colours.VERMILION, Dash.DASHED),
        PARTIAL("partial: in some setting, some of the parent's levels share a stage", Colours.BLUE, Dash.DOTTED),
        CONTEXT_PARTIAL(
                "context/partial: some of its levels share a stage in one setting, and all in another",
                Colours.PINK,
                Dash.DASH_DOT),
        LOCAL("local: a stage recurs under another level in another setting", Colours.GREEN, Dash.SOLID),
        POINTS("points: the stage follows a total of its parents' points", Colours.BLUE, Dash.SOLID),
        SAME("in both models", Colours.LINE, Dash.SOLID),
        CHANGED("in both, but of another kind", Colours.GREEN, Dash.DOTTED),
        FIRST("only in the first model", Colours.VERMILION, Dash.DASHED),
        SECOND("only in the second model", Colours.BLUE, Dash.DASH_DOT);

        private final String meaning;
        private final int colour;
        private final Dash dash;

        Line(String meaning, int colour, Dash dash) {
            this.meaning = meaning;
            this.colour = colour;
            this.dash = dash;
        }

        Pen pen() {
            return new Pen(colour, this == LOCAL ? 1.7 * WIDTH : this == POINTS ? 0.5 * WIDTH : WIDTH, dash);
        }
    }

    /** An arc between two places in {@link #names}. It runs backwards only in a second model with another order. */
    private record Arrow(int parent, int child, Line line, String kind) {
        int early() {
            return Math.min(parent, child);
        }

        int late() {
            return Math.max(parent, child);
        }
    }

    public NetworkView(PlottedModel subject, PlotOptions request) {
        this.subject = subject;
        this.request = request;
        this.names = Stream.concat(Stream.of(subject), request.other.stream())
                .flatMap(model -> model.model().order().stream())
                .distinct()
                .toList();
        names.forEach(name -> places.put(name, places.size()));
        this.children = names.stream().map(name -> new BitSet()).toArray(BitSet[]::new);
    }

    public Drawing draw(Caption caption) {
        collectArrows();
        caption.say(request.other.isPresent() ? "Dependence graphs of two models." : "Dependence graph.");
        caption.say(
                arrows.isEmpty()
                        ? "No variable depends on another."
                        : "An arrow leads to each variable from those that can change its stage.");
        List<Integer> shown = shown(caption);
        List<Arrow> drawn = among(shown);
        drawn.stream().map(Arrow::line).sorted().forEach(line -> caption.key(line.meaning, line.pen()));
        if (shown.stream().anyMatch(variable -> hiddenParents(variable, drawn) > 0)) {
            caption.say("A dashed box also depends on variables that are not drawn, and says on how many.");
        }
        return Drawing.of(diagram(shown, drawn), caption, request.style);
    }

    private void collectArrows() {
        Map<List<String>, Arc> others = new LinkedHashMap<>();
        request.other.ifPresent(other ->
                arcs(other).forEach(arc -> others.put(List.of(arc.parent(), arc.child()), arc)));
        for (Arc arc : arcs(subject)) {
            Arc other = others.remove(List.of(arc.parent(), arc.child()));
            if (request.other.isEmpty()) {
                add(arc, Line.valueOf(arc.label().replace('/', '_').toUpperCase(Locale.ROOT)), arc.label());
            } else if (other == null) {
                add(arc, Line.FIRST, "first");
            } else {
                boolean same = other.equals(arc);
                add(arc, same ? Line.SAME : Line.CHANGED, same ? "both" : arc.label() + " | " + other.label());
            }
        }
        others.values().forEach(arc -> add(arc, Line.SECOND, "second"));
    }

    private static List<Arc> arcs(PlottedModel model) {
        return DependenceGraph.of(model.model()).arcs();
    }

    private void add(Arc arc, Line line, String kind) {
        Arrow arrow = new Arrow(places.getOrDefault(arc.parent(), 0), places.getOrDefault(arc.child(), 0), line, kind);
        arrows.add(arrow);
        children[arrow.parent].set(arrow.child);
    }

    /** The variables to draw, ascending. */
    private List<Integer> shown(Caption caption) {
        List<Integer> all = IntStream.range(0, names.size()).boxed().toList();
        List<Integer> linked =
                all.stream().filter(variable -> !neighbours(variable).isEmpty()).toList();
        int loose = all.size() - linked.size();
        if (request.variable.isEmpty()
                && fits(all, MOST_ARCS)
                && (loose <= MOST_LOOSE || linked.isEmpty() || request.limit.isPresent())) {
            return all;
        }
        if (request.variable.isEmpty() && fits(linked, MOST_ARCS) && !linked.isEmpty()) {
            List<String> rest = new ArrayList<>(names);
            linked.forEach(variable -> rest.remove(names.get(variable)));
            caption.note("Not drawn, for having no arc: "
                    + (loose <= MOST_VARIABLES ? String.join(", ", rest) : Decimals.count(loose, "variable")) + ".");
            return linked;
        }
        int centre = request.variable
                .or(() -> request.featured.filter(name -> linked.contains(names.indexOf(name))))
                .map(names::indexOf)
                .orElseGet(() -> busiest(all));
        List<Integer> near = new ArrayList<>(List.of(centre));
        for (int i = 0; i < (request.variable.isPresent() ? 1 : near.size()); i++) {
            for (int neighbour : i == 0 ? byWeight(centre) : neighbours(near.get(i))) {
                if (!near.contains(neighbour)) {
                    near.add(neighbour);
                    if (!fits(near, request.variable.isPresent() ? MOST_ARCS : ARCS_OF_A_PART)) {
                        near.remove(near.size() - 1);
                    }
                }
            }
        }
        if (near.size() < names.size()) {
            caption.note("Only " + names.get(centre) + " and " + Decimals.count(near.size() - 1, "variable")
                    + " linked to it are drawn. That leaves out "
                    + Decimals.count(names.size() - near.size(), "variable")
                    + " and " + Decimals.count(arrows.size() - among(near).size(), "arc") + ".");
        }
        return near.stream().sorted().toList();
    }

    private boolean fits(List<Integer> variables, int arcs) {
        return variables.size() <= request.limit.orElse(MOST_VARIABLES)
                && (request.limit.isPresent()
                        || variables.stream()
                                        .mapToLong(parent -> variables.stream()
                                                .filter(children[parent]::get)
                                                .count())
                                        .sum()
                                <= arcs);
    }

    /** The first variable with the most arcs, not counting those that two models agree on. */
    private int busiest(List<Integer> all) {
        int[] degree = new int[names.size()];
        arrows.stream().filter(arrow -> arrow.line != Line.SAME).forEach(arrow -> {
            degree[arrow.parent]++;
            degree[arrow.child]++;
        });
        return Collections.max(all, Comparator.comparingInt(variable -> degree[variable]));
    }

    /** A variable's neighbours, with those that give it the most points first. */
    private List<Integer> byWeight(int variable) {
        List<Integer> neighbours = neighbours(variable);
        Stream<Integer> weighty = variable >= subject.variables().size()
                ? Stream.empty()
                : subject.points(names.get(variable)).stream()
                        .flatMap(Points::variables)
                        .map(names::indexOf);
        return Stream.concat(weighty.filter(neighbours::contains), neighbours.stream())
                .distinct()
                .toList();
    }

    private long hiddenParents(int variable, List<Arrow> drawn) {
        return arrows.stream().filter(arrow -> arrow.child == variable).count()
                - drawn.stream().filter(arrow -> arrow.child == variable).count();
    }

    private List<Integer> neighbours(int variable) {
        return IntStream.range(0, names.size())
                .filter(other -> children[other].get(variable) || children[variable].get(other))
                .boxed()
                .toList();
    }

    private List<Arrow> among(List<Integer> variables) {
        Set<Integer> kept = Set.copyOf(variables);
        return arrows.stream()
                .filter(arrow -> kept.contains(arrow.parent) && kept.contains(arrow.child))
                .toList();
    }

    private Diagram diagram(List<Integer> shown, List<Arrow> drawn) {
        int[] columns = columns(shown, drawn);
        List<Node> nodes = new ArrayList<>();
        for (int variable : shown) {
            String name = names.get(variable);
            Diagram.Part part = new Diagram.Part(Canvas.name(name), Colours.FAINT, Map.of("variable", name));
            long hidden = hiddenParents(variable, drawn);
            Pen border = new Pen(Colours.MUTED, 0.6, hidden > 0 ? Dash.DASHED : Dash.SOLID);
            String note = hidden > 0 ? "+" + Decimals.count(hidden, "parent") : "";
            nodes.add(new Node(columns[variable], Diagram.Look.ROUND, List.of(part), border, note, Double.NaN));
        }
        List<Diagram.Edge> edges = new ArrayList<>();
        for (Arrow arrow : drawn) {
            String parent = names.get(arrow.parent);
            String child = names.get(arrow.child);
            String tip = parent + " to " + child + ": " + arrow.kind;
            Map<String, String> tags = Map.of("parent", parent, "variable", child, "kind", arrow.kind, Mark.TIP, tip);
            edges.add(new Diagram.Edge(
                    shown.indexOf(arrow.parent), shown.indexOf(arrow.child), "", "", "", arrow.line.pen(), tags));
        }
        int count = Arrays.stream(columns).max().orElse(0) + 1;
        return new Diagram(Diagram.Form.NETWORK, Collections.nCopies(count, ""), nodes, edges);
    }

    /** Each variable stands after its parents, and as late as it can if that shortens more arcs than it lengthens. */
    private int[] columns(List<Integer> shown, List<Arrow> drawn) {
        int[] columns = new int[names.size()];
        drawn.stream()
                .sorted(Comparator.comparingInt(Arrow::late))
                .forEach(arrow -> columns[arrow.late()] = Math.max(columns[arrow.late()], columns[arrow.early()] + 1));
        int count = drawn.isEmpty()
                ? (int) Math.ceil(Math.sqrt(shown.size() / 2.0))
                : Arrays.stream(columns).max().orElse(0) + 1;
        int loose = 0;
        for (int i = shown.size() - 1; i >= 0; i--) {
            int variable = shown.get(i);
            int[] later = drawn.stream()
                    .filter(arrow -> arrow.early() == variable)
                    .mapToInt(arrow -> columns[arrow.late()])
                    .toArray();
            long earlier =
                    drawn.stream().filter(arrow -> arrow.late() == variable).count();
            if (later.length > earlier) {
                columns[variable] = Arrays.stream(later).min().orElseThrow() - 1;
            } else if (later.length + earlier == 0) {
                // Variables with no arcs are dealt over the columns, so that they make no tall pile.
                columns[variable] = loose++ % count;
            }
        }
        return columns;
    }
}
