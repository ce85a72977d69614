package dev.floret.panel;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.tree.EventTree;
import dev.floret.shape.Shape;
import dev.floret.support.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Sets one variable of a dynamic model in an ordinary tree, on which its drivers can be ranked. */
public final class StepTree {
    private static final int STEPS_DRAWN = 20_000;

    private StepTree() {}

    /**
     * For a measure, or its column at one wave, that is the last
     * variable, and the earlier ones are distributed as in steps drawn from the model.
     */
    public static StagedTree of(PanelModel model, String name, long seed, int threads) {
        Timeline timeline = model.timeline();
        List<Variable> columns = timeline.columns(timeline.wavesFor(List.of(name)));
        int pooled = timeline.find(name);
        int column = pooled < 0 ? Names.indexOf(name, Variable.names(columns), "variable") : -1;
        if (pooled < 0 && timeline.waveOf(column) < 1) {
            return renamed(model.baseline(), column, columns.get(column).name());
        }
        int measure = pooled < 0 ? timeline.measureOf(column) : pooled;
        Dataset steps = drawSteps(model, measure, pooled < 0 ? timeline.waveOf(column) : -1, seed);
        if (steps.distinctRows() == 0) {
            throw new FloretException("in this model nobody has a choice at " + Names.quote(name));
        }
        StagedTree features = Learner.defaults()
                .withShape(Shape.defaults().withSkipLogic(false))
                .withSeed(seed)
                .withThreads(threads)
                .learn(steps);
        int last = steps.variables().size() - 1;
        List<Stratum> strata = new ArrayList<>(features.strata());
        strata.set(last, model.stratum(measure).on(features.eventTree()));
        return pooled < 0
                ? renamed(StagedTree.of(strata), last, columns.get(column).name())
                : StagedTree.of(strata);
    }

    /** Only the features on which the stages depend vary, so that no time goes on the others. */
    private static Dataset drawSteps(PanelModel model, int measure, int onlyWave, long seed) {
        Timeline timeline = model.timeline();
        StepRows layout = new StepRows(timeline, measure, model.features(measure), List.of());
        BitSet parents = Bits.of(model.stratum(measure).map().parents());
        int waves = onlyWave < 0 ? timeline.waves().size() : onlyWave + 1;
        int count = 1 + STEPS_DRAWN / (onlyWave < 0 ? waves - 1 : 1);
        return Dataset.of(
                layout.variables(),
                rows -> model.sample(count, waves, seed)
                        .forEach(history -> layout.of(Person.drawn(history), (step, wave) -> {
                            if (onlyWave < 0 || wave == onlyWave) {
                                Arrays.setAll(step, v -> parents.get(v) ? step[v] : 0);
                                rows.accept(step, 1);
                            }
                        })));
    }

    private static StagedTree renamed(StagedTree tree, int place, String name) {
        List<Variable> variables = new ArrayList<>(tree.variables());
        Variable old = variables.get(place);
        variables.set(place, new Variable(name, old.levels(), old.skippable(), old.ordinal()));
        EventTree events = EventTree.of(variables);
        return StagedTree.of(
                tree.strata().stream().map(stratum -> stratum.on(events)).toList());
    }
}
