package dev.floret.report.section;

import dev.floret.compare.DependenceGraph;
import dev.floret.infer.Intervals;
import dev.floret.io.Decimals;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.report.page.Figure;
import dev.floret.report.page.Packed;
import dev.floret.report.page.Templates;
import dev.floret.report.page.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each variable under a heading that says what it depends on, over its picture, its points and its stages. */
final class VariableList {
    private static final int MOST_VARIABLES = 2_000;
    // In probabilities.
    private static final int BUDGET_OF_OUTCOME = 4_000;
    private static final int BUDGET_OF_OTHERS = 200_000;
    private static final int MOST_WRITTEN_ROWS = 1_200;
    // A model of no more is laid open, and needs no search.
    private static final int FEW_VARIABLES = 12;
    private static final int FEW_PROBABILITIES = 250;

    private final Subject subject;
    private final StagedTree model;
    private final String outcome;
    private final Figures figures;
    private final DependenceGraph graph;
    private final Optional<Intervals> intervals;

    /**
     * One variable.
     *
     * @param body its HTML, unless that is {@code packed}
     */
    record Entry(String variable, String size, String dependence, boolean open, String body, String packed) {
        static Entry of(String variable, String size, String dependence, boolean open, String body) {
            return new Entry(variable, size, dependence, open, open ? body : "", open ? "" : Packed.of(body));
        }
    }

    record Body(List<String> parents, List<Figure> figure, StageList stages) {}

    VariableList(Subject subject, String outcome, Figures figures) {
        this.subject = subject;
        this.model = subject.model();
        this.outcome = outcome;
        this.figures = figures;
        this.graph = DependenceGraph.of(model);
        this.intervals = model.fit().map(fit -> Intervals.of(model));
    }

    Parents parentsOf(String variable) {
        return Parents.of(subject.stratum(variable), model, graph);
    }

    /** The section on the outcome's points; empty if it has none. */
    String points() {
        return subject.stratum(outcome)
                .points()
                .map(points -> Templates.render(
                        "points", Map.of("variable", outcome, "table", StageList.PointList.of(points))))
                .orElse("");
    }

    /** The section on the outcome's stages, or on all those of a hand-written tree, which may span variables. */
    String stages() {
        List<Entry> entries = subject.written()
                .map(tree -> StageList.of(tree.graph(), MOST_WRITTEN_ROWS).stream()
                        .map(this::written)
                        .toList())
                .orElseGet(() -> List.of(ofOutcome()));
        return Templates.render(
                "stages",
                Map.of(
                        "title",
                        subject.written().isPresent() ? "Stages" : "Stages of " + outcome,
                        "caveats",
                        StageList.caveats(subject.isSmoothed(), intervals),
                        "entries",
                        entries));
    }

    /** The section on all the variables; empty if the other has said all. */
    String all(boolean withPictures) {
        if (subject.written().isPresent() || model.order().size() == 1) {
            return "";
        }
        List<String> listed = listed();
        int probabilities = model.strata().stream()
                .mapToInt(
                        stratum -> Math.min(FEW_PROBABILITIES + 1, stratum.map().size())
                                * stratum.map().variable().arity())
                .sum();
        boolean open = listed.size() <= FEW_VARIABLES && probabilities <= FEW_PROBABILITIES;
        boolean drawn = withPictures && !(open && figures.graphHasPaths());
        int budget = Math.min(BUDGET_OF_OUTCOME, BUDGET_OF_OTHERS / listed.size());
        return Templates.render(
                "variables",
                Map.of(
                        "closed",
                        !open,
                        "drawn",
                        drawn,
                        "entries",
                        listed.stream()
                                .map(name -> entry(name, budget, open, drawn))
                                .toList(),
                        "leftOut",
                        Words.leftOut(model.order().size() - listed.size(), "variable")));
    }

    /** Past the limit, the outcome and its parents come before the rest. */
    private List<String> listed() {
        Set<String> kept = Stream.of(List.of(outcome), parentsOf(outcome).names(), model.order())
                .flatMap(List::stream)
                .distinct()
                .limit(MOST_VARIABLES)
                .collect(Collectors.toSet());
        return model.order().stream().filter(kept::contains).toList();
    }

    private Entry ofOutcome() {
        Parents parents = parentsOf(outcome);
        StageList stages = StageList.of(model, subject.stratum(outcome), intervals, BUDGET_OF_OUTCOME);
        List<Figure> figure = parents.names().isEmpty()
                ? List.of()
                : figures.besideGraph().stream().toList();
        String body = Templates.render("variable", new Body(parents.inFull(), figure, stages.withoutPoints()));
        return Entry.of(outcome, stages.size(), parents.phrase(), true, body);
    }

    private Entry entry(String variable, int budget, boolean open, boolean drawn) {
        Parents parents = parentsOf(variable);
        Stratum stratum = subject.stratum(variable);
        String size = Decimals.count(stratum.map().stageCount(), "stage");
        if (variable.equals(outcome)) {
            return new Entry(variable, size, parents.phrase(), open, Templates.render("outcome-link", variable), "");
        }
        List<Figure> figure = drawn && !parents.names().isEmpty() ? List.of(figures.overParents(variable)) : List.of();
        String body = Templates.render(
                "variable",
                new Body(
                        open ? parents.inFull() : parents.names(),
                        figure,
                        StageList.of(model, stratum, intervals, budget)));
        return Entry.of(variable, size, parents.phrase(), open, body);
    }

    private Entry written(StageList stages) {
        String dependence = model.order().contains(stages.variable())
                ? parentsOf(stages.variable()).phrase()
                : "";
        String body = Templates.render("variable", new Body(List.of(), List.of(), stages));
        return Entry.of(
                stages.variable(), stages.size(), dependence, model.order().size() <= FEW_VARIABLES, body);
    }
}
