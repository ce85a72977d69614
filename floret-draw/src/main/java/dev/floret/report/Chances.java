package dev.floret.report;

import dev.floret.infer.Interval;
import dev.floret.io.Decimals;
import java.util.List;
import java.util.Map;

/** A stage's probabilities as small bars. Of very many levels, the likeliest stand for all. */
record Chances(List<Level> levels, String leftOut) {
    private static final int MOST_LEVELS = 12;

    /** One level, with its interval if it has one. */
    record Level(String name, String probability, String width, List<Whisker> interval) {}

    record Whisker(String text, String left, String width) {}

    static Chances of(Map<String, Double> probabilities, Map<String, Interval> intervals) {
        List<Level> levels = Words.largest(probabilities, MOST_LEVELS).entrySet().stream()
                .map(level -> new Level(
                        level.getKey(),
                        Words.probability(level.getValue()),
                        Words.width(level.getValue()),
                        whisker(intervals, level.getKey())))
                .toList();
        int rest = probabilities.size() - levels.size();
        return new Chances(levels, rest == 0 ? "" : "and " + Decimals.count(rest, "rarer level"));
    }

    private static List<Whisker> whisker(Map<String, Interval> intervals, String level) {
        Interval interval = intervals.get(level);
        return interval == null
                ? List.of()
                : List.of(new Whisker(
                        Words.probability(interval.lower()) + " to " + Words.probability(interval.upper()),
                        Words.width(interval.lower()),
                        Words.width(interval.upper() - interval.lower())));
    }
}
