package dev.floret.panel;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.cells.Cells;
import dev.floret.model.cells.DecisionTree;
import dev.floret.model.tree.StageMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The stages of one measure after the first wave, as models of its table of transitions. The measure is their last
 * variable, and only its stages count.
 *
 * @param parts one model or, where stages go by points, perhaps one for each level at the wave before
 */
public record Transitions(List<StagedTree> parts) {

    public Transitions {
        parts = List.copyOf(parts);
        List<Variable> variables = parts.isEmpty() ? List.of() : parts.get(0).variables();
        int origin = originAmong(variables);
        if (parts.isEmpty()
                || parts.stream().anyMatch(part -> !part.variables().equals(variables))
                || (parts.size() > 1 && (origin < 0 || variables.get(origin).arity() != parts.size()))) {
            throw new FloretException("the transitions need one model, or one for each level at the wave before");
        }
    }

    /** The measure's stages in one of the parts. */
    public Stratum stratum(int part) {
        return parts.get(part).stratum(variables().size() - 1);
    }

    /** The level at the wave before that a part is for, unless it is for all. */
    public Optional<String> origin(int part) {
        return parts.size() == 1
                ? Optional.empty()
                : Optional.of(variables().get(originAmong(variables())).label(part));
    }

    public int stageCount() {
        return IntStream.range(0, parts.size())
                .map(part -> stratum(part).map().size())
                .sum();
    }

    /** The names of the variables on which the stages depend. */
    public List<String> parents() {
        return Arrays.stream(whole().map().parents())
                .mapToObj(v -> variables().get(v).name())
                .toList();
    }

    List<Variable> variables() {
        return parts.get(0).variables();
    }

    /** The place of the last variable's own level at the wave before, or -1. */
    static int originAmong(List<Variable> variables) {
        List<String> names = Variable.names(variables);
        return names.isEmpty() ? -1 : names.indexOf(Feature.lagged(names.get(names.size() - 1), 1));
    }

    /** The parts' stages under one split on the level at the wave before. */
    Stratum whole() {
        if (parts.size() == 1) {
            return stratum(0);
        }
        DecisionTree.Builder builder = DecisionTree.builder();
        int first = builder.split(
                0, originAmong(variables()), IntStream.range(0, parts.size()).toArray());
        Map<Integer, Stage> ofLeaf = new HashMap<>();
        for (int part = 0; part < parts.size(); part++) {
            graft(stratum(part), builder, first + part, ofLeaf);
        }
        DecisionTree cells = builder.build();
        Stage[] ofCell = new Stage[cells.size()];
        ofLeaf.forEach((node, stage) -> ofCell[cells.cellAt(node)] = stage);
        Map<Stage, Integer> numbers = new LinkedHashMap<>();
        int[] labels = Arrays.stream(ofCell)
                .mapToInt(stage -> numbers.computeIfAbsent(stage, unseen -> numbers.size()))
                .toArray();
        List<Stage> stages = List.copyOf(numbers.keySet());
        List<String> levels = stages.get(0).variable().levels();
        Map<Stage, String> names = new HashMap<>();
        IntStream.range(0, parts.size())
                .forEach(part -> stratum(part)
                        .stages()
                        .forEach(stage -> names.put(
                                stage, stage.name() + " from " + origin(part).orElseThrow())));
        return Stratum.of(
                        StageMap.of(
                                parts.get(0).eventTree(),
                                variables().size() - 1,
                                cells,
                                labels,
                                StageMap.Unstored.POOLED),
                        (stage, x) -> stages.get(stage).counts().getOrDefault(levels.get(x), 0.0),
                        (stage, x) -> stages.get(stage).probability(levels.get(x)))
                .withNames(stage -> Optional.ofNullable(names.get(stages.get(stage))));
    }

    private void graft(Stratum part, DecisionTree.Builder whole, int root, Map<Integer, Stage> ofLeaf) {
        DecisionTree own = part.map().cells().asTree().build();
        List<Integer> moved = new ArrayList<>(List.of(root));
        for (DecisionTree.Split split : own.splits()) {
            int first = whole.copy(split, moved.get(split.node()));
            IntStream.range(first, first + split.branches()).forEach(moved::add);
        }
        for (int node = 0; node < own.nodes(); node++) {
            if (own.cellAt(node) != Cells.UNSTORED) {
                ofLeaf.put(
                        moved.get(node),
                        part.stages().get(part.map().stageOf(own.context(own.cellAt(node), variables()))));
            }
        }
    }
}
