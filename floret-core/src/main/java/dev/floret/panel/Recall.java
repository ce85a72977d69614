package dev.floret.panel;

import java.util.Arrays;
import java.util.List;

/**
 * Keeps as much of a history as some features need, in an array called a <em>situation</em>. It holds the covariates
 * and then, for each measure, its duration, its previous spell and its levels from this wave back. Histories with equal
 * situations at one column have the same future.
 */
final class Recall {
    /** What {@link #forced} returns where there is a choice. */
    static final int FREE = -1;

    private static final int DURATION = 0;
    private static final int PREVIOUS_SPELL = 1;
    private static final int LAGS = 2;

    private final Timeline timeline;
    private final boolean[] keepsCovariate;
    // By measure.
    private final int[] first;
    private final int[] lags;
    private final int[] longestDuration;
    private final boolean[] keepsSpell;
    private final int[] levels;
    // From UNKNOWN up to the skip.
    private final boolean[][] absorbs;

    Recall(Timeline timeline, List<Feature> needed) {
        this.timeline = timeline;
        int measures = timeline.measures().size();
        keepsCovariate = new boolean[timeline.covariates().size()];
        lags = new int[measures];
        longestDuration = new int[measures];
        keepsSpell = new boolean[measures];
        Arrays.fill(lags, 1);
        for (Feature feature : needed) {
            switch (feature.kind) {
                case COVARIATE -> keepsCovariate[feature.source] = true;
                case LAG -> lags[feature.source] = Math.max(lags[feature.source], feature.lag);
                case DURATION -> longestDuration[feature.source] = feature.greatestValue();
                case PREVIOUS_SPELL -> keepsSpell[feature.source] = true;
                case WAVE -> {}
            }
        }
        first = new int[measures + 1];
        first[0] = keepsCovariate.length;
        levels = new int[measures];
        absorbs = new boolean[measures][];
        for (int m = 0; m < measures; m++) {
            first[m + 1] = first[m] + LAGS + lags[m] + 1;
            levels[m] = timeline.measures().get(m).variable().arity();
            absorbs[m] = new boolean[levels[m] + 2];
            for (int level = 0; level < levels[m]; level++) {
                absorbs[m][level + 1] = timeline.measures().get(m).absorbs(level);
            }
        }
    }

    /** The situation before the first column. */
    int[] start() {
        int[] situation = new int[first[lags.length]];
        Arrays.fill(situation, Feature.UNKNOWN);
        return situation;
    }

    /** A measure's level so many waves ago. */
    int level(int[] situation, int measure, int lag) {
        return situation[first[measure] + LAGS + lag];
    }

    /** The one outcome that an absorbing level leaves a measure, or {@link #FREE}. */
    int forced(int[] situation, int measure) {
        if (measure > 0 && timeline.ending() != Timeline.Ending.NONE) {
            int lag = timeline.ending() == Timeline.Ending.SAME_WAVE ? 0 : 1;
            if (absorbs[0][level(situation, 0, lag) + 1]) {
                return levels[measure];
            }
        }
        int last = level(situation, measure, 1);
        return absorbs[measure][last + 1] ? last : FREE;
    }

    /** Writes the features' levels at a wave into a row, and says whether all are known. The others are not recorded. */
    boolean read(int[] situation, int wave, Feature[] features, int[] row) {
        int signs = 0;
        for (int i = 0; i < features.length; i++) {
            Feature feature = features[i];
            row[i] = feature.level(
                    switch (feature.kind) {
                        case COVARIATE -> situation[feature.source];
                        case LAG ->
                            feature.lag <= lags[feature.source]
                                    ? level(situation, feature.source, feature.lag)
                                    : Feature.UNKNOWN;
                        case DURATION -> situation[first[feature.source] + DURATION];
                        case PREVIOUS_SPELL -> situation[first[feature.source] + PREVIOUS_SPELL];
                        case WAVE -> wave;
                    });
            signs |= row[i];
        }
        return signs >= 0;
    }

    /** Moves a situation on by a column's outcome. */
    void advance(int[] situation, int column, int outcome) {
        if (column < keepsCovariate.length) {
            situation[column] = outcome;
            return;
        }
        int measure = timeline.measureOf(column);
        situation[first[measure] + LAGS] = outcome;
        if (measure < lags.length - 1) {
            return;
        }
        for (int m = 0; m < lags.length; m++) {
            endWave(situation, m);
        }
        if (column == timeline.column(0, measure)) {
            for (int c = 0; c < keepsCovariate.length; c++) {
                situation[c] = keepsCovariate[c] ? situation[c] : 0;
            }
        }
    }

    private void endWave(int[] situation, int measure) {
        int at = first[measure];
        int last = level(situation, measure, 1);
        boolean stayed = level(situation, measure, 0) == last;
        situation[at + DURATION] = Math.min(longestDuration[measure], stayed ? situation[at + DURATION] + 1 : 1);
        if (keepsSpell[measure] && !stayed) {
            situation[at + PREVIOUS_SPELL] = last;
        }
        for (int lag = lags[measure]; lag > 0; lag--) {
            situation[at + LAGS + lag] = situation[at + LAGS + lag - 1];
        }
        situation[at + LAGS] = Feature.UNKNOWN;
    }
}
