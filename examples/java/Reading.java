import dev.floret.data.Dataset;
import dev.floret.gaps.Gaps;
import dev.floret.io.table.*;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.shape.Shape;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads tables, with their missing values and filter questions. */
public class Reading {
    public static void main(String[] arguments) {
        tables();
        filterQuestions();
    }

    /** The reader has a method for each reading option. Dataset.builder takes rows from anywhere else. */
    static void tables() {
        Path file = Path.of("examples/titanic.csv");
        Dataset titanic = TableReader.defaults().dataset(file);

        TableReader reader = TableReader.defaults().withoutColumns(List.of("Age"));
        System.out.println(reader.read(file).account().notes()); // [read 32 rows, with counts from 'Freq'...

        // Row by row, in input order. Values are trimmed, but not recoded, cut or joined by case.
        try (TableRows rows = reader.open(file)) {
            while (rows.next()) {
                System.out.println(rows.values() + " x " + rows.count()); // [1st, Male, No] x 0...
            }
        }
    }

    /** Only the smokers in this made-up survey were asked for their brand. */
    static void filterQuestions() {
        var data = TableReader.defaults().dataset(Path.of("examples/smoking.csv"));
        Learner learner = Learner.defaults()
                .withShape(Shape.defaults().withApart("Cough", "Sex"))
                .withGaps(Gaps.DROP)
                .withSearch(Search.ahc())
                .withPrior(Map.of("Smokes", List.of("yes"), "Cough", List.of("yes")), 8);
        System.out.println(learner.prepare(data).skips().get(0).where()); // [Smokes = no]
        System.out.println(learner.learn(data).fit().orElseThrow().sampleSize()); // 545.0
    }
}
