package dev.floret.draw;

import dev.floret.data.FloretException;
import dev.floret.infer.Interval;
import dev.floret.infer.Intervals;
import dev.floret.io.Decimals;
import dev.floret.model.GraphStage;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Chooses the stages for a bar chart: the most interesting variables that fit whole, or else the largest stages of one. */
final class BarsView {
    private static final int MOST_ROWS = 40;
    private static final int CONTEXTS_IN_WORDS = 4;

    private final Subject subject;
    private final Request request;
    private final Caption caption = new Caption();
    private final BarsPainter painter;

    BarsView(Subject subject, Request request) {
        this.subject = subject;
        this.request = request;
        this.painter = new BarsPainter(request.style);
    }

    Picture draw() {
        caption.say("The probabilities of each stage.");
        caption.say("A full bar stands for 1.");
        request.intervals.ifPresent(
                intervals -> caption.say("The whiskers are " + Decimals.probability(100 * intervals.level(), 6) + "% "
                        + name(intervals) + " intervals, which take the stages as given."));
        request.risk.ifPresent(outcome -> caption.say("The highest probability that " + outcome + " is on top."));
        subject.written().ifPresentOrElse(this::paintWritten, this::paintModel);
        return Picture.of(painter.canvas(), caption, request.style);
    }

    private static String name(Intervals intervals) {
        return switch (intervals.method()) {
            case WILSON -> "Wilson";
            case CREDIBLE -> "credible";
            default -> intervals.method().toString();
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
                    .add(new BarsPainter.Row(StageView.of(stages.get(place), place), List.of(), Map.of()));
        }
        panels.forEach(this::paint);
        noteLeftOut(
                stages.size() - panels.values().stream().mapToInt(List::size).sum(), "stage");
    }

    private void paintModel() {
        StagedTree model = subject.model();
        Map<String, List<Stage>> chosen = new HashMap<>();
        int room = request.limit.orElse(MOST_ROWS);
        List<String> asked = request.variable.map(List::of).orElseGet(subject::byInterest);
        for (String variable : asked) {
            long rows = (long) stages(variable).size() * bands(variable);
            if (rows > 0 && rows <= room) {
                chosen.put(variable, stages(variable));
                room -= (int) rows;
            }
        }
        if (chosen.isEmpty() && !stages(asked.get(0)).isEmpty()) {
            chosen.put(asked.get(0), largest(asked.get(0), Math.max(1, room / bands(asked.get(0)))));
        }
        for (String variable : model.order()) {
            if (chosen.containsKey(variable)) {
                paint(
                        variable,
                        chosen.get(variable).stream()
                                .map(stage -> row(stage, model))
                                .toList());
            }
        }
        noteLeftOut(model.order().size() - chosen.size(), "other variable");
    }

    private List<Stage> stages(String variable) {
        return subject.model().stages(variable).stream()
                .filter(stage -> !stage.isSkipped())
                .toList();
    }

    private int bands(String variable) {
        return BarsPainter.bands(subject.variable(variable).levels().size());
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
        List<String> where = new ArrayList<>();
        if (view.role() == StageView.Role.UNOBSERVED) {
            where.add("never seen");
        } else {
            Stage.Description description = stage.describe(CONTEXTS_IN_WORDS);
            description.contexts().forEach(context -> where.add((where.isEmpty() ? "" : "or ") + context));
            if (!description.complete()) {
                where.add(BarsPainter.MORE);
            }
        }
        Map<String, Interval> bounds =
                request.intervals.map(intervals -> intervals.of(stage)).orElse(Map.of());
        return new BarsPainter.Row(view, where, bounds);
    }

    private void paint(String variable, List<BarsPainter.Row> rows) {
        if (!rows.get(0).stage().hasProbabilities()) {
            throw new FloretException("the model has no probabilities yet, so it has no bars");
        }
        List<BarsPainter.Row> ordered = new ArrayList<>(rows);
        request.risk
                .filter(outcome -> outcome.variable().equals(variable))
                .ifPresent(
                        outcome -> ordered.sort(Comparator.comparingDouble(row -> -outcome.probability(row.stage()))));
        painter.panel(variable, ordered);
    }

    private void noteLeftOut(int count, String noun) {
        if (count > 0) {
            caption.note(Decimals.count(count, noun) + (count == 1 ? " is" : " are") + " left out.");
        }
    }
}
