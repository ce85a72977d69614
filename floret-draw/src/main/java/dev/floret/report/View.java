package dev.floret.report;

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
record View(History history, Viewpoint viewpoint, String chosen, Sections sections, Map<String, String> html) {
    /** A stage that the model does not have is left unchosen. */
    static View of(History history, Viewpoint viewpoint, String stage, Sections sections) {
        Map<String, String> html = sections.top(viewpoint.evidence());
        html.put("score", Templates.render("score", history));
        Distributions beliefs = Distributions.of(
                history.marginals(), viewpoint, sections.figures().drawn());
        html.put("evidence", Templates.render("evidence", beliefs));
        return new View(history, viewpoint, "", sections, html).choosing(stage);
    }

    View choosing(String stage) {
        Optional<StageTools> tools = StageTools.find(model(), stage).map(found -> StageTools.of(model(), found));
        Map<String, String> changed = new LinkedHashMap<>(html);
        changed.put("tools", Templates.render("tools", tools.stream().toList()));
        return new View(history, viewpoint, tools.isPresent() ? stage : "", sections, changed);
    }

    StagedTree model() {
        return history.model();
    }
}
