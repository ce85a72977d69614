package dev.floret.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.gaps.Gaps;
import dev.floret.infer.Prediction;
import dev.floret.infer.Predictor;
import dev.floret.io.ModelFiles;
import dev.floret.io.table.Account;
import dev.floret.io.table.ModelRows;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.OrderSearch;
import dev.floret.learn.Search;
import dev.floret.model.Coding;
import dev.floret.model.StagedTree;
import dev.floret.shape.Shape;
import dev.floret.staging.Score;
import dev.floret.staging.StandardDistance;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.feature.SQLTransformer;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on two executor processes. The reference is a local run on the same rows, which Spark writes as CSV. */
class ClusterTest {
    private static final int ROWS = 12_000;
    private static final TableReader READER = TableReader.defaults();

    @TempDir
    static Path folder;

    private static SparkSession spark;
    private static Dataset<Row> rows;
    private static Path csv;

    @BeforeAll
    static void start() throws IOException {
        Path home = Path.of(System.getenv("SPARK_HOME"));
        Files.createDirectories(home.resolve("jars"));
        Files.writeString(home.resolve("RELEASE"), "");
        spark = SparkSession.builder()
                .master("local-cluster[2,1,1024]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.cores.max", 2)
                .config("spark.scheduler.minRegisteredResourcesRatio", 1)
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.warehouse.dir", path("warehouse"))
                .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .getOrCreate();
        rows = spark.range(0, ROWS, 1, 4)
                .selectExpr(
                        "id",
                        "elt(1 + pmod(hash(id), 6), 'Yes', 'yes', 'no', '?', 'n/a', NULL) AS answer",
                        "pmod(hash(id, 1), 9) < pmod(hash(id), 6) AS `it's ``a.b```",
                        "date_add(DATE '2020-02-28', pmod(hash(id, 2), 2)) AS day",
                        "CAST(pmod(hash(id, 3), 2) * 1.5 AS DECIMAL(4, 2)) AS price",
                        "nullif(pmod(hash(id, 4), 500), 0) / 7 AS size",
                        "CAST(pmod(hash(id, 5), 600) < pmod(hash(id, 4), 500) AS DOUBLE) AS label",
                        "pmod(hash(id, 6), 4) AS n",
                        "pmod(hash(id, 7), 99999) / 1000 AS w",
                        "elt(1 + pmod(hash(id, 8), 3), 'a/b', 'c', NULL) AS site")
                .cache();
        rows.coalesce(1).write().option("header", true).csv(path("csv"));
        try (Stream<Path> parts = Files.list(folder.resolve("csv"))) {
            csv = parts.filter(part -> part.toString().endsWith(".csv"))
                    .findAny()
                    .orElseThrow();
        }
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static String path(String name) {
        return folder.resolve(name).toString();
    }

    private static String json(StagedTree tree) throws IOException {
        StringWriter text = new StringWriter();
        ModelFiles.write(tree, text);
        return text.toString();
    }

    private static StagedTree learn(TableReader reader, Path file) {
        return Learner.defaults().learn(reader.dataset(file));
    }

    private static Account account(TableReader reader, Path file) {
        return Account.of(reader.read(file), Learner.defaults());
    }

    @Test
    void theDocsQuoteTheExample() throws IOException {
        String example = Files.readString(Path.of("../examples/TitanicOnSpark.java"));
        assertThat(Pattern.compile("(?ms)^~~~java\\n(.*?)^~~~")
                        .matcher(Files.readString(Path.of("../docs/reference/spark.md")))
                        .results())
                .isNotEmpty()
                .allSatisfy(block -> assertThat(example).containsIgnoringWhitespaces(block.group(1)));
    }

    @Test
    void findsAGateThatIsLeftOut() {
        Dataset<Row> survey = spark.range(1_300_000)
                .selectExpr(
                        "id", "id >= 1200000 AS minor", "id % 3 AS noise", "if(id < 1200000, id % 2, NULL) AS vote");
        StagedTreeEstimator estimator =
                new StagedTreeEstimator().setInputCols("vote").setMaxDistinctRows(3);
        StagedTreeModel model = estimator.fit(survey);
        assertThat(Variable.names(Coding.of(model.tree()).gates())).containsExactly("minor");
        assertThat(model.labels()).containsExactly("0", "1", Variable.DOES_NOT_APPLY);
    }

    @Test
    void csvParquetAndSparkGiveOneModel() throws IOException {
        rows.write().partitionBy("site").parquet(path("parquet"));
        TableReader reader = READER.withoutColumns(List.of("id", "w"))
                .withCountColumn("n")
                .withBins("size", 3)
                .withLevels("price", List.of("1.50", "0.00", "9"))
                .withOrdinal(List.of("price"))
                .withIgnoreCase(true)
                .withMissingTokens(List.of("?"))
                .withSkippedTokens(List.of("n/a"));
        StagedTreeModel model = new StagedTreeEstimator()
                .setDropCols("id", "w")
                .setCountCol("n")
                .setBins("size=3")
                .setLevels("price=1.50,0.00,9")
                .setOrdinalCols("price")
                .setIgnoreCase(true)
                .setMissingValues("?")
                .setSkippedValues("n/a")
                .fit(rows);
        String expected = json(learn(reader, csv));
        assertThat(json(model.tree())).isEqualTo(expected);
        assertThat(json(learn(reader, folder.resolve("parquet")))).isEqualTo(expected);
        assertThat(model.notes()).isEqualTo(account(reader, csv).allNotes(ParamNames::of));
    }

    @Test
    void sumsWeightsOnTheClusterAndPassesParamsOn() {
        List<String> order = List.of("answer", "day", "label");
        StagedTree expected = Learner.defaults()
                .withOrder(order)
                .withOrderSearch(OrderSearch.greedy())
                .withSearch(Search.backwardMerging().then(Search.hillClimbing()))
                .withScore(Score.bdeu(3))
                .withGaps(Gaps.DROP)
                .learn(READER.withColumns(order)
                        .withCountColumn("n")
                        .withWeightColumn("w")
                        .dataset(csv));
        StagedTree actual = new StagedTreeEstimator()
                .setInputCols("answer", "day", "label")
                .setCountCol("n")
                .setWeightCol("w")
                .setSearchOrder("greedy")
                .setSearch("bhc,hc")
                .setScore("bdeu")
                .setAlpha(3)
                .setGaps("drop")
                // Each distinct row comes once for each band of weights, of which 30 span a ratio of 1,800.
                .setMaxDistinctRows(6 * 2 * 2 * 30)
                .fit(rows.select("answer", "day", "label", "n", "w"))
                .tree();
        assertThat(actual.order()).isEqualTo(expected.order());
        assertThat(actual.df()).isEqualTo(expected.df());
        assertThat(actual.bic()).isCloseTo(expected.bic(), within(1e-5));
    }

    @Test
    void theDesignTheShapeTheSearchAndTheOutputsAreSetAsInTheLibrary() throws IOException {
        List<String> order = List.of("day", "site", "label");
        StagedTree expected = Learner.defaults()
                .withOrder(order)
                .withSearch(Search.network().then(Search.closestMerging(StandardDistance.KULLBACK, 0.2)))
                .withShape(Shape.defaults().withSkipLogic(false).withOnlyObserved(true))
                .withLambda(0.5)
                .withMaxParents(1)
                .withForbiddenArcs(List.of("day:label"))
                .withSeed(7)
                .learn(READER.withColumns(order)
                        .withStrataColumn("price")
                        .withClusterColumn("n")
                        .dataset(csv));
        StagedTreeModel model = new StagedTreeEstimator()
                .setInputCols("day", "site", "label")
                .setStrataCol("price")
                .setClusterCol("n")
                .setSearch("bn,bj")
                .setSearchOptions("threshold=0.2")
                .setSkipLogic(false)
                .setOnlyObserved(true)
                .setLambda(0.5)
                .setMaxParents(1)
                .setForbid("day:label")
                .setSeed(7)
                .setProbabilityCol("chances")
                .setFlagsCol("")
                .fit(rows);

        assertThat(json(model.tree())).isEqualTo(json(expected));
        Dataset<Row> predicted = model.setNumericPrediction(false).transform(rows.select("day", "site"));
        assertThat(predicted.columns()).containsExactly("day", "site", "prediction", "chances");
        assertThat(predicted.first().<Object>getAs("prediction")).isIn("0", "1");
    }

    @Test
    void aRawFrameIsPreparedAsAFileIs() {
        StagedTreeModel model = new StagedTreeEstimator()
                .setDropCols("n", "price", "answer", "it's `a.b`")
                .setCuts("w=50")
                .setRecodes("site:ab=a/b")
                .setWhere("day=2020-02-28")
                .fit(rows);
        assertThat(model.tree().order()).containsExactly("size", "label", "w", "site");
        assertThat(model.labels()).containsExactly("ab", "c");
        assertThat(model.transform(rows).where("prediction IS NULL").count())
                .isEqualTo(rows.where("day <> '2020-02-28'").count());
    }

    @Test
    void aSavedPipelinePredictsOnBothExecutorsAsALocalRunDoes() throws IOException {
        StagedTreeEstimator estimator = new StagedTreeEstimator()
                .setInputCols("size", "label", "answer")
                .setTargetCol("it's `a.b`")
                .setBins("size=3")
                .setMissingValues("?")
                .setPredictionCol("guess");
        new Pipeline()
                .setStages(new PipelineStage[] {new SQLTransformer().setStatement("SELECT * FROM __THIS__"), estimator})
                .save(path("pipeline"));
        Pipeline.load(path("pipeline")).fit(rows).save(path("fitted"));
        PipelineModel pipeline = PipelineModel.load(path("fitted"));
        Dataset<Row> result = pipeline.transform(rows);
        assertThat(result.columns())
                .isEqualTo(estimator.transformSchema(rows.schema()).fieldNames());

        StagedTreeModel model = (StagedTreeModel) pipeline.stages()[1];
        assertThat(model.labels()).containsExactly("FALSE", "TRUE");
        Predictor predictor = Predictor.of(model.tree());
        try (ModelRows local = READER.withCoding(Coding.of(model.tree()))
                .open(csv, model.tree().variables())) {
            List<Row> predicted =
                    result.select("guess", "probability", "flags.unknown").collectAsList();
            assertThat(predicted).hasSize(ROWS);
            for (Row row : predicted) {
                local.next();
                Prediction expected = predictor.predict(local.outcomes());
                assertThat(row.getString(0)).isEqualTo(expected.level());
                assertThat(row.<Vector>getAs(1).apply(1)).isEqualTo(expected.probability("true"));
                assertThat(row.getList(2)).isEmpty();
            }
        }
        MapFunction<Row, String> executor = row -> SparkEnv.get().executorId();
        assertThat(pipeline.transform(spark.range(0, 8, 1, 8).selectExpr("id AS size"))
                        .map(executor, Encoders.STRING())
                        .collectAsList())
                .containsOnly("0", "1");
    }

    @Test
    void servesALocalTreeWithGapsAndUnknownLevels() throws IOException {
        dev.floret.data.Dataset data = dev.floret.data.Dataset.builder(List.of("count", "b"))
                .add(List.of("x", "p"), 3)
                .add(List.of("x", "q"), 1)
                .add(List.of("y", "q"), 4)
                .build();
        StagedTree tree = Learner.defaults().withSearch(Search.none()).learn(data);
        StagedTreeModel.of(tree).save(path("model"));
        assertThat(json(ModelFiles.read(folder.resolve("model/model.json")))).isEqualTo(json(tree));
        List<Row> result = StagedTreeModel.load(path("model"))
                .transform(spark.sql("SELECT * FROM VALUES (' x'), (NULL), ('z') AS t(COUNT)"))
                .select("prediction", "probability", "flags.unknown")
                .collectAsList();
        assertThat(result).extracting(row -> row.getString(0)).containsExactly("p", "q", "q");
        assertThat(result.stream()
                        .mapToDouble(row -> row.<Vector>getAs(1).apply(0))
                        .toArray())
                .containsExactly(new double[] {3 / 4.0, 3 / 8.0, 3 / 8.0}, within(1e-12));
        assertThat(result.get(2).getList(2)).containsExactly("count");
    }

    @Test
    void logLossFindsEachNumbersProbabilityAtItsIndex() {
        Dataset<Row> coded = spark.range(0, 400, 1, 2).selectExpr("id % 2 AS x", "IF(id % 8 < 2, 3D, 1D) AS label");
        StagedTreeModel model = new StagedTreeEstimator()
                .setTargetCol("label")
                .setSearch("none")
                .fit(coded);
        assertThat(model.labels()).containsExactly("0", "1", "2", "3");
        assertThat(new MulticlassClassificationEvaluator()
                        .setMetricName("logLoss")
                        .evaluate(model.transform(coded)))
                .isCloseTo(-0.25 * Math.log(0.25) - 0.75 * Math.log(0.75), within(1e-3));
    }

    @Test
    void aNumericTargetSuitsSparksEvaluators() {
        StagedTreeEstimator estimator =
                new StagedTreeEstimator().setInputCols("day").setTargetCol("label");
        StagedTreeModel model = estimator.fit(rows, new ParamMap().put(estimator.search(), "hclust"));
        assertThat(model.tree().fit().orElseThrow().provenance().search()).startsWith("hclust");
        double accuracy = new MulticlassClassificationEvaluator()
                .setMetricName("accuracy")
                .evaluate(model.transform(rows));
        // The day says nothing of the label, so the commoner label is always predicted.
        assertThat(accuracy)
                .isCloseTo(READER.withColumns(List.of("label")).dataset(csv).totals(0)[0] / ROWS, within(1e-12));
        assertThat(model.setTargetCol("day").transform(rows).first().<String>getAs("prediction"))
                .isIn("2020-02-28", "2020-02-29");
    }

    @Test
    void refusesInOneLine() {
        StagedTreeEstimator estimator = new StagedTreeEstimator().setInputCols("answer", "day");
        assertThatThrownBy(() ->
                        estimator.copy(ParamMap.empty()).setMaxDistinctRows(11).fit(rows))
                .isInstanceOf(FloretException.class)
                .hasMessageStartingWith("the DataFrame has 12 distinct rows, and the driver has room for 11");
        assertThatThrownBy(() -> new StagedTreeEstimator().setInputCols("id").fit(rows))
                .hasMessageContaining("'id' has more than 10000");
        assertThatThrownBy(() -> estimator.fit(rows.selectExpr("answer", "array(day) AS day")))
                .hasMessageContaining("'day' holds lists");
        assertThatThrownBy(() -> estimator.fit(rows.selectExpr("answer", "day", "if(id = 11999, -1, 1) AS Freq")))
                .hasMessageContaining("the count '-1'");
        assertThatThrownBy(() -> estimator.fit(rows.drop("day"))).hasMessageContaining("'day'");
        assertThatThrownBy(() -> estimator.setPredictionCol("label").fit(rows))
                .hasMessageContaining("'label' already exists");
    }
}
