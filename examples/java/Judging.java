import dev.floret.compare.*;
import dev.floret.data.Dataset;
import dev.floret.diagnose.*;
import dev.floret.infer.*;
import dev.floret.io.result.diagnose.*;
import dev.floret.io.result.staging.PosteriorReport;
import dev.floret.io.table.TableReader;
import dev.floret.learn.*;
import dev.floret.model.StagedTree;
import dev.floret.posterior.Posterior;
import dev.floret.resample.*;
import java.nio.file.Path;
import java.util.List;

/** Checks and compares models, and asks how sure their stages are. */
public class Judging {
    public static void main(String[] arguments) {
        checks();
        uncertainty();
        posterior();
    }

    /** A report renders a result as text, JSON, HTML or data frames. */
    static void checks() {
        var data = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));
        var model = Learner.defaults().learn(data);

        Diagnosis diagnosis = Checker.of(model).check(data);
        System.out.println(diagnosis.passes()); // true
        System.out.println(new CheckReport(diagnosis).frames().keySet()); // [summary, margins, stages, calibration]

        Drivers drivers = DriverRanking.of(model).rank("Survived");
        System.out.println(drivers.ranked().get(0).predictor()); // Sex
        System.out.println(new DriversReport(drivers).frames().keySet()); // [summary, drivers, changes]
    }

    /** Intervals, a calibrated test and the bootstrap. */
    static void uncertainty() {
        Dataset data = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));
        Learner learner = Learner.defaults().withSearch(Search.backwardMerging());
        StagedTree model = learner.learn(data);
        Interval women = Intervals.of(model).of(model.stages("Sex").get(2)).get("Female");
        System.out.println(women.lower()); // 0.01737...

        StagedTree independent = learner.withStart(Start.independent()).withSearch(Search.none()).learn(data);
        LikelihoodRatio test = Comparison.of(independent, model).likelihoodRatio().orElseThrow();
        System.out.println(test.calibratedP(Replicates.of(99))); // 0.01

        Risk survival = Risk.of(Event.of("Survived", "Yes"));
        Bootstrap.Result result = Bootstrap.of(learner, data).run(Replicates.of(200), List.of(
                survival.given(Event.of("Sex", "Female")), survival.given(Event.of("Sex", "Male"))));
        Resampled ratio = result.figures().get(0).over(result.figures().get(1));
        System.out.println(ratio.interval(0.95).orElseThrow().contains(3.5)); // true
        StagedTree consensus = result.consensus(0.5);
    }

    /** The probability that first and second class had the same share of women. */
    static void posterior() {
        var posterior = Posterior.of(Learner.defaults(), TableReader.defaults().dataset(Path.of("examples/titanic.csv")));
        System.out.println(posterior.of("Sex").frequency(0, 1)); // 0.68...
        System.out.println(new PosteriorReport(posterior).frames().keySet()); // [summary, variables, probabilities, together, stageCounts]
    }
}
