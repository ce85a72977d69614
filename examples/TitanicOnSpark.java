import dev.floret.infer.Query;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.learn.Start;
import dev.floret.model.StagedTree;
import dev.floret.spark.StagedTreeEstimator;
import dev.floret.spark.StagedTreeModel;
import java.io.IOException;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Run it from the checkout with: floret-spark/run examples/TitanicOnSpark.java */
public class TitanicOnSpark {
    public static void main(String[] arguments) throws IOException {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .getOrCreate();
        Dataset<Row> titanic = spark.read().option("header", true).csv("examples/titanic.csv");

        StagedTreeEstimator estimator = new StagedTreeEstimator()
                .setInputCols("Class", "Sex", "Age")
                .setTargetCol("Survived")
                .setCountCol("Freq");
        Pipeline steps = new Pipeline().setStages(new PipelineStage[] {estimator});
        steps.fit(titanic).write().overwrite().save("target/titanic-pipeline");

        PipelineModel pipeline = PipelineModel.load("target/titanic-pipeline");
        StagedTree tree = ((StagedTreeModel) pipeline.stages()[0]).tree();
        pipeline.transform(titanic.select("Class", "Sex").distinct())
                .drop("flags")
                .orderBy("Class", "Sex")
                .show(false);

        double survival =
                Query.of(tree).given("Class", "3rd").given("Sex", "Female").probability("Survived", "Yes");
        System.out.println("Women in third class survived with probability " + survival);

        Learner learner = Learner.defaults().withStart(Start.independent()).withSearch(Search.hillClimbing());
        StagedTreeModel model =
                StagedTreeModel.of(learner.learn(estimator.count(titanic).data()));
        System.out.println(
                "Hill-climbing from independence reaches BIC " + model.tree().bic());
        spark.stop();
    }
}
