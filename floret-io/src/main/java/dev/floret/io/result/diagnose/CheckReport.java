package dev.floret.io.result.diagnose;

import dev.floret.diagnose.Diagnosis;
import dev.floret.diagnose.Diagnosis.Tests;
import dev.floret.diagnose.Misfit;
import dev.floret.io.Decimals;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.model.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Where a model misses a table, in words.
 *
 * @param limit how many misfits of each kind are put in words
 */
public record CheckReport(Diagnosis diagnosis, int limit) implements Result {
    public static final int USUAL_LIMIT = 5;

    private static final int DIGITS = 3;
    private static final double LEAST_SHOWN_P = 1e-15;
    private static final int LONGEST_CONTEXT = 100;

    private record Kind(String name, String title, String noun, Tests tests, Function<Misfit, String> words) {}

    public CheckReport {
        if (limit < 1) {
            throw new IllegalArgumentException("the limit must be 1 or more");
        }
    }

    public CheckReport(Diagnosis diagnosis) {
        this(diagnosis, USUAL_LIMIT);
    }

    @Override
    public Fields fields() {
        Diagnosis.Rows rows = diagnosis.rows();
        Fields fields = Fields.of("passes", diagnosis.passes(), "flagged", flagged(), "tests", tests())
                .with("n", rows.n(), "ownRows", rows.own(), "withGaps", rows.withGaps(), "offTree", rows.offTree())
                .with("draws", diagnosis.draws(), "reach", diagnosis.reach() == 0 ? null : diagnosis.reach());
        kinds().forEach(kind -> fields.put(
                kind.name,
                Fields.of(
                                "tests",
                                kind.tests.count(),
                                "flagged",
                                kind.tests.flagged().size())
                        .with("ranked", kind.tests.ranked().stream().map(CheckReport::fields))));
        return fields;
    }

    private static Fields fields(Misfit misfit) {
        Misfit.Cell worst = misfit.worst();
        return Fields.of(
                        "variable",
                        misfit.variable(),
                        "stage",
                        misfit.stage().map(Stage::name).orElse(null))
                .with("pooled", misfit.pooled(), "given", worst.given(), "level", worst.level(), "n", worst.n())
                .with("observed", worst.observed(), "expected", worst.expected())
                .with("deviance", misfit.deviance(), "df", misfit.df())
                .with("p", misfit.pValue(), "pAdjusted", misfit.pAdjusted(), "flagged", misfit.isFlagged());
    }

    @Override
    public void describe(Document document) {
        document.line(verdict());
        for (Kind kind : kinds()) {
            List<Misfit> flagged = kind.tests.flagged();
            document.heading(
                    kind.title + ": " + (flagged.isEmpty() ? "no flag" : Decimals.count(flagged.size(), "flag"))
                            + " in " + Decimals.count(kind.tests.count(), "test"));
            for (int rank = 0; rank < Math.min(limit, flagged.size()); rank++) {
                document.line("  " + (rank + 1) + ". " + kind.words.apply(flagged.get(rank)) + " ("
                        + p(flagged.get(rank)) + ").");
            }
            document.pastLimit(flagged.size() - (long) limit, "flag");
            if (flagged.isEmpty()) {
                kind.tests.ranked().stream()
                        .limit(1)
                        .filter(misfit -> misfit.pAdjusted() < 1)
                        .forEach(misfit -> document.line(
                                "  Nearest to a flag: " + kind.words.apply(misfit) + " (" + p(misfit) + ")."));
            }
        }
        document.line("");
        method().forEach(document::line);
    }

    @Override
    public List<ResultTable<?>> tables() {
        return kinds().stream()
                .<ResultTable<?>>map(kind -> ResultTable.of(kind.name, kind.tests.ranked())
                        .text("variable", Misfit::variable)
                        .text("stage", misfit -> misfit.stage().map(Stage::name).orElse(""))
                        .number("pooled", misfit -> misfit.pooled() ? 1 : 0)
                        .text("given", CheckReport::given)
                        .text("level", misfit -> misfit.worst().level())
                        .number("n", misfit -> misfit.worst().n())
                        .number("observed", misfit -> misfit.worst().observed())
                        .number("expected", misfit -> misfit.worst().expected())
                        .number("deviance", Misfit::deviance)
                        .number("df", Misfit::df)
                        .number("p", Misfit::pValue)
                        .number("pAdjusted", Misfit::pAdjusted))
                .toList();
    }

    @Override
    public DataFrame frame() {
        Map<String, DataFrame> parts = new LinkedHashMap<>();
        tables().forEach(table -> parts.put(table.name(), table.frame()));
        return DataFrame.stacked("test", parts);
    }

    private List<Kind> kinds() {
        return List.of(
                new Kind("margins", "Two-way margins", "two-way margins", diagnosis.margins(), CheckReport::margin),
                new Kind(
                        "stages",
                        "Differences within stages",
                        "differences within stages",
                        diagnosis.stages(),
                        CheckReport::difference),
                new Kind(
                        "calibration",
                        "Calibration",
                        "calibration",
                        diagnosis.calibration(),
                        CheckReport::calibration));
    }

    /** One sentence on whether the model passes. */
    public String verdict() {
        String rows = (diagnosis.rows().own() ? "its own " : "")
                + Decimals.count(diagnosis.rows().n(), "observation");
        if (diagnosis.passes()) {
            return "The model passes on " + rows + ": no misfit beyond chance was found in "
                    + Decimals.count(tests(), "test") + ".";
        }
        return "The model does not fit " + rows + ": "
                + kinds().stream()
                        .filter(kind -> !kind.tests.flagged().isEmpty())
                        .map(kind -> Decimals.count(kind.tests.flagged().size(), "flag") + " for " + kind.noun)
                        .collect(Collectors.joining(", "))
                + ".";
    }

    private List<String> method() {
        Diagnosis.Rows rows = diagnosis.rows();
        List<String> lines = new ArrayList<>();
        lines.add("Each p allows for all the tests, so a true model is flagged in at most "
                + Decimals.percent(Diagnosis.SIGNIFICANCE) + " of tables.");
        if (rows.withGaps() > 0) {
            lines.add("The gaps or unknown levels in " + Decimals.count(rows.withGaps(), "observation")
                    + " were filled in from the model, which makes a misfit look smaller.");
        }
        if (rows.offTree() > 0) {
            lines.add("The tree has no path for " + Decimals.count(rows.offTree(), "more observation")
                    + ", which the tests leave out.");
        }
        if (diagnosis.draws() > 0) {
            lines.add(
                    "The model's margins are estimates from " + Decimals.count(diagnosis.draws(), "drawn path") + ".");
        }
        if (diagnosis.reach() > 0) {
            lines.add("To save time, each variable was paired with only the " + Decimals.count(diagnosis.reach())
                    + " just before it.");
        }
        return lines;
    }

    private long tests() {
        return kinds().stream().mapToLong(kind -> kind.tests.count()).sum();
    }

    private long flagged() {
        return kinds().stream().mapToLong(kind -> kind.tests.flagged().size()).sum();
    }

    private static String margin(Misfit misfit) {
        return "Where " + given(misfit) + ", " + share(misfit) + ", but the model gives " + expected(misfit);
    }

    private static String difference(Misfit misfit) {
        String where = "where " + given(misfit) + ", " + share(misfit) + ", against " + expected(misfit);
        return misfit.stage()
                .map(stage -> "The situations in " + name(stage) + " differ: " + where + " in the whole stage")
                .orElse("The stages of " + misfit.variable() + " miss a dependence: " + where + " for their stages");
    }

    private static String calibration(Misfit misfit) {
        return (misfit.pooled() ? "The stages of " + misfit.variable() + " are off as a whole, most of all in " : "In ")
                + name(misfit.stage().orElseThrow()) + ", " + (misfit.pooled() ? "where " : "") + share(misfit)
                + ", but the model gives " + expected(misfit);
    }

    /** With where it applies, if that is soon said. */
    private static String name(Stage stage) {
        Stage.Description where = stage.describe(1);
        String context = String.join("", where.lines());
        boolean brief = where.complete()
                && context.length() <= LONGEST_CONTEXT
                && where.contexts().stream()
                        .allMatch(own -> own.constrained().length + own.bands().size() > 0);
        return "stage " + stage.name() + " of " + stage.variable().name() + (brief ? " [" + context + "]" : "");
    }

    private static String given(Misfit misfit) {
        return misfit.worst().given().entrySet().stream()
                .map(entry -> entry.getKey() + " = " + entry.getValue())
                .collect(Collectors.joining(" and "));
    }

    private static String share(Misfit misfit) {
        Misfit.Cell worst = misfit.worst();
        return misfit.variable() + " = " + worst.level() + " in " + Decimals.probability(worst.observed(), DIGITS)
                + " of " + Decimals.count(worst.n(), "row");
    }

    private static String expected(Misfit misfit) {
        return Decimals.probability(misfit.worst().expected(), DIGITS);
    }

    private static String p(Misfit misfit) {
        return misfit.pAdjusted() < LEAST_SHOWN_P ? "p < 1e-15" : "p = " + Decimals.probability(misfit.pAdjusted(), 2);
    }
}
