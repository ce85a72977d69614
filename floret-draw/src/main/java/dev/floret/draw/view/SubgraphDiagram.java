package dev.floret.draw.view;

import dev.floret.draw.Style.Label;
import dev.floret.draw.layout.Diagram;
import dev.floret.draw.layout.Diagram.Look;
import dev.floret.draw.layout.Diagram.Node;
import dev.floret.draw.layout.Diagram.Part;
import dev.floret.draw.paint.StageView;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Theme;
import dev.floret.draw.situation.ConditionedPosition;
import dev.floret.draw.situation.ModelPair;
import dev.floret.draw.situation.Situation;
import dev.floret.draw.situation.Subgraph;
import dev.floret.draw.situation.Subgraph.Step;
import dev.floret.draw.situation.Subgraph.Vertex;
import dev.floret.io.Decimals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives the nodes and edges of a {@link Subgraph} their columns, colours, widths and labels. */
final class SubgraphDiagram {
    /** Marks a count that may hold rows which took another edge of the stage. */
    static final String POOLED = "Σ";

    private static final double HAIRLINE = 0.6;
    private static final int PALE = Colours.mix(Colours.LINE, Colours.WHITE, 0.4);

    private final Subgraph subgraph;
    private final Theme style;
    private final List<Vertex> vertices;
    private final List<Integer> columns;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Diagram.Edge> edges = new ArrayList<>();
    private final double[] reach;
    private final boolean whole;
    private final Map<String, Long> verticesOfStage;

    /** The vertices are numbered backwards here, so that the root is 0 and each edge leads to a higher number. */
    private SubgraphDiagram(Subgraph subgraph, boolean whole, Theme style) {
        this.whole = whole;
        this.subgraph = subgraph;
        this.style = style;
        this.vertices = new ArrayList<>(subgraph.vertices());
        Collections.reverse(vertices);
        this.columns = vertices.stream()
                .map(vertex -> vertex.situation().column())
                .distinct()
                .sorted()
                .toList();
        this.reach = new double[vertices.size()];
        this.verticesOfStage = vertices.stream()
                .collect(Collectors.groupingBy(
                        vertex -> vertex.situation().stage().key(), Collectors.counting()));
    }

    /** In a {@code whole} subgraph, each path to a stage that is drawn is drawn too. */
    static Diagram of(Subgraph subgraph, boolean whole, Theme style) {
        return new SubgraphDiagram(subgraph, whole, style).diagram();
    }

    private Diagram diagram() {
        vertices.forEach(vertex -> nodes.add(node(vertex)));
        if (subgraph.isMerged()) {
            Part sink = new Part("", Colours.MUTED, Map.of("position", "sink"));
            nodes.add(Node.plain(columns.size(), Look.ROUND, sink, Pen.solid(Colours.INK, HAIRLINE)));
        }
        reach[0] = 1;
        IntStream.range(0, vertices.size()).forEach(this::addEdges);
        List<String> headings = new ArrayList<>();
        columns.forEach(column -> headings.add(heading(column)));
        headings.add(!subgraph.isMerged() && showsPathProbabilities() ? "P(path)" : "");
        if (!style.shows(Label.HEADINGS)) {
            Collections.fill(headings, "");
        }
        return new Diagram(subgraph.isMerged() ? Diagram.Form.GRAPH : Diagram.Form.TREE, headings, nodes, edges);
    }

    private String heading(int column) {
        return Canvas.name(subgraph.vertices().stream()
                .map(Vertex::situation)
                .filter(situation -> situation.column() == column)
                .map(Situation::variable)
                .distinct()
                .collect(Collectors.joining(" / ")));
    }

    private Node node(Vertex vertex) {
        Situation at = vertex.situation();
        StageView stage = at.stage();
        Map<String, String> tags = new HashMap<>();
        List<String> notes = new ArrayList<>();
        at.position().ifPresent(position -> {
            tags.put("position", "w" + position);
            notes.add(style.shows(Label.POSITIONS) ? "w" + position : "");
        });
        notes.add(Double.isNaN(vertex.risk()) ? "" : style.probability(vertex.risk()));
        List<Part> parts = List.of(stage.patch(style, "stage", tags));
        if (at instanceof ModelPair.Pair pair) {
            parts = pair.differs()
                    ? List.of(parts.get(0), pair.second().stage().patch(style, "other-stage", tags))
                    : List.of(new Part("", Colours.FAINT, parts.get(0).tags()));
        }
        String note = String.join(" ", notes).strip();
        return new Node(columns.indexOf(at.column()), Look.ROUND, parts, stage.border(), note, vertex.risk());
    }

    private void addEdges(int from) {
        Situation at = vertices.get(from).situation();
        StageView stage = at.stage();
        List<Step> steps = new ArrayList<>(vertices.get(from).steps());
        if (steps.stream().anyMatch(step -> !Double.isNaN(risk(step)))) {
            steps.sort(Comparator.comparingDouble(step -> -risk(step)));
        }
        for (Step step : steps) {
            double flow = reach[from] * stage.weight(step.rank());
            int to = step.to() == Subgraph.LEAF ? leaf(flow) : vertices.size() - 1 - step.to();
            if (to < reach.length) {
                reach[to] += flow;
            }
            Pen pen = new Pen(
                    at instanceof ConditionedPosition && flow == 0 ? PALE : colour(at),
                    HAIRLINE + (stage.hasProbabilities() ? style.edgeWidth * flow : 0),
                    stage.weight(step.rank()) == 0 ? Pen.Dash.DASHED : Pen.Dash.SOLID);
            String level =
                    style.shows(Label.LEVELS) ? Canvas.name(stage.levels().get(step.rank())) : "";
            Map<String, String> tags = stage.tags(at.variable(), step.rank());
            edges.add(new Diagram.Edge(
                    from, to, level, probabilities(at, step.rank()), count(at, step.rank()), pen, tags));
        }
    }

    private double risk(Step step) {
        return step.to() == Subgraph.LEAF
                ? Double.NaN
                : subgraph.vertices().get(step.to()).risk();
    }

    private int leaf(double flow) {
        if (!subgraph.isMerged()) {
            Part dot = new Part(
                    showsPathProbabilities() ? style.probability(Math.min(1, flow)) : "", Colours.MUTED, Map.of());
            nodes.add(Node.plain(columns.size(), Look.LEAF, dot, Pen.NONE));
        }
        return nodes.size() - 1;
    }

    private boolean showsPathProbabilities() {
        Situation root = vertices.get(0).situation();
        return style.shows(Label.PROBABILITIES)
                && root.stage().hasProbabilities()
                && !(root instanceof ModelPair.Pair)
                && !subgraph.isBrief();
    }

    private int colour(Situation at) {
        if (at instanceof ModelPair.Pair pair) {
            return pair.differs() ? Colours.MUTED : PALE;
        }
        return at.stage().role() == StageView.Role.STAGE
                ? Colours.forLine(at.stage().colour(style))
                : Colours.LINE;
    }

    /** The probability in each model, or once if they read the same. */
    private String probabilities(Situation at, int rank) {
        String level = at.stage().levels().get(rank);
        return at.stages().stream()
                .filter(stage -> style.shows(Label.PROBABILITIES) && stage.hasProbabilities())
                .map(stage -> style.probability(stage.weight(stage.levels().indexOf(level))))
                .distinct()
                .collect(Collectors.joining(" | "));
    }

    /**
     * A model holds counts by stage, so an edge's own is known only where its node is the whole stage. A
     * weighted one would pass for a number of people.
     */
    private String count(Situation at, int rank) {
        StageView stage = at.stage();
        if (!style.shows(Label.COUNTS)
                || stage.sampleSize() == 0
                || stage.people().isPresent()
                || at instanceof ModelPair.Pair) {
            return "";
        }
        double count = stage.counts().get(rank);
        boolean alone = whole && verticesOfStage.getOrDefault(stage.key(), 0L) == 1 && !stage.spans();
        return "(" + (alone || count == 0 ? "" : POOLED) + Decimals.count(count) + ")";
    }
}
