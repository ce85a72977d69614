package dev.floret.report;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.draw.paint.Swatch;
import dev.floret.edit.Editor;
import dev.floret.model.Context;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What can be done with one stage: the stages that it may join, nearest first, and the ways to split it. */
record StageTools(Swatch swatch, String variable, List<Choice> partners, List<Choice> splits) {
    private static final int MOST_PARTNERS = 200;
    private static final int MOST_SPLITS = 2_000;
    private static final int MOST_TRIED = 40;
    private static final int MOST_CONTEXTS = 64;
    private static final int LEVELS_IN_WORDS = 3;

    record Choice(String value, String text) {}

    /** The stage that pictures call by a name, as in "Survived:2". */
    static Optional<Stage> find(StagedTree model, String name) {
        return model.order().stream()
                .filter(variable -> name.startsWith(variable + ":"))
                .flatMap(variable -> model.stages(variable).stream()
                        .filter(stage -> stage.name().equals(name.substring(variable.length() + 1))))
                .findFirst();
    }

    static StageTools of(StagedTree model, Stage stage) {
        return new StageTools(
                Swatch.of(stage, model), stage.variable().name(), partners(model, stage), splits(model, stage));
    }

    /** The condition that the value of a split stands for. */
    static Map<String, List<String>> condition(StagedTree model, String value) {
        for (Variable variable : model.variables()) {
            for (String level : variable.labels()) {
                if (value.equals(value(variable, level))) {
                    return Map.of(variable.name(), List.of(level));
                }
            }
        }
        throw new IllegalArgumentException("there is no split " + Names.quote(value));
    }

    private static String value(Variable variable, String level) {
        return variable.name().length() + ":" + variable.name() + "=" + level;
    }

    private static List<Choice> partners(StagedTree model, Stage stage) {
        record Partner(Stage stage, double distance) {}
        return model.stages(stage.variable().name()).stream()
                .filter(other -> !other.equals(stage) && other.labels().equals(stage.labels()))
                .map(other -> new Partner(other, distance(stage, other)))
                .sorted(Comparator.comparingDouble(Partner::distance))
                .limit(MOST_PARTNERS)
                .map(partner -> new Choice(partner.stage().name(), inWords(partner.stage())))
                .toList();
    }

    private static double distance(Stage one, Stage other) {
        return one.labels().stream()
                .mapToDouble(level -> Math.abs(one.probability(level) - other.probability(level)))
                .sum();
    }

    private static String inWords(Stage stage) {
        return Words.largest(stage.labels(), stage::probability, LEVELS_IN_WORDS).stream()
                .map(level -> level + " " + Words.probability(stage.probability(level)))
                .collect(Collectors.joining(", ", "stage " + stage.name() + " (", ")"));
    }

    /** Each level of each earlier variable that takes several in the stage. */
    private static List<Choice> splits(StagedTree model, Stage stage) {
        Stage.Description where = stage.describe(MOST_CONTEXTS);
        List<Choice> splits = new ArrayList<>();
        for (int v = 0; v < stage.depth() && splits.size() < MOST_SPLITS; v++) {
            Variable variable = model.variables().get(v);
            BitSet taken = new BitSet();
            taken.set(0, where.complete() ? 0 : variable.arity());
            for (Context context : where.contexts()) {
                taken.or(context.outcomes(v));
            }
            if (taken.cardinality() > 1) {
                taken.stream()
                        .mapToObj(variable::label)
                        .forEach(level ->
                                splits.add(new Choice(value(variable, level), variable.name() + " = " + level)));
            }
        }
        // A description leaves out what the tree's shape implies, so it may suggest a split that has an empty side.
        boolean doubtful = !model.eventTree().isSymmetricBefore(stage.depth()) && splits.size() <= MOST_TRIED;
        return splits.stream()
                .filter(split -> !doubtful || divides(model, stage, split))
                .toList();
    }

    private static boolean divides(StagedTree model, Stage stage, Choice split) {
        try {
            // Without its fit, a model needs no data to be split.
            Editor.of(StagedTree.of(model.strata()))
                    .split(stage.variable().name(), stage.name(), condition(model, split.value()));
            return true;
        } catch (FloretException e) {
            return false;
        }
    }
}
