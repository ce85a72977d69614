package dev.floret.draw.view;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.draw.paint.BandsPainter;
import dev.floret.draw.paint.Caption;
import dev.floret.draw.paint.PointsPainter;
import dev.floret.draw.paint.StageView;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.situation.PlottedModel;
import dev.floret.io.Decimals;
import dev.floret.io.result.model.PointsTable;
import dev.floret.model.Context;
import dev.floret.model.Points;
import dev.floret.model.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Draws one variable's points and its probabilities by band: as columns if there is one total, and else as bars. */
public final class PointsView {
    private static final int MOST_ITEMS = 30;
    private static final int MANY_LEVELS = 10;
    private static final int MOST_COLUMNS = 256;
    private static final int MOST_STACKED = 12;
    private static final int MOST_BARS = 12;

    private final PlottedModel subject;
    private final PlotOptions request;
    private final Caption caption;

    public PointsView(PlottedModel subject, PlotOptions request, Caption caption) {
        this.subject = subject;
        this.request = request;
        this.caption = caption;
    }

    /** Draws the variable that was asked for, or else the most interesting one that has points. */
    public Drawing draw() {
        return draw(request.variable
                .or(() -> subject.byInterest(request.outcome()).stream()
                        .filter(name -> subject.points(name).isPresent())
                        .findFirst())
                .orElseThrow(() -> new FloretException("no variable of this model has points")));
    }

    /** If not all fit, a variable of many levels follows the other variables, or it would crowd them out. */
    private static List<Points.Item> first(List<Points.Item> items, int limit) {
        Map<Integer, Long> levels = items.stream()
                .map(item -> item.where().constrained())
                .filter(tested -> tested.length == 1)
                .collect(Collectors.groupingBy(tested -> tested[0], Collectors.counting()));
        return items.stream()
                .sorted(Comparator.comparing(item -> {
                    int[] tested = item.where().constrained();
                    return items.size() > limit
                            && (tested.length > 1 || levels.getOrDefault(tested[0], 0L) > MANY_LEVELS);
                }))
                .limit(limit)
                .toList();
    }

    Drawing draw(String variable) {
        return draw(variable, true);
    }

    /** Without the bars of several totals, which would take it past a page. */
    Drawing drawBriefly(String variable) {
        return draw(variable, false);
    }

    private Drawing draw(String variable, boolean withBars) {
        Points points = subject.points(variable)
                .orElseThrow(
                        () -> new FloretException("the stages of " + Names.quote(variable) + " do not go by points"));
        PointsTable table = new PointsTable(points);
        caption.say("The points and stages of " + variable + ".");
        table.sentences().forEach(caption::say);
        if (request.variable.isEmpty()) {
            caption.note("Only " + variable + " is drawn.");
        }
        List<Points.Item> items = first(points.items(), request.limit.orElse(MOST_ITEMS));
        if (items.size() < points.items().size()) {
            caption.note("Of its " + Decimals.count(points.items().size(), "item") + ", the first " + items.size()
                    + " are drawn: variables of few levels, then of many, then combinations.");
        }
        Canvas canvas = new Canvas(request.style.font);
        new PointsPainter(canvas, request.style).paint(variable, table, items);
        if (subject.stratum(variable).hasProbabilities()) {
            Optional<List<BandsPainter.Column>> columns = columns(variable);
            if (columns.isPresent()) {
                paint(canvas, variable, points.totals().get(0), columns.get());
            } else if (withBars) {
                canvas.append(new BarsView(subject, request, caption).panel(variable, request.limit.orElse(MOST_BARS)));
            }
        }
        return Drawing.of(canvas, caption, request.style);
    }

    /** The bands in rising order, if a single total is all that tells apart the stages that have a choice. */
    private Optional<List<BandsPainter.Column>> columns(String variable) {
        List<BandsPainter.Column> columns = new ArrayList<>();
        Set<List<Object>> settings = new HashSet<>();
        for (Stage stage : subject.model().stages(variable)) {
            Stage.Description where = stage.describe(MOST_COLUMNS);
            for (Context context : stage.labels().size() > 1 ? where.contexts() : List.<Context>of()) {
                if (context.bands().size() != 1
                        || !where.complete()
                        || stage.labels().size() > MOST_STACKED) {
                    return Optional.empty();
                }
                settings.add(List.of(context.levels(), context.bands().get(0).name(), stage.labels()));
                columns.add(new BandsPainter.Column(
                        context.bands().get(0),
                        StageView.of(stage, subject.model()),
                        request.intervals.map(intervals -> intervals.of(stage)).orElse(Map.of())));
            }
        }
        columns.sort(Comparator.comparingInt(column -> column.band().from()));
        return settings.size() == 1 && columns.size() <= MOST_COLUMNS ? Optional.of(columns) : Optional.empty();
    }

    private void paint(Canvas canvas, String variable, Points.Scale total, List<BandsPainter.Column> columns) {
        BandsPainter painter = new BandsPainter(canvas, request.style, variable, columns);
        List<String> levels = columns.get(0).stage().levels();
        Optional<String> asked = request.risk
                .filter(risk ->
                        risk.variable().equals(variable) && risk.levels().size() == 1)
                .map(risk -> risk.levels().get(0))
                .filter(levels::contains);
        caption.say("Each column is a band of the total.");
        if (asked.isPresent() || levels.size() == 2) {
            painter.paintRisk(asked.orElseGet(() -> Collections.max(
                    levels,
                    Comparator.comparingDouble(level -> total.logOddsPerPoint().getOrDefault(level, 0.0)))));
            request.intervals.ifPresent(intervals -> caption.say(BarsView.whiskers(intervals)));
        } else {
            painter.paintStacked(caption);
        }
        caption.sayIfSmoothed(columns.stream().map(BandsPainter.Column::stage));
    }
}
