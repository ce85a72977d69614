package dev.floret.io.result.query;

import dev.floret.effect.EffectEstimate;
import dev.floret.effect.Estimate;
import dev.floret.effect.Risks;
import dev.floret.infer.Event;
import dev.floret.infer.Interval;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.query.BootstrapReport.Questions;
import dev.floret.remedy.Note;
import dev.floret.resample.Resampled;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The risks of some events with their intervals and, for a contrast, the reference's risk, the difference and the ratio. */
public final class BootstrapAnswers {
    private static final int DIGITS = 3;

    private final double level;
    private final List<List<Row>> answers = new ArrayList<>();

    private record Row(String question, double estimate, Interval interval, long undefined) {
        Fields fields() {
            return Fields.of("question", question, "estimate", Fields.orAbsent(estimate))
                    .with("lower", Fields.orAbsent(interval.lower()), "upper", Fields.orAbsent(interval.upper()))
                    .with("undefined", undefined);
        }

        String bounds() {
            return Double.isNaN(interval.lower())
                    ? "-"
                    : "[" + number(interval.lower()) + ", " + number(interval.upper()) + "]";
        }

        String remark() {
            if (undefined > 0) {
                return "undefined in " + Decimals.count(undefined, "resample");
            }
            return interval.lower() == interval.upper()
                    ? "resampling hardly moves it, which does not make it certain"
                    : "";
        }
    }

    private BootstrapAnswers(double level) {
        this.level = level;
    }

    /** From the resampled risks: for each event, that in the scenario and then any in the reference. */
    public static BootstrapAnswers of(Questions questions, List<Resampled> risks) {
        BootstrapAnswers all = new BootstrapAnswers(questions.level());
        Iterator<Resampled> figures = risks.iterator();
        for (Event event : questions.events()) {
            Resampled risk = figures.next();
            List<Row> rows =
                    new ArrayList<>(List.of(all.row(questions.scenario().question(event.toString()), risk)));
            questions.reference().ifPresent(reference -> {
                Resampled other = figures.next();
                rows.add(all.row(reference.question(event.toString()), other));
                rows.add(all.row("risk difference", risk.minus(other)));
                rows.add(all.row("risk ratio", risk.over(other)));
            });
            all.answers.add(rows);
        }
        return all;
    }

    static BootstrapAnswers ofEffects(EstimatedEffects found, Questions questions) {
        BootstrapAnswers all = new BootstrapAnswers(questions.level());
        found.byEvent().forEach(effect -> all.answers.add(rows(found, effect, questions)));
        return all;
    }

    boolean isEmpty() {
        return answers.isEmpty();
    }

    public Stream<Fields> fields() {
        return answers.stream().map(BootstrapAnswers::fields);
    }

    public void describe(Document document) {
        document.table(ResultTable.of("queries", rows())
                .text("", Row::question)
                .text("estimate", row -> number(row.estimate))
                .text(Decimals.percent(level) + " interval", Row::bounds)
                .text("", Row::remark));
    }

    public ResultTable<?> table() {
        return ResultTable.of("queries", rows())
                .text("question", Row::question)
                .number("estimate", Row::estimate)
                .number("lower", row -> row.interval.lower())
                .number("upper", row -> row.interval.upper())
                .number("undefined", Row::undefined);
    }

    public List<Note> notes() {
        return rows().stream().anyMatch(row -> Double.isInfinite(row.interval.upper()))
                ? List.of(Note.of("A risk ratio has no upper bound, since the reference's risk can be 0."))
                : List.of();
    }

    private static List<Row> rows(EstimatedEffects found, EffectEstimate effect, Questions questions) {
        String event = effect.question().outcome();
        Risks.Level treated = effect.under(found.treated());
        List<Row> rows = new ArrayList<>(List.of(row(questions.scenario().question(event), treated.risk())));
        questions.reference().ifPresent(reference -> {
            rows.add(row(
                    reference.question(event),
                    effect.under(effect.question().control()).risk()));
            rows.add(row("risk difference", treated.difference()));
            rows.add(row("risk ratio", treated.ratio()));
        });
        return rows;
    }

    private static Row row(String question, Estimate figure) {
        return new Row(question, figure.value(), figure.interval(), 0);
    }

    private Row row(String question, Resampled figure) {
        Interval interval = figure.interval(level).orElse(new Interval(Double.NaN, Double.NaN));
        return new Row(question, figure.estimate(), interval, figure.undefined());
    }

    private List<Row> rows() {
        return answers.stream().flatMap(List::stream).toList();
    }

    private static Fields fields(List<Row> rows) {
        Fields fields = rows.get(0).fields();
        for (int i = 1; i < rows.size(); i++) {
            fields.put(
                    List.of("versus", "riskDifference", "riskRatio").get(i - 1),
                    rows.get(i).fields());
        }
        return fields;
    }

    private static String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "undefined" : "infinite";
        }
        return (value < 0 ? "-" : "") + Decimals.probability(Math.abs(value), DIGITS);
    }
}
