package dev.floret.draw.view;

import dev.floret.draw.Style;
import dev.floret.draw.paint.BarsPainter;
import dev.floret.draw.paint.Caption;
import dev.floret.draw.paint.StageView;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.situation.PlottedModel;
import dev.floret.infer.Interval;
import dev.floret.infer.IntervalMethod;
import dev.floret.infer.Intervals;
import dev.floret.io.Decimals;
import dev.floret.model.GraphStage;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenTree;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Chooses the stages for a bar chart: the most interesting variables that fit whole, or else the largest stages of one. */
public final class BarsView {
    private static final int MOST_ROWS = 40;

    /** The height in units of the font size that is still legible when it is shrunk to a page. */
    private static final double PAGE = 100;

    private static final int CONTEXTS_IN_WORDS = 4;
    private static final int FEW_LETTERS = 250;

    private final PlottedModel subject;
    private final PlotOptions request;
    private final Caption caption;
    private final BarsPainter painter;
    private final List<StageView> drawn = new ArrayList<>();

    public BarsView(PlottedModel subject, PlotOptions request, Caption caption) {
        this.caption = caption;
        this.subject = subject;
        this.request = request;
        this.painter = new BarsPainter(request.style);
    }

    public Drawing draw() {
        caption.say("The probabilities of each stage.");
        subject.written().ifPresentOrElse(this::paintWritten, this::paintModel);
        explain();
        return Drawing.of(painter.canvas(), caption, request.style);
    }

    /** The bars of one variable's largest stages, as a part of another picture. */
    Canvas panel(String variable, int most) {
        paint(variable, rows(largest(variable, most)));
        explain();
        return painter.canvas();
    }

    static String whiskers(Intervals intervals) {
        return "The whiskers are " + Decimals.probability(100 * intervals.level(), 6) + "% " + name(intervals)
                + " intervals"
                + (intervals.method() == IntervalMethod.ADJUSTED ? "." : ", which take the stages as given.");
    }

    private void explain() {
        request.intervals.ifPresent(intervals -> caption.say(whiskers(intervals)));
        caption.say("A full bar stands for 1" + painter.otherScales() + ".");
        if (request.style.shows(Style.Label.COUNTS) && drawn.stream().anyMatch(stage -> stage.sampleSize() > 0)) {
            caption.say("The count of a stage is n.");
        }
        caption.sayIfSmoothed(drawn.stream());
    }

    private static String name(Intervals intervals) {
        return switch (intervals.method()) {
            case ADJUSTED -> "search-adjusted";
            case WILSON -> "Wilson";
            case CREDIBLE -> "credible";
            default -> '"' + intervals.method().toString() + '"';
        };
    }

    private void paintWritten(WrittenTree tree) {
        List<GraphStage> stages = tree.graph().stages();
        Map<String, List<BarsPainter.Row>> panels = new LinkedHashMap<>();
        List<Integer> asked = IntStream.range(0, stages.size())
                .filter(place -> request.variable
                        .map(stages.get(place).variables()::contains)
                        .orElse(true))
                .boxed()
                .toList();
        for (int place : asked.subList(0, Math.min(asked.size(), request.limit.orElse(MOST_ROWS)))) {
            panels.computeIfAbsent(String.join(" / ", stages.get(place).variables()), name -> new ArrayList<>())
                    .add(new BarsPainter.Row(StageView.of(stages.get(place), place), List.of(), true, "", Map.of()));
        }
        panels.forEach(this::paint);
        noteLeftOut(
                stages.size() - panels.values().stream().mapToInt(List::size).sum(), "stage");
    }

    private void paintModel() {
        StagedTree model = subject.model();
        List<String> asked = request.variable.map(List::of).orElseGet(() -> subject.byInterest(request.outcome()));
        Map<String, List<BarsPainter.Row>> chosen = choose(asked, (variable, rows) -> true);
        if (asked.stream()
                .anyMatch(variable ->
                        !chosen.containsKey(variable) && !stages(variable).isEmpty())) {
            Map<String, List<BarsPainter.Row>> telling = choose(asked, this::isTelling);
            if (!telling.isEmpty()) {
                chosen.clear();
                chosen.putAll(telling);
            }
        }
        boolean lacksFirst = request.featured.isPresent() ? !chosen.containsKey(asked.get(0)) : chosen.isEmpty();
        if (lacksFirst && !stages(asked.get(0)).isEmpty()) {
            chosen.clear();
            chosen.put(asked.get(0), rows(largest(asked.get(0), request.limit.orElse(MOST_ROWS))));
        }
        for (String variable : model.order()) {
            if (chosen.containsKey(variable)) {
                paint(variable, chosen.get(variable));
            }
        }
        noteLeftOut(model.order().size() - chosen.size(), "other variable");
    }

    /** Takes in turn each variable that is wanted and still fits. */
    private Map<String, List<BarsPainter.Row>> choose(
            List<String> asked, BiPredicate<String, List<BarsPainter.Row>> wanted) {
        Map<String, List<BarsPainter.Row>> chosen = new HashMap<>();
        int rowsLeft = request.limit.orElse(MOST_ROWS);
        double heightLeft = request.limit.isPresent() || asked.size() == 1 ? Double.POSITIVE_INFINITY : PAGE;
        for (String variable : asked) {
            List<Stage> stages = stages(variable);
            if (!stages.isEmpty() && stages.size() <= rowsLeft && 2 * (stages.size() + 1) < heightLeft) {
                List<BarsPainter.Row> rows = rows(stages);
                double height = wanted.test(variable, rows) ? height(variable, rows) : Double.NaN;
                if (height <= heightLeft) {
                    chosen.put(variable, rows);
                    rowsLeft -= rows.size();
                    heightLeft -= height;
                }
            }
        }
        return chosen;
    }

    /** Whether a variable is the user's outcome, or has stages to compare and few words say where they apply. */
    private boolean isTelling(String variable, List<BarsPainter.Row> rows) {
        return subject.outcome(request.outcome()).equals(Optional.of(variable))
                || (rows.size() > 1
                        && rows.stream()
                                .allMatch(row -> row.complete()
                                        && String.join("", row.where()).length() <= FEW_LETTERS));
    }

    /** The height of a panel, in units of the font size. */
    private double height(String variable, List<BarsPainter.Row> rows) {
        BarsPainter trial = new BarsPainter(request.style);
        trial.panel(variable, rows);
        return trial.canvas().bottom() / request.style.fontSize;
    }

    private List<Stage> stages(String variable) {
        return subject.model().stages(variable).stream()
                .filter(stage -> !stage.isSkipped())
                .toList();
    }

    private List<BarsPainter.Row> rows(List<Stage> stages) {
        return stages.stream().map(stage -> row(stage, subject.model())).toList();
    }

    private List<Stage> largest(String variable, int most) {
        List<Stage> stages = stages(variable);
        if (stages.size() > most) {
            caption.note("Of the " + Decimals.count(stages.size(), "stage") + " of " + variable + ", only the " + most
                    + " with the most data are drawn.");
        }
        return stages.stream()
                .sorted(Comparator.comparingDouble(stage -> -stage.sampleSize()))
                .limit(most)
                .sorted(Comparator.comparingInt(Stage::index))
                .toList();
    }

    private BarsPainter.Row row(Stage stage, StagedTree model) {
        StageView view = StageView.of(stage, model);
        Map<String, Interval> bounds =
                request.intervals.map(intervals -> intervals.of(stage)).orElse(Map.of());
        if (view.role() == StageView.Role.UNOBSERVED) {
            return new BarsPainter.Row(view, List.of("never seen"), true, "", bounds);
        }
        Stage.Description description = stage.describe(CONTEXTS_IN_WORDS);
        // The painter says in its own way that there are other contexts.
        List<String> where =
                description.lines().subList(0, description.contexts().size());
        if (model.stratum(stage.depth()).hasPoints()) {
            return new BarsPainter.Row(view, where, description.complete(), "several bands", bounds);
        }
        BigInteger count = stage.situationCount();
        String size =
                count.bitLength() > 20 ? "over a million situations" : Decimals.count(count.intValue(), "situation");
        return new BarsPainter.Row(view, where, description.complete(), size, bounds);
    }

    private void paint(String variable, List<BarsPainter.Row> rows) {
        rows.forEach(row -> drawn.add(row.stage()));
        List<BarsPainter.Row> ordered = new ArrayList<>(rows);
        request.risk.filter(outcome -> outcome.variable().equals(variable)).ifPresent(outcome -> {
            ordered.sort(Comparator.comparingDouble(row -> -outcome.probability(row.stage())));
            caption.say("The highest probability that " + outcome + " is on top.");
        });
        painter.panel(variable, ordered);
    }

    private void noteLeftOut(int count, String noun) {
        if (count > 0) {
            caption.note(Decimals.count(count, noun) + (count == 1 ? " is" : " are") + " left out.");
        }
    }
}
