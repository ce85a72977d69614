package dev.floret.io.table;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.learn.Learner;
import dev.floret.learn.Preparation;
import dev.floret.panel.Panel;
import dev.floret.panel.Timeline;
import dev.floret.remedy.Note;
import dev.floret.shape.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the filter questions among a panel's covariates, where "does not apply" is a level like any other. */
final class CovariateSkips {
    private CovariateSkips() {}

    /** The panel with those skips marked. What was found is added to the notes. */
    static Panel mark(Panel panel, List<Note> notes) {
        Timeline timeline = panel.timeline();
        List<String> names = Variable.names(timeline.covariates().stream()
                .filter(covariate -> !covariate.levels().contains(Variable.DOES_NOT_APPLY))
                .toList());
        if (names.size() < 2 || panel.people().select(names).isComplete()) {
            return panel;
        }
        Preparation found = Learner.defaults().prepare(panel.people().select(names));
        notes.addAll(SkipNotes.of(found));
        Map<String, List<String>> columns = new LinkedHashMap<>();
        timeline.measures().forEach(measure -> columns.put(measure.name(), measure.columns()));
        return Panel.wide(found.coding().mark(panel.people()), columns, timeline.waves(), timeline.keys());
    }

    /** A model's rows, with the skips that they show of the covariates that have that level but do not spell it out. */
    static Dataset mark(Dataset people, int covariates) {
        List<Variable> bare = new ArrayList<>(people.variables());
        List<String> followUps = new ArrayList<>();
        for (int v = 0; v < covariates; v++) {
            List<String> levels = bare.get(v).levels();
            int last = levels.size() - 1;
            if (last > 0 && levels.get(last).equals(Variable.DOES_NOT_APPLY) && people.totals(v)[last] == 0) {
                bare.set(v, bare.get(v).withLevels(levels.subList(0, last)));
                followUps.add(bare.get(v).name());
            }
        }
        if (followUps.isEmpty()) {
            return people;
        }
        return Shape.defaults()
                .findSkips(people.conformTo(bare.subList(0, covariates)), followUps)
                .coding()
                .mark(people.conformTo(bare))
                .conformTo(people.variables());
    }
}
