package dev.floret.spark;

import dev.floret.data.Variable;
import dev.floret.infer.Prediction;
import dev.floret.infer.Predictor;
import dev.floret.io.table.ModelRows;
import dev.floret.io.table.TableReader;
import dev.floret.io.table.spi.Frame;
import dev.floret.model.Coding;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Gives a row's prediction, probabilities and flags. Each task has a copy, and an executor's tasks share the model. */
final class PredictionFunction implements UDF1<Row, Row> {
    private static final long serialVersionUID = 1L;

    private final Broadcast<StagedTreeModel> model;
    private final StructType inputs;
    private transient @Nullable Task task;

    PredictionFunction(Broadcast<StagedTreeModel> model, StructType inputs) {
        this.model = model;
        this.inputs = inputs;
    }

    @Override
    public synchronized Row call(Row values) {
        if (task == null) {
            task = new Task(model.value(), SparkFrame.columnsOf(inputs));
        }
        return task.predict(values);
    }

    /** A frame whose next row is always the one that Spark has just handed over, so that the table reader can read it. */
    private static final class Task implements Frame {
        private final List<Column> columns;
        private final Predictor predictor;
        private final boolean numeric;
        // For each place in the vector, or -1 if it is no level's.
        private final int[] outcomeAt;
        private final ModelRows rows;
        private final Supplier<int[]> outcomes;
        private Row current = RowFactory.create();

        Task(StagedTreeModel model, List<Column> columns) {
            this.columns = columns;
            predictor = model.sharedPredictor();
            numeric = model.predictsNumbers();
            outcomeAt = model.labels().stream()
                    .mapToInt(predictor.target().labels()::indexOf)
                    .toArray();
            TableReader reader = Settings.tokens(model).withoutCountColumn().withCoding(Coding.of(model.tree()));
            rows = reader.open(this, model.tree().variables());
            outcomes = rows.outcomesToPredict(predictor.target());
        }

        Row predict(Row values) {
            current = values;
            rows.text().nextEvenIfEmpty();
            if (!rows.text().meetsConditions()) {
                return RowFactory.create(null, null, null);
            }
            Prediction prediction = predictor.predict(outcomes.get());
            double[] probabilities = IntStream.of(outcomeAt)
                    .mapToDouble(outcome -> outcome < 0 ? 0 : prediction.probabilityOfOutcome(outcome))
                    .toArray();
            return RowFactory.create(
                    numeric ? number(prediction.level()) : prediction.level(),
                    Vectors.dense(probabilities),
                    RowFactory.create(
                            prediction.isImpossible(), prediction.unknown().toArray(), prediction.standardError()));
        }

        private static @Nullable Double number(String level) {
            return Variable.isAnswer(level) ? Double.valueOf(level) : null;
        }

        @Override
        public String name() {
            return SparkFrame.NAME;
        }

        @Override
        public List<Column> columns() {
            return columns;
        }

        @Override
        public Cursor rows(List<Integer> wanted, long limit) {
            return new RowCursor(Stream.generate(() -> current).iterator(), () -> {});
        }
    }
}
