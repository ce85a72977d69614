package dev.floret.io.frame;

import dev.floret.data.check.Names;
import dev.floret.infer.Answer;
import dev.floret.infer.Intervals;
import dev.floret.infer.Prediction;
import dev.floret.infer.Predictor;
import dev.floret.infer.Query;
import dev.floret.io.Decimals;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.model.PointsTable;
import dev.floret.io.result.model.StageSituations;
import dev.floret.io.result.model.StageTables;
import dev.floret.io.result.panel.PanelStages;
import dev.floret.io.result.prediction.Predictions;
import dev.floret.io.result.query.DistributionReport;
import dev.floret.io.table.ModelRows;
import dev.floret.io.table.TableReader;
import dev.floret.model.Coding;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import dev.floret.panel.PanelModel;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Results as data frames, with one thing to a row and one quantity to a column. Nothing is rounded. */
public final class Tidy {
    private static final int MOST_CONTEXTS = 100;
    private static final BigInteger MOST_CELLS = BigInteger.valueOf(10_000_000);

    private Tidy() {}

    /**
     * A row for each possible level of each stage: variable, stage, level, probability, lower, upper,
     * count, n and where. The bounds are those of {@link Intervals#of}. Numbers that the model lacks are
     * NaN. Where a stage applies is said in words, which end in "and more" after 100 contexts.
     */
    public static DataFrame stages(StagedTree model) {
        return stageTable(model).frame();
    }

    /** As {@link #stages(StagedTree)}, for the transitions of a panel. "from" is the state that they leave. */
    public static DataFrame stages(PanelModel model) {
        return new PanelStages(model, PanelStages.all(model), Intervals::of, 0, false).frame();
    }

    /** A row for each item that has points: variable, total, where and points. It is empty if no stages go by points. */
    public static DataFrame points(StagedTree model) {
        return PointsTable.tidy(model.strata()).frame();
    }

    /** As {@link #points(StagedTree)}, for the transitions of a panel. */
    public static DataFrame points(PanelModel model) {
        return PointsTable.tidy(model.transitions().stream()
                        .flatMap(measure ->
                                IntStream.range(0, measure.parts().size()).mapToObj(measure::stratum))
                        .toList())
                .frame();
    }

    /** The {@link #stages} as a table, which can be written as CSV. */
    public static ResultTable<?> stageTable(StagedTree model) {
        return new StageTables(model, model.fit().isPresent() ? Intervals.of(model) : null, MOST_CONTEXTS)
                .tidy(model.strata());
    }

    /**
     * A row for each situation of a variable, stage by stage: the level of each earlier variable, and then
     * the stage, in a column named as in "stage of Sex".
     *
     * @throws TooLargeException past ten million cells
     */
    public static DataFrame situations(StagedTree model, String variable) {
        int index = model.eventTree().indexOf(variable);
        List<Stage> stages = model.stratum(index).stages();
        BigInteger count = stages.stream().map(Stage::situationCount).reduce(BigInteger.ZERO, BigInteger::add);
        if (count.multiply(BigInteger.valueOf(index + 1L)).compareTo(MOST_CELLS) > 0) {
            throw new TooLargeException(Names.quote(variable) + " has " + Decimals.count(count, "situation")
                    + ", too many to list; the table of stages says in words where each applies");
        }
        return StageSituations.table(
                        model,
                        index,
                        stages.stream()
                                .flatMap(stage -> stage.paths().map(path -> Map.entry(path, stage)))
                                .toList())
                .frame();
    }

    /** A row for each level of a variable: level, probability, throughUnobserved and standardError, as in {@link Answer}. */
    public static DataFrame distribution(Query query, String variable) {
        return DistributionReport.table(query.distribution(variable)).frame();
    }

    /**
     * A row for each row of the data, in order: predicted, P(level) for each level of the target, and then,
     * as in {@link Prediction}, impossible (1 or 0), unknown (how many levels were) and standardError.
     */
    public static DataFrame predictions(StagedTree model, String target, DataFrame data) {
        Predictor predictor = Predictor.of(model, target);
        TableReader reader = TableReader.defaults().withCoding(Coding.of(model)).withoutCountColumn();
        try (ModelRows rows = reader.open(data.asFrame("the data frame"), model.variables())) {
            return new Predictions(model, predictor, rows, List.of())
                    .withFlagsAsNumbers()
                    .frame();
        }
    }
}
