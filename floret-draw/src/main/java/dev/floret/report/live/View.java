package dev.floret.report.live;

import dev.floret.data.Dataset;
import dev.floret.model.StagedTree;
import dev.floret.report.page.Templates;
import dev.floret.report.section.Sections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What an exploration shows at one moment.
 *
 * @param chosen the stage that is lit; empty for none
 * @param html the top sections and the controls that follow the model, by id
 */
public record View(History history, Viewpoint viewpoint, String chosen, Sections sections, Map<String, String> html) {
    private static final String CONDITIONAL = "conditional";

    public static View of(History history, Viewpoint viewpoint, Sections sections, Host host) {
        Step step = history.step();
        Map<String, String> html = sections.top(viewpoint.evidence());
        html.put("steps", Templates.render("live/steps", history));
        html.put("score", Templates.render("live/score", history));
        html.put("keep", Downloads.model(step.id(), !step.moves().isEmpty(), host.firstIsSaved()));
        html.put("commands", Downloads.commands(host.commands().apply(step.moves())));
        Distributions beliefs =
                Distributions.of(step.marginals(), viewpoint, sections.figures().drawn(), sections.outcome());
        html.put("evidence", Templates.render("live/evidence", beliefs));
        html.put(CONDITIONAL, viewpoint.evidence().isEmpty() ? "" : Templates.render("live/given", beliefs));
        return new View(history, viewpoint, "", sections, html);
    }

    /** A stage that the model does not have is left unchosen. */
    public View choosing(String stage, Dataset rows) {
        Optional<StageTools> tools = StageTools.find(model(), stage).map(found -> StageTools.of(model(), found, rows));
        Map<String, String> changed = new LinkedHashMap<>(html);
        changed.put("tools", Templates.render("live/tools", tools.stream().toList()));
        return new View(history, viewpoint, tools.isPresent() ? stage : "", sections, changed);
    }

    public StagedTree model() {
        return history.model();
    }

    /** The sections of a report that shows what the page does, with the probabilities given any evidence. */
    public Map<String, String> asReport() {
        Map<String, String> all = sections.all(viewpoint.evidence());
        all.put(CONDITIONAL, html.getOrDefault(CONDITIONAL, ""));
        return Sections.inOrder(all);
    }
}
