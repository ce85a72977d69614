package dev.floret.draw.view;

import dev.floret.compare.diagram.StageDiagram;
import dev.floret.data.Variable;
import dev.floret.draw.Style;
import dev.floret.draw.layout.Diagram;
import dev.floret.draw.layout.Diagram.Look;
import dev.floret.draw.layout.Diagram.Node;
import dev.floret.draw.layout.Diagram.Part;
import dev.floret.draw.paint.Caption;
import dev.floret.draw.paint.StageView;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Mark;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Theme;
import dev.floret.draw.situation.PlottedModel;
import dev.floret.io.Decimals;
import dev.floret.model.Stage;
import dev.floret.model.Stratum;
import dev.floret.model.TooLargeException;
import dev.floret.support.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Draws how one variable's stage follows from its parents: as its points, or as a reduced decision diagram. Neither needs
 * the parents' own probabilities, so the cost is that of the variable alone, however wide the model is.
 */
public final class ParentsView {
    private static final int MOST_NODES = 120;
    private static final int MOST_BARS = 10;
    private static final int MOST_VISITS = 20_000;
    private static final int MOST_LEVELS_NAMED = 3;
    private static final Pen LINE = Pen.solid(Colours.LINE, 0.8);

    private final PlottedModel subject;
    private final PlotOptions request;
    private final Caption caption;
    private final Stratum stratum;
    private final Variable variable;
    private final Theme style;

    // Equal vertices are one, and each comes after those that it leads to.
    private final Map<Vertex, Integer> vertices = new LinkedHashMap<>();
    private final Map<Long, OptionalInt> reduced = new HashMap<>();
    private int visits;

    private sealed interface Vertex {}

    private record Answer(int stage) implements Vertex {}

    /** Asks for a parent. Each vertex that can come next has the levels that lead to it. */
    private record Question(int parent, Map<Integer, BitSet> branches) implements Vertex {}

    /** Of the variable that was asked for, or else the most interesting one. */
    public ParentsView(PlottedModel subject, PlotOptions request, Caption caption) {
        this.subject = subject;
        this.request = request;
        this.caption = caption;
        this.stratum = subject.stratum(request.variable.orElseGet(
                () -> subject.byInterest(request.outcome()).get(0)));
        this.variable = stratum.map().variable();
        this.style = request.style;
    }

    public Drawing draw() {
        if (stratum.hasPoints()) {
            return new PointsView(subject, request, caption).drawBriefly(variable.name());
        }
        try {
            StageDiagram stages = StageDiagram.of(stratum.map());
            reduce(stages, stages.root(), Map.of());
        } catch (TooLargeException e) {
            caption.note("The rules for the stages of " + variable.name() + " are too many to be drawn.");
            caption.say("The largest stages of " + variable.name() + ".");
            Canvas bars = new BarsView(subject, request, caption).panel(variable.name(), MOST_BARS);
            return Drawing.of(bars, caption, style);
        }
        caption.say(variable.name() + " over its parents.");
        caption.say("Start at the left and, at each grey variable, follow the line of its level.");
        caption.say("That leads to a stage of " + variable.name()
                + (stratum.hasCounts() ? ", with its probabilities and its count n." : "."));
        return Drawing.of(diagram(), caption, style);
    }

    /** The vertex that stands for a node, unless no history reaches it. {@code open} has the levels still possible. */
    private OptionalInt reduce(StageDiagram stages, long node, Map<Integer, BitSet> open) {
        if (++visits > MOST_VISITS || vertices.size() > request.limit.orElse(MOST_NODES)) {
            throw new TooLargeException("the diagram is too large");
        }
        if (StageDiagram.isLeaf(node)) {
            return node == StageDiagram.IMPOSSIBLE ? OptionalInt.empty() : add(new Answer(StageDiagram.stageAt(node)));
        }
        if (stages.sharesNodes() && reduced.containsKey(node)) {
            return reduced.get(node);
        }
        int parent = stages.variable(node);
        Map<Long, BitSet> children = new LinkedHashMap<>();
        open.getOrDefault(parent, Bits.below(stages.arity(parent))).stream()
                .forEach(level -> children.computeIfAbsent(stages.child(node, level), child -> new BitSet())
                        .set(level));
        Map<Integer, BitSet> branches = new LinkedHashMap<>();
        children.forEach((child, levels) -> {
            Map<Integer, BitSet> narrowed = new HashMap<>(open);
            narrowed.put(parent, levels);
            reduce(stages, child, narrowed)
                    .ifPresent(next -> branches.computeIfAbsent(next, first -> new BitSet())
                            .or(levels));
        });
        OptionalInt vertex = branches.size() > 1
                ? add(new Question(parent, branches))
                : branches.keySet().stream().mapToInt(only -> only).findFirst();
        reduced.put(node, vertex);
        return vertex;
    }

    private OptionalInt add(Vertex vertex) {
        return OptionalInt.of(vertices.computeIfAbsent(vertex, unseen -> vertices.size()));
    }

    private Diagram diagram() {
        List<Vertex> all = List.copyOf(vertices.keySet());
        int[] columns = new int[all.size()];
        for (int from = all.size() - 1; from >= 0; from--) {
            if (all.get(from) instanceof Question question) {
                for (int to : question.branches.keySet()) {
                    columns[to] = Math.max(columns[to], columns[from] + 1);
                }
            }
        }
        int last = Arrays.stream(columns).max().orElse(0);
        List<Node> nodes = new ArrayList<>();
        List<Diagram.Edge> edges = new ArrayList<>();
        for (Vertex vertex : all) {
            int from = nodes.size();
            if (vertex instanceof Question question) {
                Variable parent = subject.variables().get(question.parent);
                nodes.add(question(columns[from], parent));
                question.branches.forEach((to, levels) -> edges.add(edge(from, to, parent, levels)));
            } else {
                nodes.add(end(last, stratum.stages().get(((Answer) vertex).stage)));
            }
        }
        List<String> headings = new ArrayList<>(Collections.nCopies(last + 1, ""));
        headings.set(last, style.shows(Style.Label.HEADINGS) ? Canvas.name(variable.name()) : "");
        return new Diagram(Diagram.Form.GRAPH, headings, nodes, edges);
    }

    private static Node question(int column, Variable parent) {
        Part part = new Part(Canvas.name(parent.name()), Colours.FAINT, Map.of("variable", parent.name()));
        return Node.plain(column, Look.ROUND, part, Pen.solid(Colours.MUTED, 0.6));
    }

    private Node end(int column, Stage stage) {
        if (stage.isSkipped()) {
            return Node.plain(column, Look.LEAF, new Part("does not apply", Colours.MUTED, Map.of()), Pen.NONE);
        }
        StageView view = StageView.of(stage, subject.model());
        Part patch = view.patch(style, "stage", Map.of("variable", variable.name()));
        return new Node(column, Look.END, List.of(patch), view.border(), chances(view), Double.NaN);
    }

    private Diagram.Edge edge(int from, int to, Variable parent, BitSet outcomes) {
        List<String> levels = outcomes.stream().mapToObj(parent::label).toList();
        Map<String, String> tags = new HashMap<>(Map.of("variable", parent.name()));
        tags.put(Mark.TIP, parent.name() + " = " + String.join(" or ", levels));
        if (levels.size() == 1) {
            tags.put("level", levels.get(0));
        }
        String label = levels.size() <= MOST_LEVELS_NAMED + 1
                ? String.join(" or ", levels)
                : levels.get(0) + " or " + Decimals.count(levels.size() - 1, "other level");
        return new Diagram.Edge(
                from, to, style.shows(Style.Label.LEVELS) ? Canvas.printable(label) : "", "", "", LINE, tags);
    }

    /** As in "no: 0.75, yes: 0.25 (n = 40)". Of many levels, the likeliest stand for all. */
    private String chances(StageView stage) {
        if (stage.role() == StageView.Role.UNOBSERVED) {
            return "never seen";
        }
        String levels = IntStream.range(
                        0,
                        style.shows(Style.Label.PROBABILITIES)
                                ? stage.probabilities().size()
                                : 0)
                .boxed()
                .sorted(Comparator.comparingDouble(rank -> -stage.weight(rank)))
                .limit(MOST_LEVELS_NAMED)
                .sorted()
                .map(rank -> Canvas.name(stage.levels().get(rank)) + ": " + style.probability(stage.weight(rank)))
                .collect(Collectors.joining(", "));
        boolean counted = style.shows(Style.Label.COUNTS) && stage.sampleSize() > 0;
        return levels
                + (!levels.isEmpty() && stage.levels().size() > MOST_LEVELS_NAMED ? ", …" : "")
                + (counted ? " (n = " + Decimals.count(stage.sampleSize()) + ")" : "");
    }
}
