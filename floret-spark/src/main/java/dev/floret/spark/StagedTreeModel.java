package dev.floret.spark;

import dev.floret.data.Cleaning;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.infer.Predictor;
import dev.floret.io.ModelFiles;
import dev.floret.io.table.spi.Frame;
import dev.floret.model.Coding;
import dev.floret.model.StagedTree;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A staged tree that predicts one variable on the executors, with no shuffle. Each row gets what a
 * {@link Predictor} gives it: nulls, unknown levels and variables that have no column are summed out.
 */
public final class StagedTreeModel extends Model<StagedTreeModel>
        implements StagedTreeParams<StagedTreeModel>, MLWritable {
    private static final long serialVersionUID = 1L;

    private final String uid;
    // The tree travels as a model file.
    private final byte[] json;
    private final String[] notes;
    private transient @Nullable StagedTree tree;
    private transient @Nullable Predictor predictor;

    StagedTreeModel(String uid, StagedTree tree, List<String> notes) {
        this(uid, ModelFiles.bytes(tree), notes.toArray(String[]::new));
        this.tree = tree;
    }

    private StagedTreeModel(String uid, byte[] json, String[] notes) {
        this.uid = uid;
        this.json = json;
        this.notes = notes;
        Settings.setDefaults(this);
        setDefault(numericPrediction(), false);
    }

    /** A model for a tree that was learnt or read elsewhere. */
    public static StagedTreeModel of(StagedTree tree) {
        return new StagedTreeModel(Identifiable.randomUID("stagedTree"), tree, List.of());
    }

    public static MLReader<StagedTreeModel> read() {
        return new ModelFolder.Reader();
    }

    public static StagedTreeModel load(String path) {
        return read().load(path);
    }

    /** The tree, to query, draw or save like any other. */
    public synchronized StagedTree tree() {
        if (tree == null) {
            tree = ModelFiles.read(new ByteArrayInputStream(json), uid);
        }
        return tree;
    }

    /**
     * The target's levels, in the order of the probabilities. Spark's evaluators look for the probability of the number
     * k at index k, so whole numbers stand there, and those below them that are no levels have probability 0.
     */
    public List<String> labels() {
        List<String> levels = newPredictor().target().labels();
        List<String> numbers = levels.stream().filter(Variable::isAnswer).toList();
        if (!predictsNumbers() || !numbers.stream().allMatch(level -> level.matches("\\d{1,4}(\\.0+)?"))) {
            return levels;
        }
        List<String> labels = new ArrayList<>();
        for (String level : numbers) {
            int index = (int) Double.parseDouble(level);
            while (labels.size() <= index) {
                labels.add(String.valueOf(labels.size()));
            }
            labels.set(index, level);
        }
        Set<String> placed = Set.copyOf(labels);
        return Stream.concat(labels.stream(), levels.stream().filter(level -> !placed.contains(level)))
                .toList();
    }

    /** What was made of the rows, columns and gaps in fitting, one line each. They are not saved. */
    public List<String> notes() {
        return List.of(notes);
    }

    public BooleanParam numericPrediction() {
        return new BooleanParam(this, "numericPrediction", "whether the predicted level is a double, and not text");
    }

    public StagedTreeModel setNumericPrediction(boolean value) {
        return withParam(numericPrediction(), value);
    }

    @Override
    public Dataset<Row> transform(Dataset<?> rows) {
        transformSchema(rows.schema());
        StructField[] inputs = inputs(rows.schema());
        Outputs outputs = outputs();
        // The copy keeps later changes of the params from reaching a query that has not yet run.
        Broadcast<StagedTreeModel> shared = JavaSparkContext.fromSparkContext(
                        rows.sparkSession().sparkContext())
                .broadcast(copyValues(new StagedTreeModel(uid, json, notes), ParamMap.empty()));
        Column values = functions.struct(Arrays.stream(inputs)
                .map(field -> functions.col('`' + field.name().replace("`", "``") + '`'))
                .toArray(Column[]::new));
        String whole = "floret_" + UUID.randomUUID().toString().replace("-", "");
        Dataset<Row> result = rows.withColumn(
                whole,
                functions
                        .udf(new PredictionFunction(shared, new StructType(inputs)), outputs.all())
                        .apply(values));
        for (int i = 0; i < outputs.names().size(); i++) {
            StructField field = outputs.all().fields()[i];
            String name = outputs.names().get(i);
            if (!name.isEmpty()) {
                result = result.select(
                        functions.col("*"),
                        functions.col(whole).getField(field.name()).as(name, field.metadata()));
            }
        }
        return result.drop(whole);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        inputs(schema);
        return outputs().appendTo(schema);
    }

    @Override
    public <T> StagedTreeModel withParam(Param<T> param, T value) {
        set(param, value);
        return this;
    }

    @Override
    public StagedTreeModel copy(ParamMap extra) {
        return copyValues(new StagedTreeModel(uid, json, notes), extra).setParent(parent());
    }

    @Override
    public MLWriter write() {
        return new ModelFolder.Writer(this, json);
    }

    @Override
    public String uid() {
        return uid;
    }

    /** For a copy whose params no longer change. */
    synchronized Predictor sharedPredictor() {
        if (predictor == null) {
            predictor = newPredictor().withSeed((Long) getOrDefault(seed()));
        }
        return predictor;
    }

    /** Levels that are no numbers, as after a change of target, are always given as text. */
    boolean predictsNumbers() {
        return getOrDefault(numericPrediction()).equals(true)
                && newPredictor().target().labels().stream()
                        .allMatch(label -> !Variable.isAnswer(label) || label.matches("-?\\d+(\\.\\d+)?(E-?\\d+)?"));
    }

    private Predictor newPredictor() {
        return Settings.given(this, targetCol())
                .map(target -> Predictor.of(tree(), target))
                .orElseGet(() -> Predictor.of(tree()));
    }

    private Outputs outputs() {
        Attribute[] levels =
                labels().stream().map(NumericAttribute.defaultAttr()::withName).toArray(Attribute[]::new);
        return Outputs.of(this, predictsNumbers(), new AttributeGroup("probability", levels).toMetadata());
    }

    private StructField[] inputs(StructType schema) {
        List<String> names = List.of(schema.fieldNames());
        List<Frame.Column> columns = SparkFrame.columnsOf(schema);
        List<StructField> inputs = new ArrayList<>();
        for (int place : Names.match(Variable.names(Coding.of(tree()).withGates(tree().variables())), names)) {
            if (place >= 0 && columns.get(place).kind() == Frame.Kind.NESTED) {
                throw new FloretException(
                        "the column " + Names.quote(names.get(place)) + " does not hold single values");
            }
            if (place >= 0) {
                inputs.add(schema.fields()[place]);
            }
        }
        if (inputs.isEmpty()) {
            throw new FloretException(SparkFrame.NAME + " has none of the variables " + Names.list(tree().order()));
        }
        for (Cleaning.Filter condition : Coding.of(tree()).reading().cleaning().where()) {
            int place = Names.find(condition.column(), names);
            if (place >= 0 && !inputs.contains(schema.fields()[place])) {
                inputs.add(schema.fields()[place]);
            }
        }
        return inputs.toArray(StructField[]::new);
    }
}
