package dev.floret.report.section;

import dev.floret.infer.Interval;
import dev.floret.io.Decimals;
import dev.floret.io.result.model.StageEntry;
import dev.floret.report.page.Words;
import java.util.List;

/** A stage's probabilities as small bars. Of very many levels, the likeliest stand for all. */
record ProbabilityBars(List<Level> levels, String leftOut) {
    private static final int MOST_LEVELS = 12;

    /** One level, with its interval if it has one. */
    record Level(String name, String probability, String width, List<Whisker> interval) {}

    record Whisker(String text, String left, String width) {}

    static ProbabilityBars of(StageEntry stage) {
        List<StageEntry.Level> known = stage.levels().stream()
                .filter(level -> !stage.skipped() && !Double.isNaN(level.probability()))
                .toList();
        List<Level> levels = Words.largest(known, StageEntry.Level::probability, MOST_LEVELS).stream()
                .map(level -> new Level(
                        level.name(),
                        Words.probability(level.probability()),
                        Words.width(level.probability()),
                        level.uncertain() ? List.of(whisker(level.interval())) : List.of()))
                .toList();
        int rest = known.size() - levels.size();
        return new ProbabilityBars(levels, rest == 0 ? "" : "and " + Decimals.count(rest, "rarer level"));
    }

    private static Whisker whisker(Interval interval) {
        return new Whisker(
                Words.probability(interval.lower()) + " to " + Words.probability(interval.upper()),
                Words.width(interval.lower()),
                Words.width(interval.upper() - interval.lower()));
    }
}
