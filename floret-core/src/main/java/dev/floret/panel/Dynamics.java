package dev.floret.panel;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the stage of each situation: by the baseline up to the first wave, and then by each measure's transitions. */
final class Dynamics {
    final Timeline timeline;
    final Recall recall;
    /** Those of the baseline, and then the one of each measure. */
    final List<Stratum> strata;

    /** The most that any column has, with a skip. */
    final int mostOutcomes;

    private final Feature[][] features;
    private final List<Feature> used = new ArrayList<>();

    Dynamics(Timeline timeline, StagedTree baseline, List<Transitions> transitions) {
        this.timeline = timeline;
        List<Feature> first = Feature.ofBaseline(timeline);
        if (transitions.size() != timeline.measures().size()
                || !baseline.variables()
                        .equals(first.stream().map(feature -> feature.variable).toList())) {
            throw mismatch();
        }
        strata = new ArrayList<>(baseline.strata());
        features = new Feature[first.size() + transitions.size()][];
        IntStream.range(0, first.size())
                .forEach(v -> features[v] = first.subList(0, v).toArray(Feature[]::new));
        for (int m = 0; m < transitions.size(); m++) {
            List<Variable> variables = transitions.get(m).variables();
            int last = variables.size() - 1;
            if (!variables.get(last).equals(timeline.measures().get(m).variable())) {
                throw mismatch();
            }
            List<Feature> possible = Feature.of(timeline, m, Feature.MOST_LAGS, true);
            Feature[] own = variables.subList(0, last).stream()
                    .map(variable -> possible.stream()
                            .filter(feature -> feature.variable.equals(variable))
                            .findFirst()
                            .orElseThrow(Dynamics::mismatch))
                    .toArray(Feature[]::new);
            features[strata.size()] = own;
            Stratum whole = transitions.get(m).whole();
            strata.add(whole);
            Arrays.stream(whole.map().parents()).forEach(parent -> used.add(own[parent]));
        }
        recall = new Recall(timeline, used);
        mostOutcomes = 1
                + strata.stream()
                        .mapToInt(stratum -> stratum.map().variable().arity())
                        .max()
                        .orElseThrow();
    }

    /** The features on which some transition depends. */
    List<Feature> used() {
        return used;
    }

    /** The place among the {@link #strata} of the one that serves a column. */
    int stratumOf(int column) {
        int baseline = timeline.column(1, 0);
        return column < baseline ? column : baseline + timeline.measureOf(column);
    }

    /** The earlier variables of a stratum. */
    Feature[] features(int stratum) {
        return features[stratum];
    }

    /** The one possible outcome of a column, or {@link Recall#FREE}. */
    int forced(int[] situation, int column) {
        return timeline.waveOf(column) < 0 ? Recall.FREE : recall.forced(situation, timeline.measureOf(column));
    }

    /** The stage at a column where there is a choice. */
    int stage(int[] situation, int column) {
        int stratum = stratumOf(column);
        int[] row = new int[features[stratum].length + 1];
        if (!recall.read(situation, timeline.waveOf(column), features[stratum], row)) {
            Arrays.setAll(row, feature -> Math.max(0, row[feature]));
        }
        return strata.get(stratum).map().stageOf(row);
    }

    private static FloretException mismatch() {
        return new FloretException("the stages do not fit the panel's variables");
    }
}
