package dev.floret.draw;

import dev.floret.compare.DependenceGraph;
import dev.floret.data.Names;
import dev.floret.draw.Style.Label;
import dev.floret.io.Decimals;
import dev.floret.model.TooLargeException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Draws a staged tree or its chain event graph. What is too large gives way to one variable over its parents or,
 * failing that, to the start of the likeliest paths.
 */
final class TreeView {
    private static final int MOST_NODES = 400;
    private static final int MOST_COLUMNS = 16;
    private static final int FALLBACK_LEAVES = 64;
    private static final int FALLBACK_PATHS = 20;
    private static final int FALLBACK_DEPTH = 8;
    private static final int DEPTH_WITHOUT_PROBABILITIES = 3;
    private static final int NODES_ON_PATHS = 10_000;
    private static final int EVERY_COLUMN = Integer.MAX_VALUE / 2;

    private final Subject subject;
    private final Request request;
    private final Style style;
    private final boolean merged;
    private final Caption caption = new Caption();
    private int limit;

    TreeView(Subject subject, Request request) {
        this.subject = subject;
        this.request = request;
        this.style = request.style;
        this.merged = request.kind == Plot.Kind.CEG;
        this.limit = request.limit.orElse(MOST_NODES);
    }

    Picture draw() {
        if (request.variable.isPresent()) {
            return orLikeliest(start(overParents(DependenceGraph.of(subject.model()), request.variable.get())), 0);
        }
        boolean whole = request.from.isEmpty() && request.depth.isEmpty() && request.paths.isEmpty();
        if (!whole || subject.written().isPresent()) {
            Situation start = start(root(whole));
            return orLikeliest(start, subject.variables().size() - start.column());
        }
        try {
            requireFewColumns(subject.variables().size());
            return picture(root(true), request.depth, request.paths);
        } catch (TooLargeException e) {
            caption.note("This is a part of the model: " + e.getMessage() + ".");
        }
        if (request.other.isPresent()) {
            return new NetworkView(subject, request).draw(caption);
        }
        limit = Math.max(limit, MOST_NODES);
        Optional<Situation> small = someVariable();
        return small.isPresent() ? orLikeliest(small.get(), 0) : likeliest(root(false));
    }

    private Situation root(boolean whole) {
        boolean maySpan = whole && merged && request.risk.isEmpty() && request.other.isEmpty();
        Situation root = subject.root(maySpan);
        return request.other
                .map(other -> new Pairing(root, other.root(false)).root())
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
                    .map(Risk.Outcome::variable)
                    .or(() -> subject.byInterest().stream()
                            .filter(name -> !graph.parents(name).isEmpty())
                            .filter(name -> graph.configurations(name).doubleValue()
                                            * subject.variable(name).levels().size()
                                    <= FALLBACK_LEAVES)
                            .findFirst())
                    .map(name -> overParents(graph, name));
        } catch (TooLargeException e) {
            return Optional.empty();
        }
    }

    private Situation overParents(DependenceGraph graph, String variable) {
        Situation root = Situations.overParents(subject.model(), graph, variable);
        int others = subject.variables().size() - graph.parents(variable).size() - 1;
        caption.note(
                "Only " + variable + " is drawn, over the variables that it depends on, whose grey nodes are no stages"
                        + (others == 0
                                ? "."
                                : "; " + Decimals.count(others, "other variable") + (others == 1 ? " is" : " are")
                                        + " summed out."));
        return root;
    }

    /** All that follows a situation, if it fits. The columns are those of the model that it has yet to cross. */
    private Picture orLikeliest(Situation start, int columns) {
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

    private Picture likeliest(Situation start) {
        if (!start.stage().hasProbabilities()) {
            return picture(start, OptionalInt.of(DEPTH_WITHOUT_PROBABILITIES), OptionalInt.empty());
        }
        return picture(start, OptionalInt.of(request.depth.orElse(FALLBACK_DEPTH)), OptionalInt.of(FALLBACK_PATHS));
    }

    private void requireFewColumns(int columns) {
        if (columns > MOST_COLUMNS && request.limit.isEmpty()) {
            throw new TooLargeException("its " + Decimals.count(columns, "variable") + " are too many for a page");
        }
    }

    private Picture picture(Situation start, OptionalInt depth, OptionalInt count) {
        int end = start.column() + Math.min(EVERY_COLUMN, depth.orElse(EVERY_COLUMN));
        Optional<Risk> risk = request.risk.map(outcome -> new Risk(outcome, subject.lastColumn(outcome.variable())));
        if (risk.isPresent() && Double.isNaN(risk.get().from(start))) {
            throw new IllegalArgumentException("no path of this picture goes on to "
                    + Names.quote(request.risk.orElseThrow().variable()) + ", so it cannot be ordered by that risk");
        }
        LikelyPaths paths = count.isPresent() ? LikelyPaths.of(start, count.getAsInt(), end) : null;
        Sketch.Rules rules = new Sketch.Rules(
                merged,
                request.fold && !merged,
                end,
                paths == null ? limit : Math.max(limit, NODES_ON_PATHS),
                situation -> risk.map(known -> known.from(situation)).orElse(Double.NaN));
        Sketch sketch = new Sketch(start, rules, paths == null ? null : paths.root());
        explain(sketch, start);
        noteOmissions(sketch, depth, paths);
        return Picture.of(SketchDiagram.of(sketch, style), caption, style);
    }

    private void explain(Sketch sketch, Situation start) {
        List<StageView> stages =
                sketch.spots().stream().map(spot -> spot.situation().stage()).toList();
        String kind = merged ? "Chain event graph" : "Staged tree";
        if (start instanceof Pairing.Pair) {
            caption.say(kind + " of two models.");
            caption.say(
                    "A split node is a situation whose stage holds other situations in the first model (left) than"
                            + " in the second (right); grey ones agree. Probabilities that differ are given as first | second.");
        } else {
            caption.say(kind + ".");
            caption.say(
                    subject.written().isPresent()
                            ? "Nodes of one colour and name share a stage."
                            : "Within a column, nodes of one colour and number share a stage.");
            if (style.shows(Label.COUNTS) && stages.stream().anyMatch(stage -> stage.sampleSize() > 0)) {
                caption.say("In brackets is the count of a level over the whole stage.");
            }
        }
        if (start.stage().hasProbabilities() && style.edgeWidth() > 0) {
            caption.say("The wider an edge, the more probability flows along it.");
        }
        if (stages.stream().anyMatch(stage -> stage.role() == StageView.Role.UNOBSERVED)) {
            caption.say("The data never reached a dashed node.");
        }
        request.risk.ifPresent(outcome ->
                caption.say("Above a node is the probability from there that " + outcome + "; the highest is on top."));
    }

    private void noteOmissions(Sketch sketch, OptionalInt depth, @Nullable LikelyPaths paths) {
        if (sketch.isCut()) {
            caption.note("The paths are cut after " + Decimals.count(depth.orElseThrow(), "variable") + ".");
        }
        if (paths != null) {
            caption.note((paths.exact() ? "Drawn: the likeliest " : "Drawn: the likeliest that a beam search found, ")
                    + Decimals.count(paths.count(), "path") + ", with probability "
                    + style.probability(paths.probability())
                    + " in all.");
        }
        if (merged && (sketch.isCut() || paths != null)) {
            caption.note("Nodes are merged where what is drawn of their futures agrees.");
        }
        if (sketch.folded() > 0) {
            caption.note(
                    "What follows " + Decimals.count(sketch.folded(), "unobserved situation") + " is folded away.");
        }
    }
}
