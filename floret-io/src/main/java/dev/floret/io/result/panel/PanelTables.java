package dev.floret.io.result.panel;

import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.io.result.ResultTable;
import dev.floret.io.table.PanelRows;
import dev.floret.panel.PanelModel;
import dev.floret.panel.Timeline;
import dev.floret.support.Vectors;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tables with a row for each person, which are made as they are wanted. */
public final class PanelTables {

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Row(int person, double[] shares) {}

    private PanelTables() {}

    /** Histories drawn from a model, as a wide table that goes so many waves past the last. */
    public static ResultTable<?> sample(PanelModel model, long count, int ahead, long seed) {
        int waves = model.timeline().ahead(ahead);
        ResultTable<int[]> table =
                ResultTable.of("sample", () -> model.sample(count, waves, seed).iterator());
        List<Variable> columns = model.timeline().columns(waves);
        IntStream.range(0, columns.size())
                .forEach(c -> table.coded(columns.get(c).name(), columns.get(c), row -> row[c]));
        return table;
    }

    /**
     * Each person's level of a column, from all the others; or of a measure, at the wave after the last that they recorded.
     */
    public static ResultTable<?> predictions(PanelModel model, String target, PanelRows people) {
        Timeline timeline = model.timeline();
        int measure = timeline.find(target);
        if (measure < 0) {
            List<Variable> columns = timeline.columns(timeline.wavesFor(List.of(target)));
            int column = Names.indexOf(target, Variable.names(columns), "variable");
            return withShares(byPerson(people, record -> model.predict(record, column)), columns.get(column));
        }
        List<String> waves = timeline.labels(timeline.ahead(Timeline.MOST_AHEAD) + 1);
        return withShares(
                byPerson(people, record -> model.next(record, measure))
                        .text("wave", row -> waves.get(model.nextWave(people.record(row.person)))),
                timeline.variable(measure));
    }

    private static ResultTable<Row> byPerson(PanelRows people, Function<int[], double[]> sharesOfRecord) {
        ResultTable<Row> table = ResultTable.of(
                "predictions",
                () -> IntStream.range(0, people.size())
                        .mapToObj(person -> new Row(person, sharesOfRecord.apply(people.record(person))))
                        .iterator());
        people.labels().forEach((name, labels) -> table.text(name, row -> labels.get(row.person)));
        return table;
    }

    private static ResultTable<Row> withShares(ResultTable<Row> table, Variable variable) {
        table.coded(
                "predicted " + variable.name(),
                variable,
                row -> Double.isNaN(row.shares[0]) ? -1 : Vectors.argmax(row.shares));
        IntStream.range(0, variable.arity())
                .forEach(x -> table.number("P(" + variable.label(x) + ")", row -> row.shares[x]));
        return table.text("flag", row -> Double.isNaN(row.shares[0]) ? "impossible" : "");
    }
}
