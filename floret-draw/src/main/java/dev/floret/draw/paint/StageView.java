package dev.floret.draw.paint;

import dev.floret.draw.Style;
import dev.floret.draw.layout.Diagram;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Mark;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Theme;
import dev.floret.io.Decimals;
import dev.floret.model.GraphStage;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * A stage as every picture shows it, whether it comes from a model or from a graph.
 *
 * @param name what {@code data-stage} and users call it: "Survived:2", or the name in a hand-written tree
 * @param key tells apart the stages that one name stands for, such as a network's unseen configurations
 * @param number picks the colour
 * @param spans whether it holds situations of several variables
 * @param probabilities none, if the model has none yet
 * @param people how many they are, if the counts are weighted
 */
public record StageView(
        String name,
        String key,
        String label,
        int number,
        Role role,
        boolean spans,
        List<String> levels,
        List<Double> counts,
        List<Double> probabilities,
        OptionalDouble people) {

    public enum Role {
        STAGE,
        UNOBSERVED,
        /** A situation of a parent in the small tree of one variable, which is no stage of the model. */
        PARENT
    }

    public int colour(Theme style) {
        int standard = switch (role) {
            case STAGE -> style.palette.get(number % style.palette.size());
            case UNOBSERVED -> Colours.WHITE;
            case PARENT -> Colours.FAINT;
        };
        return style.colours.getOrDefault(name, standard);
    }

    public static StageView of(Stage stage, StagedTree model) {
        boolean fitted = model.stratum(
                        model.eventTree().indexOf(stage.variable().name()))
                .hasProbabilities();
        List<Stage> parts = model.partsOf(stage);
        Stage first = parts.get(0);
        Map<String, Double> counts = new LinkedHashMap<>();
        double[] pooled = Stage.pooledCounts(parts);
        stage.labels().forEach(level -> counts.put(level, pooled[counts.size()]));
        return of(parts, first.name(), parts.size() > 1, counts, fitted ? stage.probabilities() : Map.of());
    }

    /** A stage of a graph or a hand-written tree, with its place among the stages there. */
    public static StageView of(GraphStage stage, int place) {
        Map<String, Double> probabilities = stage.hasProbabilities() ? stage.probabilities() : Map.of();
        String name = stage.name();
        return stage.source()
                .map(source -> of(List.of(source), name, stage.variables().size() > 1, stage.counts(), probabilities))
                .orElseGet(() -> new StageView(
                        name,
                        name,
                        name,
                        place,
                        Role.STAGE,
                        stage.variables().size() > 1,
                        stage.labels(),
                        List.copyOf(stage.counts().values()),
                        List.copyOf(probabilities.values()),
                        OptionalDouble.empty()));
    }

    /** A stage that spans variables shows its full name, since a number tells stages apart only within a column. */
    private static StageView of(
            List<Stage> parts, String copy, boolean spans, Map<String, Double> counts, Map<String, Double> chances) {
        Stage stage = parts.get(0);
        boolean weighted = parts.stream().anyMatch(part -> Math.abs(part.people() - part.sampleSize()) > 1e-6);
        boolean unobserved = stage.isUnobserved() && !chances.isEmpty();
        String prefix = stage.variable().name() + ":";
        return new StageView(
                prefix + stage.name(),
                prefix + copy,
                unobserved ? "u" : (spans ? prefix : "") + copy,
                // Edits keep the names of stages, and so their colours.
                stage.name().matches("[1-9]\\d{0,8}") ? Integer.parseInt(stage.name()) - 1 : stage.index(),
                unobserved ? Role.UNOBSERVED : Role.STAGE,
                spans,
                List.copyOf(counts.keySet()),
                List.copyOf(counts.values()),
                List.copyOf(chances.values()),
                weighted
                        ? OptionalDouble.of(
                                parts.stream().mapToDouble(Stage::people).sum())
                        : OptionalDouble.empty());
    }

    /** This stage at one position under evidence, where the data's counts no longer apply. */
    public StageView given(List<Double> conditional) {
        List<Double> none = Collections.nCopies(levels.size(), 0.0);
        return new StageView(
                name, key + conditional, label, number, role, spans, levels, none, conditional, OptionalDouble.empty());
    }

    /** Parents' situations count as alike if their probabilities are. */
    public StageView asParent() {
        String alike = levels + " "
                + probabilities.stream().map(p -> Math.round(1e12 * p)).toList();
        return new StageView("", alike, "", 0, Role.PARENT, false, levels, counts, probabilities, people);
    }

    public boolean hasProbabilities() {
        return !probabilities.isEmpty();
    }

    /** The probability of an edge or, in a model that has none, an equal share. */
    public double weight(int rank) {
        return hasProbabilities() ? probabilities.get(rank) : 1.0 / levels.size();
    }

    /** The number of people, whatever their weights. */
    public double sampleSize() {
        return people.orElseGet(this::total);
    }

    private double total() {
        return counts.stream().mapToDouble(Double::doubleValue).sum();
    }

    boolean isSmoothed() {
        double size = total();
        return size > 0
                && IntStream.range(0, probabilities.size())
                        .anyMatch(rank -> Math.abs(probabilities.get(rank) - counts.get(rank) / size) > 1e-6);
    }

    /** The patch that stands for this stage, whose name goes in a tag. */
    public Diagram.Part patch(Theme style, String tag, Map<String, String> otherTags) {
        Map<String, String> tags = new HashMap<>(otherTags);
        if (role != Role.PARENT) {
            tags.put(tag, name);
            tags.put(Mark.TIP, "Stage " + name + (sampleSize() > 0 ? ", n = " + Decimals.count(sampleSize()) : ""));
        }
        return new Diagram.Part(style.shows(Style.Label.STAGES) ? Canvas.name(label) : "", colour(style), tags);
    }

    public Pen border() {
        return role == Role.UNOBSERVED ? new Pen(Colours.MUTED, 0.6, Pen.Dash.DASHED) : Pen.solid(Colours.INK, 0.6);
    }

    /** The tags of a mark for one of the stage's edges. */
    public Map<String, String> tags(String variable, int rank) {
        Map<String, String> tags = new HashMap<>(Map.of("variable", variable, "level", levels.get(rank)));
        if (role != Role.PARENT) {
            tags.put("stage", name);
        }
        String number = hasProbabilities() ? ": " + Decimals.probability(probabilities.get(rank), 4) : "";
        tags.put(Mark.TIP, variable + " = " + levels.get(rank) + number);
        return tags;
    }
}
