package dev.floret.report.section;

import dev.floret.draw.paint.Swatch;
import dev.floret.infer.IntervalMethod;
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
import dev.floret.report.page.Fold;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One variable's stages in words.
 *
 * @param size their number, in words
 * @param points none, or the variable's one table of points
 * @param leftOut a sentence on the stages that are not listed; empty for none
 */
record StageList(String variable, String size, List<PointList> points, List<Row> rows, String leftOut) {
    private static final int RULES_SHOWN = 4;
    private static final int ITEMS_SHOWN = 60;
    private static final int MOST_RULES = 500;
    private static final int RULES_FOR_A_PROBABILITY = 5;
    private static final int FEWEST_RULES = 20;
    /** More than a bar chart draws, so that each of its stages has a row. */
    private static final int FEWEST_ROWS = 50;

    record PointList(String meaning, List<String> headings, Fold<PointList.Item> items) {
        record Item(List<String> points, String where) {}

        /** The items in sight, and then any that are folded. */
        List<List<Item>> tables() {
            return items.rest().isEmpty() ? List.of(items.shown()) : List.of(items.shown(), items.rest());
        }

        static PointList of(Points points) {
            PointsTable table = new PointsTable(points);
            return new PointList(
                    String.join(" ", table.sentences()),
                    IntStream.range(0, points.totals().size())
                            .mapToObj(table::heading)
                            .toList(),
                    Fold.after(ITEMS_SHOWN, points.items(), "item")
                            .map(item -> new Item(
                                    item.points().stream()
                                            .map(PointsTable::signed)
                                            .toList(),
                                    item.where().toString())));
        }
    }

    /** A stage, with a line for each of its contexts, and perhaps a remark. */
    record Row(Swatch swatch, boolean skipped, Fold<String> where, String remark, String n, ProbabilityBars chances) {
        static Row of(StageEntry stage, Swatch swatch, String remark) {
            return new Row(
                    swatch,
                    stage.skipped(),
                    Fold.after(RULES_SHOWN, stage.where(), "line"),
                    stage.sharing().isEmpty() ? remark : stage.sharing(),
                    Double.isNaN(stage.people()) ? "" : Decimals.count(stage.people()),
                    ProbabilityBars.of(stage));
        }
    }

    /** The largest stages, with about so many probabilities in all. */
    static StageList of(StagedTree model, Stratum stratum, Optional<Intervals> intervals, int budget) {
        int most = Math.max(FEWEST_ROWS, budget / stratum.map().variable().arity());
        List<Stage> stages = Words.largest(stratum.stages(), Stage::sampleSize, most);
        int rules = Math.max(FEWEST_RULES, Math.min(MOST_RULES, RULES_FOR_A_PROBABILITY * budget / stages.size()));
        StageTables layout = new StageTables(model, intervals.orElse(null), rules);
        return new StageList(
                stratum.map().variable().name(),
                Decimals.count(stratum.map().stageCount(), "stage"),
                stratum.points().map(PointList::of).stream().toList(),
                stages.stream()
                        .map(stage -> Row.of(layout.entry(stage), Swatch.of(stage, model), remark(model, stage)))
                        .toList(),
                Words.leftOut(stratum.stages().size() - stages.size(), "smaller stage"));
    }

    /** A hand-written tree's stages need not be those of any contexts, so each is placed by one path to it. */
    static List<StageList> of(ChainEventGraph graph, int most) {
        Map<Integer, Integer> firstPosition = new LinkedHashMap<>();
        graph.positions().forEach(position -> firstPosition.putIfAbsent(position.stage(), position.index()));
        Map<String, List<Integer>> places = new LinkedHashMap<>();
        firstPosition
                .keySet()
                .forEach(place -> places.computeIfAbsent(
                                String.join(" / ", graph.stages().get(place).variables()), name -> new ArrayList<>())
                        .add(place));
        List<StageList> lists = new ArrayList<>();
        places.forEach((name, own) -> {
            List<Row> rows = own.stream()
                    .limit(Math.max(FEWEST_ROWS, most / places.size()))
                    .map(place -> row(graph, place, firstPosition.getOrDefault(place, 0)))
                    .toList();
            String leftOut = Words.leftOut(own.size() - rows.size(), "stage");
            lists.add(new StageList(name, Decimals.count(own.size(), "stage"), List.of(), rows, leftOut));
        });
        return lists;
    }

    /** Under another name, which tells its stages from those of another model of the same variable. */
    StageList named(String name) {
        List<Row> renamed = rows.stream()
                .map(row -> {
                    Swatch old = row.swatch;
                    Swatch swatch = new Swatch(name + ":" + old.label(), old.label(), old.fill(), old.ink());
                    return new Row(swatch, row.skipped, row.where, row.remark, row.n, row.chances);
                })
                .toList();
        return new StageList(name, size, points, renamed, leftOut);
    }

    StageList withoutPoints() {
        return new StageList(variable, size, List.of(), rows, leftOut);
    }

    /** What to bear in mind about the probabilities in the rows. */
    static String caveats(boolean smoothed, Optional<Intervals> intervals) {
        return (smoothed
                        ? "The probabilities are smoothed, so in a small stage they differ from the raw proportions. "
                        : "")
                + intervals
                        .map(
                                known -> "The ranges are " + StageTables.name(known) + " intervals. "
                                        + (known.method() == IntervalMethod.ADJUSTED
                                                ? "They allow for the stages having been chosen from these data."
                                                : "They treat the stages as known, so they are too narrow if the stages were chosen from these data."))
                        .orElse("");
    }

    private static Row row(ChainEventGraph graph, int place, int position) {
        GraphStage stage = graph.stages().get(place);
        String path =
                graph.pathTo(position).stream().map(ChainEventGraph.Edge::label).collect(Collectors.joining(", "));
        StageEntry entry = StageEntry.of(stage, path.isEmpty() ? "first met at the root" : "first met after " + path);
        return Row.of(entry, Swatch.of(stage, place), "");
    }

    private static String remark(StagedTree model, Stage stage) {
        if (stage.isSkipped()) {
            return stage.variable().name() + " does not apply here.";
        }
        return model.lacksData(stage.depth(), stage.index())
                ? "No data: these probabilities are only a placeholder."
                : "";
    }
}
