package dev.floret.draw.situation;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.model.ChainEventGraph;
import dev.floret.model.GraphStage;
import dev.floret.model.Points;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.TooLargeException;
import dev.floret.model.WrittenTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What is drawn: a model, or a hand-written tree, whose stages a model cannot always keep. */
public final class PlottedModel {
    /** A graph up to this size is worth building: it names the positions, and makes any pass over the tree short. */
    private static final int MOST_POSITIONS = 50_000;

    private final Supplier<StagedTree> model;
    private final Optional<WrittenTree> written;

    public PlottedModel(StagedTree model) {
        this.model = () -> model;
        this.written = Optional.empty();
    }

    public PlottedModel(WrittenTree tree) {
        this.model = tree::toStagedTree;
        this.written = Optional.of(tree);
    }

    public StagedTree model() {
        return model.get();
    }

    public Optional<WrittenTree> written() {
        return written;
    }

    public List<Variable> variables() {
        return written.map(WrittenTree::variables).orElseGet(() -> model().variables());
    }

    public Variable variable(String name) {
        return variables().get(Names.indexOf(name, Variable.names(variables()), "variable"));
    }

    public Stratum stratum(String variable) {
        return model().stratum(model().eventTree().indexOf(variable));
    }

    /** A hand-written tree has none. */
    public Optional<Points> points(String variable) {
        return written.isPresent() ? Optional.empty() : stratum(variable).points();
    }

    /** A column past which no path meets a variable. The paths of a hand-written tree need follow no order. */
    public int lastColumn(String variable) {
        return written.isPresent() ? Integer.MAX_VALUE : model().eventTree().indexOf(variable);
    }

    /** The root. Only a tree that names no variables has positions that may span them. */
    public Situation root(boolean maySpan) {
        if (written.isPresent()) {
            return Situations.of((maySpan ? written.get() : written.get().withVariableNames()).graph());
        }
        try {
            return Situations.of(ChainEventGraph.of(model(), MOST_POSITIONS));
        } catch (TooLargeException e) {
            return Situations.of(model());
        }
    }

    /** The root under evidence, which needs the graph. */
    public Situation root(Map<String, List<String>> evidence) {
        ChainEventGraph graph = written.map(tree -> tree.withVariableNames().graph())
                .orElseGet(() -> ChainEventGraph.of(model(), MOST_POSITIONS));
        return new ConditionedPosition(graph, graph.given(evidence), Situations.of(graph));
    }

    /** The variable that the user cares most about: the one chosen, or else the model's target. */
    public Optional<String> outcome(Optional<String> chosen) {
        return chosen.or(() -> model().fit().flatMap(fit -> fit.provenance().target()));
    }

    /** The variables, from the one whose stages are likely to matter most: the outcome, then those with most stages. */
    public List<String> byInterest(Optional<String> chosen) {
        StagedTree tree = model();
        Optional<String> target = outcome(chosen);
        List<String> names = new ArrayList<>(tree.order());
        Collections.reverse(names);
        names.sort(Comparator.comparingInt(name -> target.equals(Optional.of(name))
                ? Integer.MIN_VALUE
                : -tree.stages(name).size()));
        return names;
    }

    /** Refuses a name that is no stage's. */
    public void requireStage(String name) {
        List<String> names = written.map(tree -> tree.stages().stream().map(GraphStage::name))
                .orElseGet(() -> model().strata().stream()
                        .flatMap(stratum -> stratum.stages().stream())
                        .map(stage -> stage.variable().name() + ":" + stage.name()))
                .toList();
        String meant = names.get(Names.indexOf(name, names, "stage"));
        if (!meant.equals(name)) {
            throw new FloretException("write the stage " + Names.quote(name) + " as " + Names.quote(meant));
        }
    }
}
