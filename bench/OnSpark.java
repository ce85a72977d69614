import dev.floret.spark.StagedTreeEstimator;
import dev.floret.spark.StagedTreeModel;
import java.lang.management.ManagementFactory;
import org.apache.spark.sql.SparkSession;

/** Times a local Spark session's start, and then a fit on each Parquet file in turn. Run it with floret-spark/run. */
public class OnSpark {
    public static void main(String[] files) {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .getOrCreate();
        System.out.printf(
                "start: %.1f s%n", ManagementFactory.getRuntimeMXBean().getUptime() / 1e3);
        for (String file : files) {
            long start = System.nanoTime();
            StagedTreeModel model = new StagedTreeEstimator().fit(spark.read().parquet(file));
            System.out.printf(
                    "%s: %.1f s, BIC %.2f%n",
                    file, (System.nanoTime() - start) / 1e9, model.tree().bic());
        }
        spark.stop();
    }
}
