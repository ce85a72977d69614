package dev.floret.io.table;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.learn.Learner;
import dev.floret.learn.Preparation;
import dev.floret.panel.Measure;
import dev.floret.panel.Panel;
import dev.floret.panel.Timeline;
import dev.floret.remedy.Note;
import dev.floret.shape.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Marks the skips of a panel's filter questions. In a panel, "does not apply" is a variable's last level. */
final class PanelSkips {
    private PanelSkips() {}

    /** The panel with its skips marked. What was found is added to the notes. */
    static Panel mark(Panel panel, List<Note> notes) {
        return panel.people().isComplete() ? panel : markWaves(markCovariates(panel, notes), notes);
    }

    /**
     * A model's rows, with the skips that they show of the variables that have such a level. A blank that is left, as in a
     * short table or one that goes past the last wave, is averaged over.
     */
    static Dataset markFor(Timeline timeline, Dataset table) {
        Dataset people = markCovariates(table, timeline.covariates().size());
        List<String> followUps = Variable.names(timeline.measures().stream()
                .map(Measure::variable)
                .filter(PanelSkips::hasSkipLevel)
                .toList());
        if (followUps.isEmpty()
                || timeline.waveOf(people.variables().size() - 1)
                        >= timeline.waves().size()) {
            return people;
        }
        return new WaveSkips(Panel.of(timeline, people), followUps)
                .marked()
                .map(rows -> rows.padded(people.variables()))
                .orElse(people);
    }

    static Variable withoutSkipLevel(Variable variable) {
        return variable.withTrueSkip().withSkippable(false);
    }

    private static boolean hasSkipLevel(Variable variable) {
        return variable.withTrueSkip().skippable();
    }

    private static Panel markCovariates(Panel panel, List<Note> notes) {
        Timeline timeline = panel.timeline();
        List<String> names = Variable.names(timeline.covariates().stream()
                .filter(covariate -> !covariate.levels().contains(Variable.DOES_NOT_APPLY))
                .toList());
        if (names.size() < 2) {
            return panel;
        }
        Preparation found = Learner.defaults().prepare(panel.people().select(names));
        notes.addAll(SkipNotes.of(found));
        Dataset marked = found.coding().mark(panel.people());
        List<Variable> covariates = marked.variables().stream()
                .limit(timeline.covariates().size())
                .map(covariate -> covariate.withLevels(covariate.labels()).withSkippable(false))
                .toList();
        return Panel.of(
                new Timeline(covariates, timeline.measures(), timeline.waves(), timeline.ending(), timeline.keys()),
                marked);
    }

    private static Panel markWaves(Panel panel, List<Note> notes) {
        List<Measure> measures = panel.timeline().measures();
        if (measures.size() == 1) {
            return panel;
        }
        WaveSkips skips =
                new WaveSkips(panel, measures.stream().map(Measure::name).toList());
        Optional<Dataset> marked = skips.marked();
        marked.ifPresent(rows -> notes.addAll(skips.notes()));
        return marked.map(rows -> of(panel.timeline(), rows)).orElse(panel);
    }

    /** A table that spells out a covariate's skips means something else by a blank. */
    private static Dataset markCovariates(Dataset people, int covariates) {
        List<Variable> bare = new ArrayList<>(people.variables());
        List<String> followUps = new ArrayList<>();
        for (int v = 0; v < covariates; v++) {
            if (hasSkipLevel(bare.get(v)) && people.totals(v)[bare.get(v).arity() - 1] == 0) {
                bare.set(v, withoutSkipLevel(bare.get(v)));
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

    /** The panel of some rows in a timeline's columns, whose skips become levels. */
    private static Panel of(Timeline timeline, Dataset rows) {
        Map<String, List<String>> columns = new LinkedHashMap<>();
        timeline.measures().forEach(measure -> columns.put(measure.name(), measure.columns()));
        Map<String, List<String>> absorbing = timeline.measures().stream()
                .filter(measure -> !measure.absorbing().isEmpty())
                .collect(Collectors.toMap(Measure::name, Measure::absorbing));
        Panel panel = Panel.wide(rows, columns, timeline.waves(), timeline.keys());
        return absorbing.isEmpty() ? panel : panel.withAbsorbing(absorbing);
    }
}
