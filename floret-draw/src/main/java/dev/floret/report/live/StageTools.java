package dev.floret.report.live;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.draw.paint.Swatch;
import dev.floret.edit.Editor;
import dev.floret.io.Decimals;
import dev.floret.io.json.Json;
import dev.floret.model.Context;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.tree.StageMap;
import dev.floret.report.page.Words;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What can be done with one stage: the stages that it may join, nearest first, and the ways to split it. Only what
 * will succeed is offered.
 *
 * @param whyNoJoin a sentence, for a stage without partners
 * @param whyNoSplit a sentence, for one without splits
 */
public record StageTools(
        Swatch swatch, List<Choice> partners, List<Choice> splits, String whyNoJoin, String whyNoSplit) {
    private static final int MOST_PARTNERS = 200;
    private static final int MOST_SPLITS = 2_000;
    private static final int MOST_TRIED = 40;
    private static final int MOST_TRIED_IN_BANDS = 4;
    private static final int MOST_CELLS_TRIED = 50_000;
    private static final int MOST_CONTEXTS = 64;
    private static final int LEVELS_IN_WORDS = 3;

    /** The join or the split that the page asks for. */
    public static Move.Edit edit(StagedTree model, Json request) {
        Stage stage = find(model, request.get("stage").text())
                .orElseThrow(() -> new FloretException("the model no longer has that stage"));
        if (request.get("action").text().equals("join")) {
            return join(stage, request.get("other").text());
        }
        String where = request.get("where").text();
        return model.variables().stream()
                .flatMap(variable -> variable.labels().stream().map(level -> split(stage, variable, level)))
                .filter(split -> choice(split).value().equals(where))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no split " + Names.quote(where)));
    }

    /** The stage that pictures call by a name, as in "Survived:2". */
    static Optional<Stage> find(StagedTree model, String name) {
        return model.order().stream()
                .filter(variable -> name.startsWith(variable + ":"))
                .flatMap(variable -> model.stages(variable).stream()
                        .filter(stage -> stage.name().equals(name.substring(variable.length() + 1))))
                .findFirst();
    }

    /** @param rows the model's own, in its terms */
    static StageTools of(StagedTree model, Stage stage, Dataset rows) {
        return new StageTools(
                Swatch.of(stage, model),
                partners(model, stage),
                splits(model, stage, rows).stream().map(StageTools::choice).toList(),
                isShared(model, stage)
                        ? "It is shared with another variable, so it cannot be joined."
                        : "There is no stage that it can join.",
                whyNoSplit(stage));
    }

    private static String whyNoSplit(Stage stage) {
        if (stage.labels().size() == 1) {
            return "It has a single edge, so it cannot be split.";
        }
        return stage.situationCount().equals(BigInteger.ONE)
                ? "It holds one situation, so it cannot be split."
                : "No split of its " + Decimals.count(stage.situationCount(), "situation") + " can be made here.";
    }

    private static boolean isShared(StagedTree model, Stage stage) {
        return model.partsOf(stage).size() > 1;
    }

    private static List<Choice> partners(StagedTree model, Stage stage) {
        record Partner(Stage stage, double distance) {}
        List<Stage> alike = model.stages(stage.variable().name()).stream()
                .filter(other -> !other.equals(stage) && other.labels().equals(stage.labels()))
                .filter(other -> !isShared(model, stage) && !isShared(model, other))
                .toList();
        // To join the unobserved stage is to list its situations, of which there may be too many.
        boolean listable = alike.stream()
                .filter(other -> stage.isUnobserved() || other.isUnobserved())
                .limit(1)
                .allMatch(other -> succeeds(model, join(stage, other.name())));
        return alike.stream()
                .filter(other -> listable || !(stage.isUnobserved() || other.isUnobserved()))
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
                .map(level -> level + ": " + Words.probability(stage.probability(level)))
                .collect(Collectors.joining(", ", "stage " + stage.name() + " (", ")"));
    }

    /**
     * A level splits a stage if the stage has a situation with it, and one without. Rows are witnesses of that, and
     * the levels that lack them are tried, as far as a click has time for.
     */
    private static List<Move.Split> splits(StagedTree model, Stage stage, Dataset rows) {
        if (stage.labels().size() == 1 || stage.situationCount().equals(BigInteger.ONE)) {
            return List.of();
        }
        StageMap map = model.stratum(stage.depth()).map();
        List<BitSet> seen = levelsInRows(map, stage, rows);
        Stage.Description where = stage.describe(MOST_CONTEXTS);
        // Whether any situation reaches a band of points is slow to tell, but bands are never too many to list.
        boolean banded = model.stratum(stage.depth()).hasPoints();
        int tries = banded && seen.stream().anyMatch(levels -> levels.cardinality() > 1)
                ? 0
                : Math.max(
                        1, Math.min(banded ? MOST_TRIED_IN_BANDS : MOST_TRIED, MOST_CELLS_TRIED / map.labels().length));
        List<Move.Split> splits = new ArrayList<>();
        for (int v = 0; v < stage.depth() && splits.size() < MOST_SPLITS; v++) {
            Variable variable = model.variables().get(v);
            for (int level : levelsDescribed(where, variable, v).stream().toArray()) {
                Move.Split split = split(stage, variable, variable.label(level));
                boolean witnessed = seen.get(v).get(level) && seen.get(v).cardinality() > 1;
                if (witnessed || (tries-- > 0 && succeeds(model, split))) {
                    splits.add(split);
                }
            }
        }
        return banded || isListable(model, splits) ? splits : List.of();
    }

    /** The split that needs the most room tells whether a stage has too many situations to list. */
    private static boolean isListable(StagedTree model, List<Move.Split> splits) {
        return splits.stream()
                .max(Comparator.comparingInt(split -> model.variables()
                        .get(model.eventTree().indexOf(split.earlier()))
                        .arity()))
                .filter(split -> succeeds(model, split))
                .isPresent();
    }

    /** The levels of an earlier variable that the stage's contexts allow, or none if they fix it. */
    private static BitSet levelsDescribed(Stage.Description where, Variable variable, int place) {
        BitSet levels = new BitSet();
        levels.set(0, where.complete() ? 0 : variable.arity());
        for (Context context : where.contexts()) {
            levels.or(context.outcomes(place));
        }
        return levels.cardinality() > 1 ? levels : new BitSet();
    }

    private static List<BitSet> levelsInRows(StageMap map, Stage stage, Dataset rows) {
        List<BitSet> seen = Stream.generate(BitSet::new).limit(stage.depth()).toList();
        for (int row = 0; row < rows.distinctRows(); row++) {
            int[] history = rows.row(row);
            if (Arrays.stream(history, 0, stage.depth()).allMatch(outcome -> outcome >= 0)
                    && map.stageOf(history) == stage.index()) {
                for (int v = 0; v < stage.depth(); v++) {
                    seen.get(v).set(history[v]);
                }
            }
        }
        return seen;
    }

    private static boolean succeeds(StagedTree model, Move.Edit edit) {
        try {
            // Without its fit, a model needs no data to be edited.
            edit.applyTo(Editor.of(StagedTree.of(model.strata())));
            return true;
        } catch (FloretException e) {
            return false;
        }
    }

    private static Move.Join join(Stage stage, String other) {
        return new Move.Join(stage.variable().name(), stage.name(), other);
    }

    private static Move.Split split(Stage stage, Variable earlier, String level) {
        return new Move.Split(stage.variable().name(), stage.name(), earlier.name(), level);
    }

    /** The length of the name keeps a value clear, whatever signs the name holds. */
    private static Choice choice(Move.Split split) {
        return new Choice(
                split.earlier().length() + ":" + split.earlier() + "=" + split.level(),
                split.earlier() + " = " + split.level());
    }
}
