package dev.floret.io.result.model;

import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.model.ChainEventGraph;
import dev.floret.model.ChainEventGraph.Edge;
import dev.floret.model.ChainEventGraph.Position;
import dev.floret.model.Flow;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The positions and edges of a chain event graph.
 *
 * @param flow the probabilities, given any evidence; null if the graph has none
 * @param given the evidence in words; empty for none
 * @param limit how many positions to describe
 * @param matrix whether to give the number of edges from each node to each node, which is then all that is described
 */
public record GraphListing(ChainEventGraph graph, @Nullable Flow flow, String given, int limit, boolean matrix)
        implements Result {
    private static final int DIGITS = 4;
    private static final int STEPS_SHOWN = 6;

    @Override
    public Fields fields() {
        Fields fields = Fields.of("nodeCount", graph.nodeCount())
                .with("edgeCount", graph.edges().size());
        if (flow != null && !given.isEmpty()) {
            fields.put("evidenceProbability", Math.exp(flow.logEvidence()));
        }
        fields.with(
                        "stages",
                        graph.stages().stream()
                                .map(stage -> StageEntry.of(stage, "").fields()))
                .with("positions", graph.positions().stream().map(this::fields))
                .with("edges", graph.edges().stream().map(this::fields));
        return matrix ? fields.with("matrix", Arrays.asList(graph.adjacencyMatrix())) : fields;
    }

    private Fields fields(Position position) {
        int node = position.index();
        return Fields.of("name", name(node))
                .with("variable", position.variable())
                .with("stage", graph.stageOf(node).fullName())
                .with("path", graph.pathTo(node).stream().map(Edge::label))
                .with("reach", flow == null ? null : flow.reach(node));
    }

    private Fields fields(Edge edge) {
        return Fields.of("from", name(edge.from()), "to", name(edge.to()), "label", edge.label())
                .with("probability", flow == null ? null : flow.probability(edge));
    }

    @Override
    public void describe(Document document) {
        if (matrix) {
            int[][] counts = graph.adjacencyMatrix();
            document.line(csv("from", IntStream.range(0, counts.length).mapToObj(this::name)));
            for (int node = 0; node < counts.length; node++) {
                document.line(csv(name(node), IntStream.of(counts[node]).mapToObj(String::valueOf)));
            }
            return;
        }
        document.line("A chain event graph with " + Decimals.count(graph.nodeCount(), "node") + " ("
                + Decimals.count(graph.sink(), "position") + " and the sink), "
                + Decimals.count(graph.edges().size(), "edge")
                + " and " + Decimals.count(graph.stages().size(), "stage") + ".");
        if (flow != null && !given.isEmpty()) {
            document.line("Given " + given + ", which has probability "
                    + Decimals.probability(Math.exp(flow.logEvidence()), Paths.DIGITS)
                    + ". What that rules out is left out.");
        }
        document.table(edges(limit));
        document.pastLimit(possible().count() - limit, "position");
    }

    @Override
    public List<ResultTable<?>> tables() {
        return matrix ? List.of(adjacency(), edges(graph.nodeCount())) : List.of(edges(graph.nodeCount()));
    }

    private ResultTable<Integer> adjacency() {
        int[][] counts = graph.adjacencyMatrix();
        List<Integer> nodes = IntStream.range(0, counts.length).boxed().toList();
        ResultTable<Integer> table = ResultTable.of("matrix", nodes).text("from", this::name);
        nodes.forEach(to -> table.number(name(to), from -> counts[from][to]));
        return table;
    }

    private Stream<Position> possible() {
        return graph.positions().stream()
                .filter(position -> flow == null || given.isEmpty() || flow.reach(position.index()) > 0);
    }

    private ResultTable<Edge> edges(int positions) {
        List<Edge> edges = possible()
                .limit(positions)
                .flatMap(position -> graph.edgesFrom(position.index()).stream())
                .filter(edge -> flow == null || given.isEmpty() || flow.probability(edge) > 0)
                .toList();
        ResultTable<Edge> table = ResultTable.of("edges", edges)
                .text("position", edge -> name(edge.from()))
                .grouped()
                .text("variable", edge -> graph.positions().get(edge.from()).variable())
                .groupedBy(Edge::from)
                .text("stage", edge -> graph.stageOf(edge.from()).name())
                .groupedBy(Edge::from);
        Flow known = flow;
        if (known == null) {
            table.text("edge", Edge::label);
        } else {
            table.probability("reach", edge -> known.reach(edge.from()), DIGITS)
                    .groupedBy(Edge::from)
                    .text("edge", Edge::label)
                    .probability("probability", known::probability, DIGITS);
        }
        return table.text("to", edge -> name(edge.to()))
                .text("one way here", edge -> way(edge.from()))
                .groupedBy(Edge::from);
    }

    private String way(int node) {
        List<Edge> path = graph.pathTo(node);
        int hidden = Math.max(0, path.size() - STEPS_SHOWN);
        return path.stream()
                .skip(hidden)
                .map(Edge::label)
                .collect(Collectors.joining(", ", hidden > 0 ? "..., " : "", ""));
    }

    private static String csv(String first, Stream<String> rest) {
        return rest.collect(Collectors.joining(",", first + ",", ""));
    }

    private String name(int node) {
        return node == graph.sink() ? "sink" : "w" + node;
    }
}
