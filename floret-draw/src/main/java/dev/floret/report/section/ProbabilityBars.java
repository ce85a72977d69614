package dev.floret.report.section;

import dev.floret.infer.Interval;
import dev.floret.io.result.model.StageEntry;
import dev.floret.report.page.Fold;
import dev.floret.report.page.Words;
import java.util.List;

/** A stage's probabilities as small bars. Of many levels, the likeliest come first, and the rest are folded. */
record ProbabilityBars(Fold<Level> levels, String leftOut) {
    static final int MOST_LEVELS = 1_000;
    private static final int LEVELS_SHOWN = 12;
    private static final int FEW_LEVELS = 3;

    /** One level, with its interval if it has one. */
    record Level(String name, String probability, String width, List<Whisker> interval) {
        static Level of(StageEntry.Level level) {
            return new Level(
                    level.name(),
                    Words.probability(level.probability()),
                    Words.width(level.probability()),
                    level.uncertain() ? List.of(whisker(level.interval())) : List.of());
        }
    }

    record Whisker(String text, String left, String width) {}

    static ProbabilityBars of(StageEntry stage) {
        List<StageEntry.Level> known = stage.levels().stream()
                .filter(level -> !stage.skipped() && !Double.isNaN(level.probability()))
                .toList();
        List<StageEntry.Level> listed = Words.largest(known, StageEntry.Level::probability, MOST_LEVELS);
        return new ProbabilityBars(
                Fold.largest(LEVELS_SHOWN, listed, StageEntry.Level::probability, "level")
                        .map(Level::of),
                Words.leftOut(known.size() - listed.size(), "rarer level"));
    }

    /** Whether they need the whole width of their row. */
    boolean isMany() {
        return levels.shown().size() > FEW_LEVELS;
    }

    private static Whisker whisker(Interval interval) {
        return new Whisker(
                Words.probability(interval.lower()) + " to " + Words.probability(interval.upper()),
                Words.width(interval.lower()),
                Words.width(interval.upper() - interval.lower()));
    }
}
