package dev.floret.report;

import dev.floret.infer.Answer;
import dev.floret.infer.Query;
import dev.floret.io.Decimals;
import dev.floret.model.StagedTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The distributions of the variables given the evidence, beside those without it.
 *
 * @param given the evidence in words; empty for none
 * @param choices every variable, as a choice of what to draw
 */
record Beliefs(String given, String chance, List<Belief> beliefs, String leftOut, List<Choice> choices) {
    private static final int MOST_VARIABLES = 40;
    private static final int VARIABLES_OF_A_WIDE_MODEL = 6;
    private static final int MOST_LEVELS = 50;
    private static final Answer NEVER = new Answer(Double.NEGATIVE_INFINITY, 0);

    /** A share of an answer that rests on no data is worth a remark from here on. */
    private static final double NOTABLE = 0.005;

    record Belief(String variable, List<Level> levels, String remark) {}

    record Level(String id, String level, boolean pressed, String probability, String width, String before) {}

    record Choice(String name, boolean selected) {}

    static Beliefs of(Marginals marginals, Viewpoint viewpoint) {
        StagedTree model = marginals.model();
        Query query = Query.of(model).given(viewpoint.event());
        List<Belief> beliefs = shown(model, viewpoint).parallelStream()
                .map(variable -> belief(variable, marginals, query, viewpoint))
                .toList();
        boolean any = !viewpoint.evidence().isEmpty();
        return new Beliefs(
                any ? viewpoint.event().toString() : "",
                any ? shown(Query.of(model).answer(viewpoint.event())) : "",
                beliefs,
                Words.leftOut(model.order().size() - beliefs.size(), "variable"),
                model.order().stream()
                        .map(name -> new Choice(name, viewpoint.focus().equals(Optional.of(name))))
                        .toList());
    }

    /** All variables or, of a wide model, those with evidence and the one in focus with some of its parents. */
    private static List<String> shown(StagedTree model, Viewpoint viewpoint) {
        List<String> order = model.order();
        if (order.size() <= MOST_VARIABLES) {
            return order;
        }
        List<String> near = new ArrayList<>();
        viewpoint.focus().ifPresent(focus -> {
            near.add(focus);
            Arrays.stream(model.stratum(order.indexOf(focus)).map().parents())
                    .forEach(parent -> near.add(order.get(parent)));
        });
        Set<String> shown = new HashSet<>(viewpoint.evidence().keySet());
        (near.isEmpty() ? order : near)
                .stream().limit(VARIABLES_OF_A_WIDE_MODEL).forEach(shown::add);
        return order.stream().filter(shown::contains).toList();
    }

    private static Belief belief(String variable, Marginals marginals, Query query, Viewpoint viewpoint) {
        Map<String, Answer> before = marginals.of(variable);
        Map<String, Answer> after = viewpoint.evidence().isEmpty() ? before : query.distribution(variable);
        List<String> given = viewpoint.evidence().getOrDefault(variable, List.of());
        Map<String, Double> prominence = new LinkedHashMap<>();
        before.forEach((level, answer) -> prominence.put(level, given.contains(level) ? 1 : answer.probability()));
        int place = marginals.model().order().indexOf(variable);
        List<Level> levels = new ArrayList<>();
        Words.largest(prominence, MOST_LEVELS).keySet().forEach(level -> {
            Answer answer = after.getOrDefault(level, NEVER);
            levels.add(new Level(
                    "level-" + place + "-" + levels.size(),
                    level,
                    given.contains(level),
                    shown(answer),
                    Words.width(answer.probability()),
                    viewpoint.evidence().isEmpty()
                            ? ""
                            : Words.width(before.getOrDefault(level, NEVER).probability())));
        });
        double unobserved =
                after.values().stream().mapToDouble(Answer::throughUnobserved).sum();
        return new Belief(
                variable,
                levels,
                (unobserved < NOTABLE
                                ? ""
                                : Decimals.fixed(100 * unobserved, 0) + "% of this rests on stages without data. ")
                        + Words.leftOut(after.size() - levels.size(), "rarer level"));
    }

    private static String shown(Answer answer) {
        return Words.probability(answer.probability())
                + (answer.isSampled() ? " ± " + Decimals.probability(answer.standardError(), 1) : "");
    }
}
