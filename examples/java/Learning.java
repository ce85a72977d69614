import dev.floret.data.*;
import dev.floret.infer.*;
import dev.floret.io.ModelFiles;
import dev.floret.io.table.TableReader;
import dev.floret.learn.*;
import dev.floret.model.*;
import dev.floret.staging.Distance;
import dev.floret.staging.Score;
import java.nio.file.Path;
import java.util.*;

/** Learns models, and reads their stages. */
public class Learning {
    public static void main(String[] arguments) {
        searches();
        declareThenFit();
        distances();
        orders();
    }

    /** Searches chain, and a score of your own is a function of one stage, where higher is better. */
    static void searches() {
        Dataset data = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));
        StagedTree quick = Learner.defaults().learn(data);

        StagedTree model = Learner.defaults()
                .withOrder("Class", "Sex", "Age", "Survived")
                .withStart(Start.independent())
                .withSearch(Search.hillClimbing().then(Search.backwardMerging()))
                .withScore(Score.bic())
                .learn(data);
        System.out.println(model.bic()); // 10449.94...
        ModelFiles.write(model, Path.of("titanic.json"));

        Score strict = stage -> stage.logLikelihood() - 10.0 * stage.df();
        StagedTree small = Learner.defaults().withSearch(Search.optimal()).withScore(strict).learn(data);

        Stage stage = model.stageOf("Sex", Map.of("Class", "2nd"));
        System.out.println(stage.describe(5)); // Class = (1st or 2nd)
        System.out.println(stage.counts()); // {Female=251.0, Male=359.0}
        System.out.println(stage.paths().toList()); // [{Class=1st}, {Class=2nd}]
        System.out.println(model.size().paths()); // 32
    }

    /** A fit keeps the stages and the order of the levels, so it also refits a learnt model to new data. */
    static void declareThenFit() {
        Dataset data = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));
        StagedTree declared = StagedTree.full(List.of(
                Variable.of("Sex", "Male", "Female"), Variable.of("Survived", "Yes", "No")));
        System.out.println(declared.df()); // 3
        StagedTree fitted = Learner.defaults().withLambda(1).fit(declared, data);
    }

    /** Any symmetric function is a distance. */
    static void distances() {
        Distance riskDifference = (p, q) -> Math.abs(p[1] - q[1]);
        Learner learner = Learner.defaults().withSearch(Search.closestMerging(riskDifference, 0.05).withScope("Survived"));
        var model = learner.learn(TableReader.defaults().dataset(Path.of("examples/titanic.csv")));
        System.out.println(model.fit().orElseThrow().provenance().search()); // bj(custom below 0.05) on Survived
    }

    /** An order search runs the search for stages inside it. */
    static void orders() {
        var model = Learner.defaults()
                .withSearch(Search.optimal())
                .withOrderSearch(OrderSearch.best().withFirst("Sex"))
                .learn(TableReader.defaults().dataset(Path.of("examples/titanic.csv")));
        System.out.println(model.order()); // [Sex, ...
    }
}
