package dev.floret.report.section;

import dev.floret.draw.HeatMap;
import dev.floret.draw.Picture;
import dev.floret.draw.Style;
import dev.floret.io.result.staging.OrderReport;
import dev.floret.io.result.staging.PosteriorReport;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import dev.floret.posterior.Posterior;
import java.util.List;
import java.util.Optional;

/**
 * The section on how far the stages and the order can be trusted.
 *
 * @param posterior the HTML of one variable's posterior; empty without the model's rows
 * @param order the HTML of what the order can tell
 */
record Certainty(String posterior, String heatMap, long widest, String order) {
    private static final int MOST_PAIRS = 40;

    /** The posterior is kept to as many situations as are exact, so that the page stays quick. */
    static Certainty of(Subject subject, Optional<String> featured) {
        StagedTree model = subject.model();
        String variable = featured.orElse(model.order().get(model.order().size() - 1));
        String order = order(model);
        try {
            return subject.baselines()
                    .map(baselines -> new PosteriorReport(Posterior.of(model, baselines.data())
                            .withVariables(List.of(variable))
                            .withMostSituations(Posterior.MOST_EXACT)))
                    .map(posterior -> of(posterior, order))
                    .orElseGet(() -> new Certainty("", "", 0, order));
        } catch (TooLargeException e) {
            return new Certainty("", "", 0, order);
        }
    }

    private static Certainty of(PosteriorReport posterior, String order) {
        Picture picture = HeatMap.ofPosterior(posterior.variables(), Style.defaults());
        boolean hasPairs = posterior.variables().get(0).situations().size() > 1;
        return new Certainty(
                posterior.besideHeatMap().html(), hasPairs ? picture.svg() : "", Math.round(picture.width()), order);
    }

    private static String order(StagedTree model) {
        try {
            return new OrderReport(model, MOST_PAIRS).html();
        } catch (TooLargeException e) {
            return "";
        }
    }
}
