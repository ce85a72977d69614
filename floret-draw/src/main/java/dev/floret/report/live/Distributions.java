package dev.floret.report.live;

import dev.floret.infer.Answer;
import dev.floret.infer.Overview;
import dev.floret.infer.Query;
import dev.floret.io.Decimals;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The distributions of the variables given the evidence, beside those without it.
 *
 * @param given the evidence in words; empty for none
 * @param sampled whether any probability is an estimate
 * @param choices every variable, as a choice of what to draw
 */
record Distributions(
        String given, String chance, List<Belief> beliefs, boolean sampled, String leftOut, List<Choice> choices) {
    private static final int MOST_VARIABLES = 40;
    private static final int MOST_PARENTS = 20;
    private static final int MOST_LEVELS = 50;
    private static final int MOST_LEVELS_IN_SIGHT = 5;
    private static final Answer NEVER = new Answer(Double.NEGATIVE_INFINITY, 0);

    /** A share of an answer that rests on no data is worth a remark from here on. */
    private static final double NOTABLE = 0.005;

    record Belief(String variable, boolean isOutcome, List<Level> levels, String remark) {
        boolean staysInSight() {
            return isOutcome && levels.size() <= MOST_LEVELS_IN_SIGHT;
        }
    }

    record Level(String id, String level, boolean pressed, String probability, String width, String before) {}

    /** Of a wide model, only the variables that are drawn or given, the outcome and its parents are shown. */
    static Distributions of(Marginals marginals, Viewpoint viewpoint, Set<String> drawn, String outcome) {
        StagedTree model = marginals.model();
        List<String> shown = shown(model, viewpoint, drawn, outcome);
        boolean any = !viewpoint.evidence().isEmpty();
        Overview before = marginals.of(shown);
        Overview after = any ? Query.of(model).given(viewpoint.event()).overview(shown) : before;
        List<Belief> beliefs = new ArrayList<>();
        after.distributions()
                .forEach((variable, answers) -> beliefs.add(belief(
                        variable,
                        variable.equals(outcome),
                        model.eventTree().indexOf(variable),
                        before.distributions().getOrDefault(variable, answers),
                        answers,
                        viewpoint)));
        return new Distributions(
                any ? viewpoint.event().toString() : "",
                shown(after.evidence()),
                beliefs,
                after.isSampled(),
                Words.leftOut(model.order().size() - beliefs.size(), "variable"),
                model.order().stream()
                        .map(name -> new Choice(
                                name,
                                name + " over its parents",
                                viewpoint.focus().equals(Optional.of(name))))
                        .toList());
    }

    private static List<String> shown(StagedTree model, Viewpoint viewpoint, Set<String> drawn, String outcome) {
        List<String> order = model.order();
        if (order.size() <= MOST_VARIABLES) {
            return order;
        }
        Set<String> shown = new HashSet<>(drawn);
        shown.addAll(viewpoint.evidence().keySet());
        shown.add(outcome);
        Stratum stratum = model.stratum(order.indexOf(outcome));
        // Points are listed from the strongest.
        IntStream byPoints = stratum.points().stream()
                .flatMap(points -> points.items().stream())
                .flatMapToInt(item -> IntStream.of(item.where().constrained()));
        IntStream.concat(byPoints, IntStream.of(stratum.map().parents()))
                .distinct()
                .limit(MOST_PARENTS)
                .forEach(parent -> shown.add(order.get(parent)));
        return order.stream().filter(shown::contains).toList();
    }

    private static Belief belief(
            String variable,
            boolean isOutcome,
            int place,
            Map<String, Answer> before,
            Map<String, Answer> after,
            Viewpoint viewpoint) {
        List<String> given = viewpoint.evidence().getOrDefault(variable, List.of());
        ToDoubleFunction<String> prominence = level ->
                given.contains(level) ? 1 : before.getOrDefault(level, NEVER).probability();
        List<Level> levels = new ArrayList<>();
        Words.largest(List.copyOf(before.keySet()), prominence, MOST_LEVELS).forEach(level -> {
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
                isOutcome,
                levels,
                (unobserved < NOTABLE
                                ? ""
                                : Decimals.fixed(100 * unobserved, 0) + "% of this rests on stages without data. ")
                        + Words.leftOut(after.size() - levels.size(), "rarer level"));
    }

    private static String shown(Answer answer) {
        return answer.isSampled()
                ? Decimals.probability(answer.probability(), 2) + " ± "
                        + Decimals.probability(answer.standardError(), 1)
                : Words.probability(answer.probability());
    }
}
