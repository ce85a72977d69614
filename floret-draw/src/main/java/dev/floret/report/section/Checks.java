package dev.floret.report.section;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.diagnose.Checker;
import dev.floret.diagnose.Diagnosis;
import dev.floret.diagnose.Misfit;
import dev.floret.io.result.diagnose.CheckReport;
import dev.floret.report.page.Templates;
import dev.floret.report.page.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Where a model misses its own rows.
 *
 * @param verdict a sentence; empty without the rows
 * @param html the worst flags of each kind; empty if there was no check
 */
record Checks(String verdict, String html) {
    private static final int MOST_FLAGS = 3;
    private static final int MOST_NAMED = 5;

    static Checks of(Supplier<Checker> checker, Optional<Dataset> rows) {
        try {
            return rows.map(own -> new CheckReport(checker.get().quickly().check(own), MOST_FLAGS))
                    .map(report -> new Checks(report.verdict() + whereFlagged(report.diagnosis()), report.html()))
                    .orElse(new Checks("", ""));
        } catch (FloretException e) {
            return new Checks("The model was not checked: " + e.getMessage() + ".", "");
        }
    }

    private static String whereFlagged(Diagnosis diagnosis) {
        List<String> variables = Stream.of(diagnosis.margins(), diagnosis.stages(), diagnosis.calibration())
                .flatMap(tests -> tests.flagged().stream())
                .map(Misfit::variable)
                .distinct()
                .toList();
        return variables.isEmpty() ? "" : " The misfit is in " + Words.list(variables, MOST_NAMED) + ".";
    }

    String section() {
        return verdict.isEmpty() ? "" : Templates.render("checks", this);
    }
}
