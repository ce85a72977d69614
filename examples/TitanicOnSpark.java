import dev.floret.infer.Query;
import dev.floret.spark.StagedTreeEstimator;
import dev.floret.spark.StagedTreeModel;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Run it from the checkout with: floret-spark/run examples/TitanicOnSpark.java */
public class TitanicOnSpark {
    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .getOrCreate();
        Dataset<Row> titanic = spark.read().option("header", true).csv("examples/titanic.csv");

        StagedTreeEstimator estimator = new StagedTreeEstimator()
                .setInputCols("Class", "Sex", "Age")
                .setTargetCol("Survived")
                .setCountCol("Freq");
        PipelineModel pipeline =
                new Pipeline().setStages(new PipelineStage[] {estimator}).fit(titanic);
        pipeline.transform(titanic.select("Class", "Sex").distinct())
                .drop("flags")
                .orderBy("Class", "Sex")
                .show(false);

        StagedTreeModel model = (StagedTreeModel) pipeline.stages()[0];
        double survival = Query.of(model.tree())
                .given("Class", "3rd")
                .given("Sex", "Female")
                .probability("Survived", "Yes");
        System.out.println("Women in third class survived with probability " + survival);
        spark.stop();
    }
}
