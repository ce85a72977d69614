package dev.floret.io.result.prediction;

import dev.floret.data.check.Names;
import dev.floret.infer.Prediction;
import dev.floret.infer.Predictor;
import dev.floret.io.Decimals;
import dev.floret.io.result.ResultTable;
import dev.floret.io.table.ModelRows;
import dev.floret.model.StagedTree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A prediction for each row of a table. Rows are read a batch at a time as they are wanted, and so only once. */
public final class Predictions {
    private static final int VALUES_PER_BATCH = 1 << 16;

    /** A row that fails the conditions keeps its place, but the model says nothing of it. */
    private record Row(List<String> kept, Prediction prediction, boolean applies) {}

    private final Predictor predictor;
    private final ModelRows rows;
    private final List<Integer> kept;
    private final Supplier<int[]> outcomes;
    private final int batchSize;
    private final Set<String> unknown = new LinkedHashSet<>();
    private boolean more = true;
    private long outside;
    private long impossible;
    private long sampled;
    private long withUnknown;

    /** The kept columns of the table, such as an ID, are copied in front. */
    public Predictions(StagedTree model, Predictor predictor, ModelRows rows, List<String> kept) {
        this.predictor = predictor;
        this.rows = rows;
        this.kept = kept.stream()
                .map(name -> Names.indexOf(name, rows.text().columns(), "column"))
                .toList();
        this.outcomes = rows.outcomesToPredict(predictor.target());
        this.batchSize = 1
                + VALUES_PER_BATCH / (model.order().size() + predictor.target().arity());
    }

    /** For people: "predicted TARGET", "P(level)" for each level, and a "flag" in words. */
    public ResultTable<?> withFlagInWords() {
        return table("predicted " + predictor.target().name())
                .text(
                        "flag",
                        row -> row.applies
                                ? flag(row.prediction)
                                : "only for " + rows.text().conditions());
    }

    /** For programs: "predicted", "P(level)" for each level, and a number for each flag of a {@link Prediction}. */
    public ResultTable<?> withFlagsAsNumbers() {
        return table("predicted")
                .number("impossible", row -> row.prediction.isImpossible() ? 1 : 0)
                .number("unknown", row -> row.prediction.unknown().size())
                .number("standardError", row -> row.prediction.standardError());
    }

    /** How many of the rows so far were predicted, and how many flagged. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        notes.add("Predicted " + Names.quote(predictor.target().name()) + " in "
                + Decimals.count(rows.rowsRead() - outside, "row") + ".");
        if (outside > 0) {
            notes.add("Left " + Decimals.count(outside, "row") + " blank, since the model is only for "
                    + rows.text().conditions() + ".");
        }
        BiConsumer<Long, String> flagged = (count, why) -> {
            if (count > 0) {
                notes.add("Flagged " + Decimals.count(count, "row") + " that " + why + ".");
            }
        };
        flagged.accept(impossible, "the model holds impossible, so the estimate is smoothed");
        flagged.accept(
                withUnknown, "held an unknown level, taken as not recorded, of " + Names.list(List.copyOf(unknown)));
        flagged.accept(sampled, "had too many gaps to sum out exactly, so the estimate is sampled");
        return notes;
    }

    private ResultTable<Row> table(String predicted) {
        ResultTable<Row> table = ResultTable.of(
                "predictions",
                () -> Stream.generate(this::nextBatch)
                        .takeWhile(batch -> !batch.isEmpty())
                        .flatMap(List::stream)
                        .iterator());
        IntStream.range(0, kept.size())
                .forEach(place -> table.text(rows.text().columns().get(kept.get(place)), row -> row.kept.get(place)));
        List<String> levels = predictor.target().labels();
        table.coded(predicted, predictor.target(), row -> row.applies ? row.prediction.outcome() : -1);
        IntStream.range(0, levels.size())
                .forEach(outcome -> table.number(
                        "P(" + levels.get(outcome) + ")",
                        row -> row.applies ? row.prediction.probabilityOfOutcome(outcome) : Double.NaN));
        return table;
    }

    private List<Row> nextBatch() {
        List<int[]> batch = new ArrayList<>();
        List<List<String>> copies = new ArrayList<>();
        BitSet applies = new BitSet();
        while (more && batch.size() < batchSize && (more = rows.text().nextEvenIfEmpty())) {
            applies.set(batch.size(), rows.text().meetsConditions());
            batch.add(outcomes.get());
            List<String> copy = new ArrayList<>(kept.size());
            kept.forEach(column -> copy.add(rows.text().value(column)));
            copies.add(copy);
        }
        List<Row> predicted = new ArrayList<>();
        for (Prediction prediction : predictor.predictAll(batch)) {
            Row row = new Row(copies.get(predicted.size()), prediction, applies.get(predicted.size()));
            predicted.add(row);
            if (row.applies) {
                impossible += prediction.isImpossible() ? 1 : 0;
                sampled += prediction.isSampled() ? 1 : 0;
                withUnknown += prediction.unknown().isEmpty() ? 0 : 1;
                unknown.addAll(prediction.unknown());
            } else {
                outside++;
            }
        }
        return predicted;
    }

    private static String flag(Prediction prediction) {
        StringJoiner flags = new StringJoiner("; ");
        if (prediction.isImpossible()) {
            flags.add("impossible");
        }
        prediction.unknown().forEach(name -> flags.add("unknown level of " + name));
        if (prediction.isSampled()) {
            flags.add("sampled with standard error " + Decimals.probability(prediction.standardError(), 2));
        }
        return flags.toString();
    }
}
