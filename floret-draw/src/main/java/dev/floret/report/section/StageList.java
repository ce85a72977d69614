package dev.floret.report.section;

import dev.floret.draw.paint.Swatch;
import dev.floret.infer.Intervals;
import dev.floret.io.Decimals;
import dev.floret.io.result.model.PointsTable;
import dev.floret.io.result.model.StageEntry;
import dev.floret.io.result.model.StageTables;
import dev.floret.model.ChainEventGraph;
import dev.floret.model.GraphStage;
import dev.floret.model.Points;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The stages in words, by variable.
 *
 * @param method which intervals are given; empty for none
 * @param leftOut a sentence on the variables that are not listed; empty for none
 */
record StageList(List<Group> groups, String method, boolean smoothed, String leftOut) {
    private static final int MOST_ROWS = 1_200;
    private static final int MOST_ROWS_OF_A_VARIABLE = 100;
    private static final int MOST_VARIABLES = 200;
    private static final int MOST_OPEN = 12;
    private static final int MOST_OPEN_ROWS = 120;

    record Group(String variable, String size, boolean open, List<PointList> points, List<Row> rows, String leftOut) {}

    /** A variable's table of points. */
    record PointList(String meaning, List<String> headings, List<PointList.Item> items, String leftOut) {
        record Item(List<String> points, String where) {}

        static PointList of(Points points, int most) {
            PointsTable table = new PointsTable(points);
            List<Item> items = points.items().stream()
                    .limit(most)
                    .map(item -> new Item(
                            item.points().stream().map(PointsTable::signed).toList(),
                            item.where().toString()))
                    .toList();
            return new PointList(
                    String.join(" ", table.sentences()),
                    IntStream.range(0, points.totals().size())
                            .mapToObj(table::heading)
                            .toList(),
                    items,
                    Words.leftOut(points.items().size() - items.size(), "further item"));
        }
    }

    /** A stage, with a line for each of its contexts, and perhaps a remark. */
    record Row(Swatch swatch, boolean skipped, List<String> where, String remark, String n, ProbabilityBars chances) {
        static Row of(StageEntry stage, Swatch swatch, String remark) {
            return new Row(
                    swatch,
                    stage.skipped(),
                    stage.where(),
                    stage.sharing().isEmpty() ? remark : stage.sharing(),
                    Double.isNaN(stage.people()) ? "" : Decimals.count(stage.people()),
                    ProbabilityBars.of(stage));
        }
    }

    static StageList of(Subject subject, List<String> featured) {
        return subject.written()
                .map(tree -> of(tree.graph()))
                .orElseGet(() -> of(subject.model(), featured, subject.isSmoothed()));
    }

    private static StageList of(StagedTree model, List<String> featured, boolean smoothed) {
        Optional<Intervals> intervals = model.fit().map(fit -> Intervals.of(model));
        StageTables layout = new StageTables(model, intervals.orElse(null), StageEntry.USUAL_CONTEXTS);
        int variables = model.strata().size();
        int share = Math.min(MOST_ROWS_OF_A_VARIABLE, MOST_ROWS / Math.min(variables, MOST_VARIABLES));
        boolean brief = model.stageCount().doubleValue() <= MOST_OPEN_ROWS;
        List<Group> groups = new ArrayList<>();
        for (Stratum stratum : model.strata()) {
            boolean chosen = featured.contains(stratum.map().variable().name());
            if (chosen || groups.size() < MOST_VARIABLES) {
                int rows = chosen ? MOST_ROWS_OF_A_VARIABLE : share;
                boolean open = chosen
                        || variables <= MOST_OPEN
                        || (brief && stratum.map().size() > 1);
                groups.add(group(layout, stratum, rows, open));
            }
        }
        return new StageList(
                groups,
                intervals.map(StageTables::name).orElse(""),
                smoothed,
                Words.leftOut(variables - groups.size(), "variable"));
    }

    private static Group group(StageTables layout, Stratum stratum, int most, boolean open) {
        List<Row> rows = Words.largest(stratum.stages(), Stage::sampleSize, most).stream()
                .map(stage ->
                        Row.of(layout.entry(stage), Swatch.of(stage, layout.model()), remark(layout.model(), stage)))
                .toList();
        return new Group(
                stratum.map().variable().name(),
                Decimals.count(stratum.map().stageCount(), "stage"),
                open,
                stratum.points().map(points -> PointList.of(points, 2 * most)).stream()
                        .toList(),
                rows,
                Words.leftOut(stratum.stages().size() - rows.size(), "smaller stage"));
    }

    private static String remark(StagedTree model, Stage stage) {
        if (stage.isSkipped()) {
            return stage.variable().name() + " does not apply here.";
        }
        return model.lacksData(stage.depth(), stage.index())
                ? "No data: these probabilities are only a placeholder."
                : "";
    }

    /** A hand-written tree's stages need not be those of any contexts, so each is placed by one path to it. */
    private static StageList of(ChainEventGraph graph) {
        Map<Integer, Integer> firstPosition = new LinkedHashMap<>();
        graph.positions().forEach(position -> firstPosition.putIfAbsent(position.stage(), position.index()));
        Map<String, List<Row>> rows = new LinkedHashMap<>();
        firstPosition.keySet().stream().limit(MOST_ROWS).forEach(place -> {
            GraphStage stage = graph.stages().get(place);
            String path = graph.pathTo(firstPosition.getOrDefault(place, 0)).stream()
                    .map(ChainEventGraph.Edge::label)
                    .collect(Collectors.joining(", "));
            StageEntry entry =
                    StageEntry.of(stage, path.isEmpty() ? "first met at the root" : "first met after " + path);
            rows.computeIfAbsent(String.join(" / ", stage.variables()), name -> new ArrayList<>())
                    .add(Row.of(entry, Swatch.of(stage, place), ""));
        });
        List<Group> groups = new ArrayList<>();
        rows.forEach((name, own) -> groups.add(
                new Group(name, Decimals.count(own.size(), "stage"), rows.size() <= MOST_OPEN, List.of(), own, "")));
        return new StageList(groups, "", false, Words.leftOut(firstPosition.size() - MOST_ROWS, "stage"));
    }
}
