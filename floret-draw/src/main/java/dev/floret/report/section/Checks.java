package dev.floret.report.section;

import dev.floret.data.FloretException;
import dev.floret.diagnose.Checker;
import dev.floret.io.result.diagnose.CheckReport;

/**
 * Where a model misses its own rows.
 *
 * @param verdict a sentence; empty without the rows
 * @param html the worst flags of each kind; empty if there was no check
 */
record Checks(String verdict, String html) {
    private static final int MOST_FLAGS = 3;

    static Checks of(Subject subject) {
        try {
            return subject.baselines()
                    .map(own -> new CheckReport(
                            Checker.of(subject.model()).quickly().check(own.data()), MOST_FLAGS))
                    .map(report -> new Checks(report.headline().get(0), report.html()))
                    .orElse(new Checks("", ""));
        } catch (FloretException e) {
            return new Checks("The model was not checked: " + e.getMessage() + ".", "");
        }
    }
}
