package dev.floret.io.result.effect;

import dev.floret.data.check.Names;
import dev.floret.effect.EffectEstimate;
import dev.floret.effect.EffectEstimate.Balance;
import dev.floret.effect.EffectEstimate.Overlap;
import dev.floret.effect.EffectEstimate.Untried;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.ResultTable;
import java.util.Comparator;
import java.util.List;

/** What a referee asks of an estimated effect: who was compared and how, overlap, and balance. */
record Diagnostics(EffectEstimate found) {
    private static final int MOST_ROWS = 10;
    // Past this standardised difference, adjusting by regression is commonly distrusted.
    private static final double POOR_BALANCE = 0.25;

    Fields fields() {
        EffectEstimate.Rows rows = found.rows();
        return Fields.of("people", rows.compared(), "subgroupUnknown", rows.unplaced())
                .with("treatmentSkipped", rows.skipped(), "gaps", rows.gaps())
                .with("positivity", found.overlap().stream().map(this::fields))
                .with("untried", found.untried().stream().map(Diagnostics::fields))
                .with("balance", found.balance().stream().map(Diagnostics::fields));
    }

    List<ResultTable<?>> tables() {
        return List.of(overlap(), balance(found.balance()), untried(found.untried()));
    }

    String adjustment() {
        EffectEstimate.Question question = found.question();
        String names = question.adjustedFor().isEmpty()
                ? "nothing"
                : String.join(
                        ", ", question.adjustedFor().stream().map(Names::brief).toList());
        return "Adjusted for " + (question.byOrder() ? "what comes before " + question.treatment() + ": " : "") + names
                + ".";
    }

    void describe(Document document) {
        document.line("");
        EffectEstimate.Rows rows = found.rows();
        if (!found.balance().isEmpty()) {
            document.line(
                    found.standardised()
                            ? "Method: standardisation over every context."
                            : "Method: doubly robust (cross-fitted targeted maximum likelihood).");
        }
        if (rows.unplaced() > 0) {
            document.line("Left out " + Figures.people(rows.unplaced()) + " who may or may not be in the subgroup.");
        }
        if (rows.skipped() > 0) {
            document.line("Left out " + Figures.people(rows.skipped()) + " to whom "
                    + found.question().treatment() + " does not apply.");
        }
        if (!rows.gaps().isEmpty()) {
            document.line("Gaps are taken as missing at random: imputed in a confounder, weighted for in the treatment"
                    + " or outcome.");
        }
        describeImbalance(document);
        describeUntried(document);
        if (!found.balance().isEmpty()) {
            document.heading("Overlap");
            document.table(overlap());
            List<Balance> worst = found.balance().stream()
                    .sorted(Comparator.comparingDouble(Balance::after).reversed())
                    .limit(MOST_ROWS)
                    .toList();
            document.heading(
                    "Balance: the largest standardised difference from the controls, before and after weighting");
            document.table(
                    balance(found.balance().stream().filter(worst::contains).toList()));
            more(found.balance().size(), "with better balance", document);
        }
    }

    private void describeImbalance(Document document) {
        List<String> unlike = found.balance().stream()
                .filter(balance -> balance.after() > POOR_BALANCE)
                .map(balance -> Names.brief(balance.variable()))
                .toList();
        if (!unlike.isEmpty()) {
            document.line("Take care: even after weighting, the groups differ much in " + String.join(", ", unlike)
                    + ". The answer rests on a model more than on like people.");
        }
    }

    void describeUntried(Document document) {
        if (found.untried().isEmpty()) {
            return;
        }
        document.heading(
                "Contexts that never had a level of " + found.question().treatment());
        document.table(untried(found.untried().stream().limit(MOST_ROWS).toList()));
        more(found.untried().size(), "smaller", document);
        if (found.untried().stream().anyMatch(Untried::leftOut)) {
            document.line(
                    "The figures hold for the " + Figures.people(found.rows().compared())
                            + " who are not left out: the rows cannot tell the effect on the rest.");
        }
    }

    private static void more(int count, String which, Document document) {
        if (count > MOST_ROWS) {
            document.line("  and " + Decimals.count(count - MOST_ROWS) + " more, " + which);
        }
    }

    private ResultTable<Overlap> overlap() {
        return ResultTable.of("overlap", found.overlap())
                .text(found.question().treatment(), Overlap::level)
                .named("level")
                .count("people", Overlap::people)
                .probability("lowest chance", Overlap::lowest, 2)
                .named("lowest")
                .probability("highest", Overlap::highest, 2)
                .fixed("effective size", Overlap::effectiveSize, 0)
                .named("effectiveSize")
                .count("weights capped", Overlap::capped)
                .named("capped");
    }

    private static ResultTable<Balance> balance(List<Balance> rows) {
        return ResultTable.of("balance", rows)
                .text("confounder", Balance::variable)
                .fixed("before", Balance::before, 2)
                .fixed("after", Balance::after, 2);
    }

    private static ResultTable<Untried> untried(List<Untried> rows) {
        return ResultTable.of("untried", rows)
                .text("context", row -> row.context().toString())
                .text("never had", Untried::level)
                .named("level")
                .count("people", Untried::people)
                .number("share", Untried::share, Figures::percent)
                .right()
                .text("", row -> row.leftOut() ? "left out" : "kept: predicted from other contexts")
                .named("handling");
    }

    private Fields fields(Overlap overlap) {
        return Fields.of("variable", found.question().treatment(), "level", overlap.level())
                .with("neverSeen", overlap.untried(), "impossible", 0, "skipped", 0, "basis", "situations")
                .with("people", overlap.people(), "lowest", overlap.lowest(), "highest", overlap.highest())
                .with("effectiveSize", overlap.effectiveSize(), "capped", overlap.capped());
    }

    private static Fields fields(Untried untried) {
        return Fields.of("context", untried.context().levels(), "level", untried.level())
                .with("people", untried.people(), "share", untried.share(), "leftOut", untried.leftOut());
    }

    private static Fields fields(Balance balance) {
        return Fields.of("variable", balance.variable(), "before", balance.before(), "after", balance.after());
    }
}
