package dev.floret.panel;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.support.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Lays out one measure's steps as rows: some features, then the measure, then any further features. For one thread. */
final class StepRows {
    private final Timeline timeline;
    private final int measure;
    private final int place;
    private final Feature[] features;
    private final Recall recall;
    private final int[] levels;
    private final int[] row;

    StepRows(Timeline timeline, int measure, List<Feature> before, List<Feature> after) {
        List<Feature> all = Lists.union(before, after);
        this.timeline = timeline;
        this.measure = measure;
        place = before.size();
        features = all.toArray(Feature[]::new);
        recall = new Recall(timeline, all);
        levels = new int[features.length];
        row = new int[features.length + 1];
    }

    List<Variable> variables() {
        List<Variable> variables = new ArrayList<>(
                Arrays.stream(features).map(feature -> feature.variable).toList());
        variables.add(place, timeline.measures().get(measure).variable());
        return variables;
    }

    /** Hands over each of a person's steps whose features are known, with its wave. The array may not be kept. */
    void of(Person person, ObjIntConsumer<int[]> steps) {
        of(person, false, steps);
    }

    private void of(Person person, boolean withGaps, ObjIntConsumer<int[]> steps) {
        person.walk(timeline, recall, (situation, wave, column, outcome) -> {
            if (wave > 0
                    && column == timeline.column(wave, measure)
                    && (recall.read(situation, wave, features, levels) || withGaps)) {
                System.arraycopy(levels, 0, row, 0, place);
                row[place] = outcome;
                System.arraycopy(levels, place, row, place + 1, levels.length - place);
                steps.accept(row, wave);
            }
        });
    }

    /** The steps of some of a panel's people, under its design, even those with features that were not recorded. */
    Dataset of(Panel panel, List<Person> people) {
        return panel.people()
                .divide(
                        variables(),
                        parts -> people.forEach(person ->
                                of(person, true, (step, wave) -> parts.add(person.row, step, person.weight))));
    }
}
