package dev.floret.panel;

import dev.floret.data.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One thing about a situation on which the next step may depend: a column of the table of transitions. */
final class Feature {
    static final int MOST_LAGS = 16;
    static final String WAVE_NUMBER = "wave number";
    /** A value that is not known, or that lies before the first wave. */
    static final int UNKNOWN = -1;

    // The least duration of each level.
    private static final int[] DURATIONS = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 19, 25, 37};

    /** In the order in which the unrolled tree asks for them. */
    enum Kind {
        LAG,
        DURATION,
        PREVIOUS_SPELL,
        COVARIATE,
        WAVE
    }

    final Kind kind;
    /** The place of the covariate or the measure. */
    final int source;
    /** 0 for an earlier measure of the same wave. */
    final int lag;

    final Variable variable;
    // From UNKNOWN up. The last stands for all greater values too.
    private final int[] levelOfValue;

    private Feature(Kind kind, int source, int lag, Variable variable, IntStream levelOfValue) {
        this.kind = kind;
        this.source = source;
        this.lag = lag;
        this.variable = variable;
        this.levelOfValue = levelOfValue.toArray();
    }

    /** The level for a value of the situation, or {@link #UNKNOWN}. */
    int level(int value) {
        return levelOfValue[Math.min(value + 1, levelOfValue.length - 1)];
    }

    /** Its own name, and that of the measure which it tells of. */
    Stream<String> names(Timeline timeline) {
        return kind == Kind.COVARIATE || kind == Kind.WAVE
                ? Stream.of(variable.name())
                : Stream.of(variable.name(), timeline.measures().get(source).name());
    }

    /** The least value from which on the level stays the same. */
    int greatestValue() {
        return levelOfValue.length - 2;
    }

    /** The covariates and the first wave's measures, as the baseline has them. */
    static List<Feature> ofBaseline(Timeline timeline) {
        List<Feature> features = covariates(timeline);
        for (int m = 0; m < timeline.measures().size(); m++) {
            features.add(plain(Kind.LAG, m, timeline.measures().get(m).variable()));
        }
        return features;
    }

    /**
     * What a measure may depend on after the first wave. The searches break ties for the earlier, so the plainest
     * come first.
     *
     * @param everything whether spells and the wave count too
     */
    static List<Feature> of(Timeline timeline, int measure, int lags, boolean everything) {
        List<Feature> features = new ArrayList<>();
        int waves = timeline.waves().size();
        for (int lag = 0; lag <= Math.min(lags, waves - 1); lag++) {
            for (int m = 0; m < (lag == 0 ? measure : timeline.measures().size()); m++) {
                String name = lagged(timeline.measures().get(m).name(), lag);
                state(timeline, measure, Kind.LAG, m, lag, name).ifPresent(features::add);
            }
        }
        features.addAll(covariates(timeline));
        if (everything && waves > 2) {
            String name = timeline.measures().get(measure).name();
            state(timeline, measure, Kind.PREVIOUS_SPELL, measure, 0, name + " in the spell before")
                    .ifPresent(spell -> features.addAll(List.of(duration(measure, name, waves), spell)));
            features.add(wave(waves));
        }
        return features;
    }

    static int requireLags(int waves) {
        if (waves < 0 || waves > MOST_LAGS) {
            throw new IllegalArgumentException("the memory must be from 0 to " + MOST_LAGS + " waves, not " + waves);
        }
        return waves;
    }

    static String lagged(String measure, int lag) {
        return lag == 0 ? measure : measure + "[t-" + lag + "]";
    }

    private static List<Feature> covariates(Timeline timeline) {
        return IntStream.range(0, timeline.covariates().size())
                .mapToObj(c -> plain(Kind.COVARIATE, c, timeline.covariates().get(c)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static Feature plain(Kind kind, int source, Variable variable) {
        return new Feature(kind, source, 0, variable, IntStream.range(UNKNOWN, variable.arity()));
    }

    /** A measure's level, less those after which the target has no choice. There is none if one level is left. */
    private static Optional<Feature> state(Timeline timeline, int target, Kind kind, int m, int lag, String name) {
        Measure measure = timeline.measures().get(m);
        Timeline.Ending ending = m == 0 ? timeline.ending() : Timeline.Ending.NONE;
        boolean decides =
                m == target || ending == Timeline.Ending.SAME_WAVE || (ending == Timeline.Ending.NEXT_WAVE && lag > 0);
        List<String> levels = new ArrayList<>(measure.variable().levels());
        levels.removeAll(decides ? measure.absorbing() : List.of());
        if (levels.size() < 2) {
            return Optional.empty();
        }
        boolean mayPrecedeStart = kind == Kind.PREVIOUS_SPELL || lag > 1;
        if (mayPrecedeStart && !levels.contains(Variable.NOT_RECORDED)) {
            levels.add(Variable.NOT_RECORDED);
        }
        return Optional.of(new Feature(
                kind,
                m,
                lag,
                new Variable(name, levels, false, measure.variable().ordinal()),
                IntStream.concat(
                        IntStream.of(mayPrecedeStart ? levels.indexOf(Variable.NOT_RECORDED) : UNKNOWN),
                        measure.variable().levels().stream().mapToInt(levels::indexOf))));
    }

    private static Feature duration(int measure, String name, int waves) {
        int[] least =
                Arrays.stream(DURATIONS).filter(duration -> duration < waves).toArray();
        int last = least.length - 1;
        List<String> levels = IntStream.rangeClosed(0, last)
                .mapToObj(i ->
                        least[i] + (i == last ? "+" : least[i + 1] == least[i] + 1 ? "" : "-" + (least[i + 1] - 1)))
                .toList();
        return new Feature(
                Kind.DURATION,
                measure,
                0,
                new Variable("waves in same " + name, levels, false, true),
                IntStream.rangeClosed(UNKNOWN, least[last])
                        .map(value -> (int) Arrays.stream(least)
                                        .filter(bound -> bound <= value)
                                        .count()
                                - 1));
    }

    /** Numbers that are not declared a scale get a trend and an effect each, which suits seasons. */
    private static Feature wave(int waves) {
        List<String> levels =
                IntStream.rangeClosed(2, waves).mapToObj(String::valueOf).toList();
        return new Feature(
                Kind.WAVE,
                0,
                0,
                new Variable(WAVE_NUMBER, levels, false),
                IntStream.range(UNKNOWN, waves).map(wave -> Math.max(UNKNOWN, wave - 1)));
    }
}
