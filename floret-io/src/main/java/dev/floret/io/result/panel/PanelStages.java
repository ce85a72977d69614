package dev.floret.io.result.panel;

import dev.floret.infer.Intervals;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.model.StageEntry;
import dev.floret.io.result.model.StageTables;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.panel.PanelModel;
import dev.floret.panel.Transitions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A dynamic model's summary, and the stages of some of its measures after the first wave.
 *
 * @param intervals those of the stages of a model of transitions, or null for none
 * @param limit the most stages to describe for each of those models
 * @param summarised whether the description begins with the summary
 */
public record PanelStages(
        PanelModel model,
        List<Integer> measures,
        Function<StagedTree, @Nullable Intervals> intervals,
        int limit,
        boolean summarised)
        implements Result {
    private static final int MOST_IN_OVERVIEW = 30;

    /** A first look at a new model: its stages are described only if they are few. */
    public static PanelStages overview(PanelModel model) {
        boolean few =
                model.transitions().stream().mapToInt(Transitions::stageCount).sum() <= MOST_IN_OVERVIEW;
        return new PanelStages(model, all(model), part -> null, few ? MOST_IN_OVERVIEW : 0, true);
    }

    public static List<Integer> all(PanelModel model) {
        return IntStream.range(0, model.timeline().measures().size()).boxed().toList();
    }

    private record Part(StageTables layout, Stratum stratum, Optional<String> origin) {}

    @Override
    public Fields fields() {
        PanelSummary summary = new PanelSummary(model);
        return summary.fields()
                .with(
                        "measures",
                        measures.stream()
                                .map(m -> summary.fields(m)
                                        .with(
                                                "parts",
                                                parts(m).stream()
                                                        .map(part -> Fields.of("from", part.origin.orElse(null))
                                                                .withAll(part.layout.fields(part.stratum))))));
    }

    @Override
    public void describe(Document document) {
        if (summarised) {
            new PanelSummary(model).describe(document);
        }
        if (limit > 0) {
            describeStages(document);
        }
    }

    private void describeStages(Document document) {
        parts(measures.get(0)).get(0).layout.explainIntervals(document);
        for (int m : measures) {
            for (Part part : parts(m)) {
                part.origin.ifPresent(origin -> document.heading("From " + origin));
                part.layout.describe(part.stratum, limit, document);
            }
        }
    }

    @Override
    public List<ResultTable<?>> tables() {
        record Row(Part part, StageEntry stage, StageEntry.Level level) {}
        List<Row> rows = measures.stream()
                .flatMap(m -> parts(m).stream())
                .flatMap(part -> part.stratum.stages().stream()
                        .map(part.layout::entry)
                        .flatMap(stage -> stage.levels().stream().map(level -> new Row(part, stage, level))))
                .toList();
        return List.of(ResultTable.of("stages", rows)
                .text("variable", row -> row.stage.variable())
                .text("from", row -> row.part.origin.orElse(""))
                .text("stage", row -> row.stage.name())
                .text("level", row -> row.level.name())
                .number("probability", row -> row.level.probability())
                .number("lower", row -> row.level.interval().lower())
                .number("upper", row -> row.level.interval().upper())
                .number("count", row -> row.level.count())
                .text("where", row -> row.stage.rule()));
    }

    private List<Part> parts(int measure) {
        Transitions transitions = model.transitions().get(measure);
        return IntStream.range(0, transitions.parts().size())
                .mapToObj(index -> {
                    StagedTree part = transitions.parts().get(index);
                    return new Part(
                            new StageTables(part, intervals.apply(part), StageEntry.USUAL_CONTEXTS),
                            transitions.stratum(index),
                            transitions.origin(index));
                })
                .toList();
    }
}
