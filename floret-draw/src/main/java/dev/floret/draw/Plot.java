package dev.floret.draw;

import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.draw.paint.Caption;
import dev.floret.draw.situation.LikelyPaths;
import dev.floret.draw.situation.OutcomeRisk;
import dev.floret.draw.situation.PlottedModel;
import dev.floret.draw.view.BarsView;
import dev.floret.draw.view.Drawing;
import dev.floret.draw.view.NetworkView;
import dev.floret.draw.view.ParentsView;
import dev.floret.draw.view.PlotOptions;
import dev.floret.draw.view.PointsView;
import dev.floret.draw.view.TreeView;
import dev.floret.infer.Intervals;
import dev.floret.io.ModelSource;
import dev.floret.model.Context;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Says what to draw of a model: {@code Plot.of(model).withKind(Kind.TREE).draw().write(file)}. No two labels of a
 * picture overlap. A model that is too large gets a view of a part, and {@link Picture#notes} says what is left out.
 * Immutable: each option returns a copy.
 */
public final class Plot {
    private static final int HIGHEST_LIMIT = 100_000;

    private final PlottedModel subject;
    private final PlotOptions request;

    public enum Kind {
        /** The chain event graph, which is the default. */
        CEG,
        TREE,
        /** Each stage's probabilities. */
        BARS,
        /** One variable's points, and its probabilities in each band of their total. */
        POINTS,
        /** How one variable's stage follows from its parents: a decision diagram, or its points. */
        PARENTS,
        /** The dependence graph, with its kinds of arc. */
        DAG
    }

    private Plot(PlottedModel subject, PlotOptions request) {
        this.subject = subject;
        this.request = request;
    }

    /** The bars of a fitted model get its {@linkplain Intervals#of usual intervals}. */
    public static Plot of(StagedTree model) {
        PlotOptions request = new PlotOptions();
        request.intervals = model.fit().map(fit -> Intervals.of(model));
        return new Plot(new PlottedModel(model), request);
    }

    /** A hand-written tree keeps its stages and their names. */
    public static Plot of(WrittenTree tree) {
        return new Plot(new PlottedModel(tree), new PlotOptions());
    }

    public static Plot of(ModelSource source) {
        return source.written().map(Plot::of).orElseGet(() -> of(source.model()));
    }

    public Plot withKind(Kind kind) {
        return with(copy -> copy.kind = kind);
    }

    public Plot withStyle(Style style) {
        style.theme.colours.keySet().forEach(subject::requireStage);
        return with(copy -> copy.style = style.theme);
    }

    /** Draws only what follows a path from the root, given as the level of each variable on it. */
    public Plot from(Map<String, String> path) {
        Map<String, String> named = new LinkedHashMap<>();
        for (Variable variable : subject.variables()) {
            path.entrySet().stream()
                    .filter(step -> subject.variable(step.getKey()).equals(variable))
                    .forEach(step -> named.put(variable.name(), variable.label(variable.outcome(step.getValue()))));
        }
        named.values().removeIf(Variable.DOES_NOT_APPLY::equals);
        return with(copy -> copy.from = named);
    }

    /**
     * Draws each edge's probability given that some variables take one of some levels. Drawing then throws a {@link
     * dev.floret.model.TooLargeException} if the model is too large, unless a depth or a number of paths is chosen.
     */
    public Plot given(Map<String, List<String>> evidence) {
        Map<String, List<String>> named =
                Context.named(subject.variables(), evidence).levels();
        return with(copy -> copy.evidence = named);
    }

    /** Draws one variable: over its parents, or its bars alone, or with its neighbours in the dependence graph. */
    public Plot withVariable(String name) {
        return with(copy -> copy.variable = Optional.of(subject.variable(name).name()));
    }

    /** Keeps one variable in the picture if only a part of the model fits. */
    public Plot featuring(String name) {
        return with(copy -> copy.featured = Optional.of(subject.variable(name).name()));
    }

    /** Draws only so many variables, from the first that is drawn. */
    public Plot withDepth(int variables) {
        return with(copy -> copy.depth = positive(variables, "the depth"));
    }

    /** Draws only the likeliest paths. In a very large tree the search may miss some, and then the notes say so. */
    public Plot withPaths(int count) {
        if (count > LikelyPaths.MOST) {
            throw new IllegalArgumentException(
                    "the number of paths must be at most " + LikelyPaths.MOST + ", not " + count);
        }
        return with(copy -> copy.paths = positive(count, "the number of paths"));
    }

    /** The most nodes, or rows of bars, to draw. It also lifts the default limit on columns. */
    public Plot withLimit(int count) {
        if (count > HIGHEST_LIMIT) {
            throw new IllegalArgumentException("the limit must be at most " + HIGHEST_LIMIT + ", not " + count);
        }
        return with(copy -> copy.limit = positive(count, "the limit"));
    }

    /** Orders each column by the probability that a variable goes on to take one of some levels, highest first. */
    public Plot orderedByRisk(String variable, List<String> levels) {
        Variable named = subject.variable(variable);
        List<String> labels =
                levels.stream().map(level -> named.label(named.outcome(level))).toList();
        if (labels.isEmpty() || labels.contains(Variable.DOES_NOT_APPLY)) {
            throw new IllegalArgumentException("a risk is that of one or more levels of " + Names.quote(named.name()));
        }
        return with(copy -> copy.risk = Optional.of(new OutcomeRisk.Outcome(named.name(), labels)));
    }

    /** Draws the unobserved branches too, and every leaf of a large tree. */
    public Plot unfolded() {
        return with(copy -> copy.fold = false);
    }

    /** Draws how the stages, or in a dependence graph the arcs, differ from those of another plot's model. */
    public Plot against(Plot other) {
        return with(copy -> copy.other = Optional.of(other.subject));
    }

    /** The intervals on the bars, which must be those of this model; null for none. */
    public Plot withIntervals(@Nullable Intervals intervals) {
        return with(copy -> copy.intervals = Optional.ofNullable(intervals));
    }

    /** Lays the picture out. The time grows about as the edges drawn, and the result is always the same. */
    public Picture draw() {
        request.validate();
        Drawing drawing = switch (request.kind) {
            case CEG, TREE -> new TreeView(subject, request).draw();
            case BARS -> new BarsView(subject, request, new Caption()).draw();
            case POINTS -> new PointsView(subject, request, new Caption()).draw();
            case PARENTS -> new ParentsView(subject, request, new Caption()).draw();
            case DAG -> new NetworkView(subject, request).draw(new Caption());
        };
        return new Picture(drawing, drawing.scene(), OptionalInt.empty());
    }

    private Plot with(Consumer<PlotOptions> change) {
        PlotOptions copy = request.copy();
        change.accept(copy);
        return new Plot(subject, copy);
    }

    private static OptionalInt positive(int count, String what) {
        if (count < 1) {
            throw new IllegalArgumentException(what + " must be 1 or more, not " + count);
        }
        return OptionalInt.of(count);
    }
}
