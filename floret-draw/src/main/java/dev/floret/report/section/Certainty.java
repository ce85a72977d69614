package dev.floret.report.section;

import dev.floret.draw.HeatMap;
import dev.floret.io.result.staging.OrderReport;
import dev.floret.io.result.staging.PosteriorReport;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import dev.floret.posterior.Posterior;
import dev.floret.report.page.Figure;
import java.util.List;
import java.util.Optional;

/**
 * The section on how far the stages and the order can be trusted.
 *
 * @param posterior the HTML of one variable's posterior; empty without the model's rows, or with many situations
 * @param order the HTML of what the order can tell
 * @param folded whether that is too long to be laid open
 */
record Certainty(
        String variable, boolean fitted, String posterior, List<Figure> heatMap, String order, boolean folded) {
    private static final int MOST_PAIRS = 40;
    private static final int MOST_VARIABLES_OPEN = 6;

    static Certainty of(Subject subject, String variable, Parents parents) {
        Optional<PosteriorReport> posterior = posterior(subject, variable, parents.names());
        return new Certainty(
                variable,
                subject.model().fit().isPresent(),
                posterior.map(found -> found.besideHeatMap().html()).orElse(""),
                posterior.stream()
                        .map(PosteriorReport::variables)
                        .filter(found -> found.get(0).situations().size() > 1)
                        .map(found -> Figure.of(
                                "pairs", "Situations that share a stage", HeatMap.ofPosterior(found, Figure.STYLE)))
                        .toList(),
                order(subject.model()),
                subject.model().order().size() > MOST_VARIABLES_OPEN);
    }

    /**
     * Only where it is exact, so that the page stays quick, and over all the variable's parents, since one over fewer
     * would be about other stages than the model's.
     */
    private static Optional<PosteriorReport> posterior(Subject subject, String variable, List<String> parents) {
        StagedTree model = subject.model();
        List<String> earlier = model.order().subList(0, model.eventTree().indexOf(variable));
        if (!areFew(model, parents)) {
            return Optional.empty();
        }
        try {
            return subject.baselines()
                    .map(baselines -> new PosteriorReport(Posterior.of(model, baselines.data())
                            .withVariables(List.of(variable))
                            .withParents(areFew(model, earlier) ? List.of() : parents)
                            .withMostSituations(Posterior.MOST_EXACT)));
        } catch (TooLargeException e) {
            return Optional.empty();
        }
    }

    private static boolean areFew(StagedTree model, List<String> variables) {
        double situations = variables.stream()
                .mapToDouble(name ->
                        model.variables().get(model.eventTree().indexOf(name)).arity())
                .reduce(1, (product, arity) -> product * arity);
        return situations <= Posterior.MOST_EXACT;
    }

    private static String order(StagedTree model) {
        try {
            return new OrderReport(model, MOST_PAIRS).html();
        } catch (TooLargeException e) {
            return "";
        }
    }
}
