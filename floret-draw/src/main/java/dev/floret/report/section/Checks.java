package dev.floret.report.section;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.diagnose.Checker;
import dev.floret.io.result.diagnose.CheckReport;
import dev.floret.report.page.Templates;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Where a model misses its own rows.
 *
 * @param verdict a sentence; empty without the rows
 * @param html the worst flags of each kind; empty if there was no check
 */
record Checks(String verdict, String html) {
    private static final int MOST_FLAGS = 3;

    static Checks of(Supplier<Checker> checker, Optional<Dataset> rows) {
        try {
            return rows.map(own -> new CheckReport(checker.get().quickly().check(own), MOST_FLAGS))
                    .map(report -> new Checks(report.verdict(), report.html()))
                    .orElse(new Checks("", ""));
        } catch (FloretException e) {
            return new Checks("The model was not checked: " + e.getMessage() + ".", "");
        }
    }

    String section() {
        return verdict.isEmpty() ? "" : Templates.render("checks", this);
    }
}
