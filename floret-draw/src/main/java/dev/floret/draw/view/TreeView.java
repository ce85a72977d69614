package dev.floret.draw.view;

import dev.floret.compare.DependenceGraph;
import dev.floret.data.check.Names;
import dev.floret.draw.Plot;
import dev.floret.draw.Style.Label;
import dev.floret.draw.layout.Diagram;
import dev.floret.draw.paint.Caption;
import dev.floret.draw.paint.StageView;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Theme;
import dev.floret.draw.situation.LikelyPaths;
import dev.floret.draw.situation.ModelPair;
import dev.floret.draw.situation.OutcomeRisk;
import dev.floret.draw.situation.PlottedModel;
import dev.floret.draw.situation.Situation;
import dev.floret.draw.situation.Situations;
import dev.floret.draw.situation.Subgraph;
import dev.floret.io.Decimals;
import dev.floret.model.Context;
import dev.floret.model.TooLargeException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws a staged tree or its chain event graph. What is too large gives way to one variable over its parents or,
 * failing that, to the start of the likeliest paths.
 */
public final class TreeView {
    private static final int MOST_NODES = 400;
    private static final int MOST_COLUMNS = 16;
    private static final int PAGE_OF_LEAVES = 64;
    private static final int FALLBACK_PATHS = 20;
    private static final int FALLBACK_DEPTH = 8;
    private static final int DEPTH_WITHOUT_PROBABILITIES = 3;
    private static final int NODES_ON_PATHS = 10_000;
    private static final int EVERY_COLUMN = Integer.MAX_VALUE / 2;

    private final PlottedModel subject;
    private final PlotOptions request;
    private final Theme style;
    private final boolean merged;
    private final Caption caption = new Caption();
    private int limit;
    private int fallbackDepth = FALLBACK_DEPTH;

    public TreeView(PlottedModel subject, PlotOptions request) {
        this.subject = subject;
        this.request = request;
        this.style = request.style;
        this.merged = request.kind == Plot.Kind.CEG;
        this.limit = request.limit.orElse(MOST_NODES);
    }

    public Drawing draw() {
        boolean whole = request.from.isEmpty() && request.depth.isEmpty() && request.paths.isEmpty();
        if (whole
                && request.limit.isEmpty()
                && request.variable.filter(this::needsPoints).isPresent()) {
            return new PointsView(subject, request, caption).draw(request.variable.get());
        }
        if (request.variable.isPresent()) {
            return orLikeliest(start(overParents(DependenceGraph.of(subject.model()), request.variable.get())), 0);
        }
        if (!whole || subject.written().isPresent()) {
            Situation start = start(root(whole));
            return orLikeliest(start, subject.variables().size() - start.column());
        }
        try {
            requireFewColumns(subject.variables().size());
            return picture(root(true), request.depth, request.paths);
        } catch (TooLargeException e) {
            if (!request.evidence.isEmpty()) {
                throw new TooLargeException("evidence cannot be drawn on the whole model: " + e.getMessage());
            }
            caption.note("This is a part of the model: " + e.getMessage() + ".");
        }
        if (request.other.isPresent()) {
            return new NetworkView(subject, request).draw(caption);
        }
        if (request.featured.isPresent()) {
            return new ParentsView(subject, request, caption).draw();
        }
        String foremost = subject.byInterest(request.outcome()).get(0);
        if (needsPoints(foremost)) {
            return new PointsView(subject, request, caption).draw(foremost);
        }
        limit = Math.max(limit, MOST_NODES);
        Optional<Situation> small = someVariable();
        return small.isPresent() ? orLikeliest(small.get(), 0) : likeliest(root(false));
    }

    /** Whether a variable has points, and too many parents for its tree to fit a page. */
    private boolean needsPoints(String variable) {
        return subject.points(variable).isPresent() && !fitsPage(DependenceGraph.of(subject.model()), variable);
    }

    private boolean fitsPage(DependenceGraph graph, String variable) {
        return graph.configurations(variable).doubleValue()
                        * subject.variable(variable).levels().size()
                <= PAGE_OF_LEAVES;
    }

    private Situation root(boolean whole) {
        if (!request.evidence.isEmpty()) {
            return subject.root(request.evidence);
        }
        boolean maySpan = whole && merged && request.risk.isEmpty() && request.other.isEmpty();
        Situation root = subject.root(maySpan);
        return request.other
                .map(other -> new ModelPair(root, other.root(false)).root())
                .orElse(root);
    }

    private Situation start(Situation root) {
        if (!request.from.isEmpty()) {
            caption.note("Only what follows "
                    + request.from.entrySet().stream()
                            .map(step -> step.getKey() + " = " + step.getValue())
                            .collect(Collectors.joining(" and "))
                    + " is drawn, and the probabilities are given that.");
        }
        return root.after(request.from);
    }

    /** The tree of the risk's variable, or else of the most interesting one whose tree is small. */
    private Optional<Situation> someVariable() {
        try {
            DependenceGraph graph = DependenceGraph.of(subject.model());
            return request.risk
                    .map(OutcomeRisk.Outcome::variable)
                    .or(() -> subject.byInterest(request.outcome()).stream()
                            .filter(name -> !graph.parents(name).isEmpty())
                            .filter(name -> fitsPage(graph, name))
                            .findFirst())
                    .map(name -> overParents(graph, name));
        } catch (TooLargeException e) {
            return Optional.empty();
        }
    }

    private Situation overParents(DependenceGraph graph, String variable) {
        Situation root = Situations.overParents(subject.model(), graph, variable);
        int parents = graph.parents(variable).size();
        // Whatever is cut, the variable itself stays.
        fallbackDepth = parents + 1;
        int others = subject.variables().size() - parents - 1;
        caption.note("Only " + variable + " is drawn"
                + (parents == 0
                        ? ", and it depends on no earlier variable"
                        : ", after the variables that it depends on (in grey, without their stages)")
                + (others == 0
                        ? "."
                        : "; " + Decimals.count(others, "other variable") + (others == 1 ? " is" : " are")
                                + " summed out."));
        if (graph.samplesParents(variable)) {
            caption.note("The grey edges' probabilities are estimates from "
                    + Decimals.count(DependenceGraph.SMALL_TREE_DRAWS, "draw") + ".");
        }
        return root;
    }

    /** All that follows a situation, if it fits. The columns are those of the model that it has yet to cross. */
    private Drawing orLikeliest(Situation start, int columns) {
        if (request.paths.isPresent()) {
            return picture(start, request.depth, request.paths);
        }
        try {
            if (request.depth.isEmpty()) {
                requireFewColumns(columns);
            }
            return picture(start, request.depth, request.paths);
        } catch (TooLargeException e) {
            caption.note("Not every path is drawn: " + e.getMessage() + ".");
            return likeliest(start);
        }
    }

    private Drawing likeliest(Situation start) {
        if (!start.stage().hasProbabilities()) {
            return picture(start, OptionalInt.of(DEPTH_WITHOUT_PROBABILITIES), OptionalInt.empty());
        }
        return picture(start, OptionalInt.of(request.depth.orElse(fallbackDepth)), OptionalInt.of(FALLBACK_PATHS));
    }

    private void requireFewColumns(int columns) {
        if (columns > MOST_COLUMNS && request.limit.isEmpty()) {
            throw new TooLargeException("its " + Decimals.count(columns, "variable") + " are too many for a page");
        }
    }

    private Drawing picture(Situation start, OptionalInt depth, OptionalInt count) {
        int end = start.column() + Math.min(EVERY_COLUMN, depth.orElse(EVERY_COLUMN));
        Optional<OutcomeRisk> risk =
                request.risk.map(outcome -> new OutcomeRisk(outcome, subject.lastColumn(outcome.variable())));
        if (risk.isPresent() && Double.isNaN(risk.get().from(start))) {
            throw new IllegalArgumentException("no path of this picture goes on to "
                    + Names.quote(request.risk.orElseThrow().variable()) + ", so it cannot be ordered by that risk");
        }
        LikelyPaths paths = count.isPresent() ? LikelyPaths.of(start, count.getAsInt(), end) : null;
        Function<Boolean, Subgraph> sketcher = brief -> new Subgraph(
                start,
                new Subgraph.Rules(
                        merged,
                        request.fold,
                        brief,
                        end,
                        paths == null ? limit : Math.max(limit, NODES_ON_PATHS),
                        situation -> risk.map(known -> known.from(situation)).orElse(Double.NaN)),
                paths == null ? null : paths.root());
        Subgraph subgraph = sketcher.apply(request.fold && !merged);
        if (subgraph.isBrief() && subgraph.leaves() <= PAGE_OF_LEAVES) {
            subgraph = sketcher.apply(false);
        }
        // The stages of a hand-written tree may come again past a cut.
        boolean whole = request.from.isEmpty()
                && paths == null
                && !(subgraph.isCut() && subject.written().isPresent());
        Diagram diagram = SubgraphDiagram.of(subgraph, whole, style);
        explainNodes(subgraph, start);
        explainEdges(subgraph, diagram.edges());
        noteOmissions(subgraph, depth, paths);
        return Drawing.of(diagram, caption, style);
    }

    private void explainNodes(Subgraph subgraph, Situation start) {
        String kind = merged ? "Chain event graph" : "Staged tree";
        if (start instanceof ModelPair.Pair) {
            caption.say(kind + " of two models.");
            caption.say("A node is grey if its stage holds the same situations in both, and otherwise split into its"
                    + " stage in the first model (left) and in the second (right).");
        } else {
            caption.say(kind + ".");
            caption.say(
                    subject.written().isPresent()
                            ? "Nodes of one colour and name share a stage."
                            : "Within a column, nodes of one colour and number share a stage.");
        }
        if (!request.evidence.isEmpty()) {
            caption.say("All probabilities are given " + Context.named(subject.variables(), request.evidence)
                    + ", and what that rules out is pale.");
        }
        if (stages(subgraph).anyMatch(stage -> stage.role() == StageView.Role.UNOBSERVED)) {
            caption.say("The data never reached a white node (u).");
        }
        request.risk.ifPresent(outcome -> caption.say("Above a node is the probability from there that " + outcome
                + "; the highest" + (merged ? "" : " among siblings") + " is on top."));
    }

    private void explainEdges(Subgraph subgraph, List<Diagram.Edge> edges) {
        boolean paired = request.other.isPresent();
        boolean counted = edges.stream().anyMatch(edge -> !edge.count().isEmpty());
        if (edges.stream().anyMatch(edge -> !edge.probability().isEmpty())) {
            caption.say("An edge gives its probability from its node"
                    + (paired
                            ? ", as first | second where they differ."
                            : counted ? " and, in brackets, its count." : "."));
        } else if (counted) {
            caption.say("An edge gives its count in brackets.");
        }
        if (edges.stream().anyMatch(edge -> edge.count().contains(SubgraphDiagram.POOLED))) {
            caption.say(
                    SubgraphDiagram.POOLED + " marks a count over the whole stage, which can exceed the edge's own.");
        }
        if (counted && style.shows(Label.PROBABILITIES)) {
            caption.sayIfSmoothed(stages(subgraph));
        }
        if (stages(subgraph).anyMatch(StageView::hasProbabilities) && style.edgeWidth > 0) {
            caption.say("The wider an edge, the likelier it is to be taken overall"
                    + (paired ? ", in the first model." : "."));
        }
        if (edges.stream().anyMatch(edge -> edge.pen().dash() != Pen.Dash.SOLID)) {
            caption.say("A dashed edge has probability 0" + (paired ? " in the first model." : "."));
        }
    }

    private static Stream<StageView> stages(Subgraph subgraph) {
        return subgraph.vertices().stream().flatMap(vertex -> vertex.situation().stages().stream());
    }

    private void noteOmissions(Subgraph subgraph, OptionalInt depth, @Nullable LikelyPaths paths) {
        if (subgraph.isCut()) {
            caption.note("The paths are cut after " + Decimals.count(depth.orElseThrow(), "variable") + ".");
        }
        if (paths != null) {
            caption.note((paths.exact() ? "Drawn: the likeliest " : "Drawn: the likeliest that a beam search found, ")
                    + Decimals.count(paths.count(), "path") + ", with probability "
                    + style.probability(paths.probability())
                    + " in all.");
        }
        if (merged && (subgraph.isCut() || paths != null)) {
            caption.note("Nodes are merged where what is drawn of their futures agrees.");
        }
        if (subgraph.isFolded()) {
            caption.note(
                    merged
                            ? "Edges of probability 0 into unobserved situations are left out."
                            : "What follows an unobserved situation is folded away.");
        }
        if (subgraph.isBrief()) {
            caption.note("Where paths end, each stage's edges are drawn at only one of its nodes.");
        }
    }
}
