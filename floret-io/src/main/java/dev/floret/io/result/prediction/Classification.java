package dev.floret.io.result.prediction;

import dev.floret.data.Variable;
import dev.floret.infer.Confusion;
import dev.floret.infer.Forecasts;
import dev.floret.io.Decimals;
import dev.floret.io.json.Fields;
import dev.floret.io.json.JsonText;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How well a target was predicted, beside the baseline that ignores the predictors. Over several splits, the measures
 * are means, and the confusion table and the calibration pool the rows.
 */
public final class Classification implements Result {
    private static final int DECIMALS = 4;
    private static final int DIGITS = 3;
    private static final int MOST_LEVELS = 12;
    private static final String BASELINE = "no predictors";

    private final List<Forecasts> splits;
    private final Cutoff cutoff;
    private final Forecasts pooled;
    private final String positive;

    private record LevelBin(String level, Forecasts.Bin bin) {}

    public Classification(List<Forecasts> splits, Cutoff cutoff) {
        this.splits = List.copyOf(splits);
        this.cutoff = cutoff;
        this.pooled = Forecasts.pooled(splits);
        Variable target = pooled.target();
        this.positive = target.label(target.outcome(cutoff.positive().orElseGet(pooled::rarestLevel)));
    }

    /** The rows of all splits. */
    public Forecasts forecasts() {
        return pooled;
    }

    /** The level of interest. */
    public String positive() {
        return positive;
    }

    /** The levels that are looked at one by one: of two, that of interest; of more than 12, it and the commonest. */
    public List<String> levels() {
        List<String> all = pooled.target().labels();
        if (all.size() <= MOST_LEVELS) {
            return all.size() <= 2 ? List.of(positive) : all;
        }
        Map<String, Double> counts = confusion().cells().stream()
                .collect(Collectors.toMap(Confusion.Cell::observed, Confusion.Cell::n, Double::sum));
        Stream<String> commonest =
                all.stream().sorted(Comparator.comparingDouble(level -> -counts.getOrDefault(level, 0.0)));
        return Stream.concat(Stream.of(positive), commonest)
                .distinct()
                .limit(MOST_LEVELS)
                .toList();
    }

    @Override
    public Fields fields() {
        Confusion confusion = confusion();
        Fields table = Fields.of(
                        "positive",
                        positive,
                        "threshold",
                        Fields.orAbsent(cutoff.threshold().orElse(Double.NaN)))
                .with("truePositives", confusion.truePositives(), "falseNegatives", confusion.falseNegatives())
                .with("falsePositives", confusion.falsePositives(), "trueNegatives", confusion.trueNegatives())
                .with("sensitivity", Fields.orAbsent(confusion.sensitivity()))
                .with("specificity", Fields.orAbsent(confusion.specificity()))
                .with("precision", Fields.orAbsent(confusion.precision()))
                .with(
                        "cells",
                        confusion.cells().stream()
                                .map(cell -> Fields.of(
                                        "observed", cell.observed(), "predicted", cell.predicted(), "n", cell.n())));
        return measures()
                .with("baseline", baseline().measures(), "confusion", table)
                .with("levels", levels().stream().map(this::fields));
    }

    Fields measures() {
        return Fields.of("accuracy", mean(Forecasts::accuracy), "auc", Fields.orAbsent(mean(Forecasts::auc)))
                .with("logLoss", mean(Forecasts::logLoss), "brier", mean(Forecasts::brier));
    }

    private Fields fields(String level) {
        return Fields.of("level", level, "auc", Fields.orAbsent(auc(level)))
                .with("observed", pooled.observedShare(level), "predicted", pooled.predictedShare(level))
                .with(
                        "calibration",
                        pooled.calibration(level).stream()
                                .map(bin -> Fields.of(
                                                "predicted", bin.predicted(), "observed", bin.observed(), "n", bin.n())
                                        .with(
                                                "lower",
                                                bin.interval().lower(),
                                                "upper",
                                                bin.interval().upper())));
    }

    @Override
    public void describe(Document document) {
        document.line(introduction());
        document.table(measuresTable(Map.of("this model", this)));
        if (pooled.target().arity() > 2) {
            document.line("");
            document.line("The AUC is the mean of each level's against the rest"
                    + (pooled.target().arity() > MOST_LEVELS ? "; here are " + MOST_LEVELS + " levels." : "."));
            document.table(levelsTable());
        }
        Confusion confusion = confusion();
        document.line("");
        document.line(rule() + ":");
        if (pooled.target().arity() <= MOST_LEVELS) {
            document.table(crossTable(confusion));
        }
        document.line("For " + positive + ", the sensitivity is " + rate(confusion.sensitivity()) + ", the specificity "
                + rate(confusion.specificity()) + " and the precision " + rate(confusion.precision()) + ".");
    }

    /** By name, the ways of predicting that have any forecasts, all judged on the same level. */
    public static Map<String, Classification> onOneLevel(Map<String, List<Forecasts>> byName, Cutoff cutoff) {
        Map<String, Classification> found = new LinkedHashMap<>();
        Cutoff shared = cutoff;
        for (Map.Entry<String, List<Forecasts>> way : byName.entrySet()) {
            if (!way.getValue().isEmpty()) {
                Classification own = new Classification(way.getValue(), shared);
                shared = new Cutoff(Optional.of(own.positive()), cutoff.threshold());
                found.put(way.getKey(), own);
            }
        }
        return found;
    }

    /** Sets several ways of predicting one target side by side, if there are any. */
    public static void compare(Map<String, Classification> byName, Document document) {
        byName.values().stream().findFirst().ifPresent(first -> {
            document.line("");
            document.line(first.introduction());
            document.line(first.rule() + ", the counts are of true and false positives and negatives for "
                    + first.positive + ".");
            document.table(first.measuresTable(byName)
                    .count("TP", row -> row.getValue().confusion().truePositives())
                    .named("truePositives")
                    .count("FN", row -> row.getValue().confusion().falseNegatives())
                    .named("falseNegatives")
                    .count("FP", row -> row.getValue().confusion().falsePositives())
                    .named("falsePositives")
                    .count("TN", row -> row.getValue().confusion().trueNegatives())
                    .named("trueNegatives"));
        });
    }

    @Override
    public List<ResultTable<?>> tables() {
        List<LevelBin> bins = levels().stream()
                .flatMap(level -> pooled.calibration(level).stream().map(bin -> new LevelBin(level, bin)))
                .toList();
        return List.of(
                measuresTable(Map.of("this model", this)),
                levelsTable(),
                ResultTable.of("confusion", confusion().cells())
                        .text("observed", Confusion.Cell::observed)
                        .text("predicted", Confusion.Cell::predicted)
                        .number("n", Confusion.Cell::n),
                ResultTable.of("calibration", bins)
                        .text("level", LevelBin::level)
                        .number("predicted", row -> row.bin.predicted())
                        .number("observed", row -> row.bin.observed())
                        .number("lower", row -> row.bin.interval().lower())
                        .number("upper", row -> row.bin.interval().upper())
                        .number("n", row -> row.bin.n()));
    }

    private ResultTable<Map.Entry<String, Classification>> measuresTable(Map<String, Classification> byName) {
        Map<String, Classification> rows = new LinkedHashMap<>(byName);
        rows.put(BASELINE, baseline());
        return ResultTable.of("prediction", rows.entrySet())
                .text("", Map.Entry::getKey)
                .named("method")
                .fixed("AUC", row -> row.getValue().mean(Forecasts::auc), DECIMALS)
                .named("auc")
                .fixed("log-loss", row -> row.getValue().mean(Forecasts::logLoss), DECIMALS)
                .named("logLoss")
                .fixed("Brier", row -> row.getValue().mean(Forecasts::brier), DECIMALS)
                .named("brier")
                .fixed("accuracy", row -> row.getValue().mean(Forecasts::accuracy), DECIMALS);
    }

    private ResultTable<String> levelsTable() {
        return ResultTable.of("levels", levels())
                .text("level", level -> level)
                .probability("observed", pooled::observedShare, DIGITS)
                .probability("predicted", pooled::predictedShare, DIGITS)
                .fixed("AUC", this::auc, DECIMALS)
                .named("auc");
    }

    private ResultTable<String> crossTable(Confusion confusion) {
        List<String> labels = pooled.target().labels();
        List<String> observed = Stream.concat(
                        labels.stream(), confusion.cells().stream().map(Confusion.Cell::observed))
                .distinct()
                .toList();
        ResultTable<String> table = ResultTable.of("confusion", observed).text("observed", level -> level);
        labels.forEach(predicted -> table.count(
                "predicted " + predicted,
                level -> confusion.cells().stream()
                        .filter(cell -> cell.observed().equals(level)
                                && cell.predicted().equals(predicted))
                        .mapToDouble(Confusion.Cell::n)
                        .sum()));
        return table;
    }

    private String introduction() {
        return "Predicting " + pooled.target().name()
                + ". A higher AUC is better, and a lower log-loss or Brier score.";
    }

    private String rule() {
        return cutoff.threshold().isEmpty()
                ? "With the likeliest level as the prediction"
                : "With " + positive + " predicted from a probability of "
                        + JsonText.of(cutoff.threshold().getAsDouble()) + " up";
    }

    private Classification baseline() {
        return new Classification(splits.stream().map(Forecasts::baseline).toList(), cutoff);
    }

    private Confusion confusion() {
        return pooled.confusion(positive, cutoff.threshold());
    }

    private double auc(String level) {
        return mean(split -> split.target().labels().contains(level) ? split.auc(level) : Double.NaN);
    }

    /** Over the splits on which a measure is defined. */
    private double mean(ToDoubleFunction<Forecasts> measure) {
        return splits.stream()
                .mapToDouble(measure)
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElse(Double.NaN);
    }

    private static String rate(double value) {
        return Double.isNaN(value) ? "undefined" : Decimals.fixed(value, DIGITS);
    }
}
