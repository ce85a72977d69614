package dev.floret.infer;

import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.cells.Configurations;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Uncertain evidence about a variable, such as the result of an imperfect test: how likely it is under each level. Only
 * the ratios matter, and a level that is not listed has likelihood 0. This is Pearl's virtual evidence.
 */
public record Likelihood(String variable, Map<String, Double> ofLevel) {
    public Likelihood {
        ofLevel = Collections.unmodifiableMap(new LinkedHashMap<>(ofLevel));
        if (!ofLevel.values().stream().allMatch(value -> value >= 0 && Double.isFinite(value))
                || ofLevel.values().stream().noneMatch(value -> value > 0)) {
            throw new IllegalArgumentException(
                    "the likelihoods of " + Names.quote(variable) + " must be 0 or more, and not all 0");
        }
    }

    @Override
    public String toString() {
        return ofLevel.entrySet().stream()
                .map(level -> level.getKey() + ": "
                        + BigDecimal.valueOf(level.getValue())
                                .stripTrailingZeros()
                                .toPlainString())
                .collect(Collectors.joining(", ", variable + " ~ (", ")"));
    }

    /** The model with one more variable at its end, a child of this one whose first level is the evidence. */
    StagedTree addedTo(StagedTree model) {
        EventTree old = model.eventTree();
        int parent = old.indexOf(variable);
        double[] chances = new double[old.variable(parent).arity()];
        double highest = Collections.max(ofLevel.values());
        ofLevel.forEach((level, value) -> chances[old.variable(parent).outcome(level)] = value / highest);
        EventTree tree =
                old.followedBy(Variable.of("finding " + old.size() + " on " + variable, "as given", "otherwise"));
        List<Stratum> strata = new ArrayList<>();
        for (Stratum stratum : model.strata()) {
            strata.add(stratum.on(tree));
        }
        Configurations cells = Configurations.NONE.extendFully(parent, chances.length);
        StageMap map = StageMap.of(
                tree, old.size(), cells, IntStream.range(0, chances.length).toArray(), StageMap.Unstored.POOLED);
        double[] ofStage = new double[map.size()];
        IntStream.range(0, chances.length)
                .filter(outcome -> map.stageOfCell(outcome) != StageMap.NO_STAGE)
                .forEach(outcome -> ofStage[map.stageOfCell(outcome)] = chances[outcome]);
        strata.add(Stratum.of(
                map, (stage, outcome) -> 0, (stage, outcome) -> outcome == 0 ? ofStage[stage] : 1 - ofStage[stage]));
        return StagedTree.of(strata);
    }
}
