package dev.floret.panel;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.tree.EventTree;
import dev.floret.support.TupleIndex;
import dev.floret.support.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A panel's people with their gaps drawn from a model, laid out as the ordinary tables and trees that checks are made
 * for. Those whose records the model holds impossible are left out.
 */
public final class CompletedPanel {
    private static final int PARTICLES = 200;

    private final PanelModel model;
    private final Timeline timeline;
    private final Panel panel;
    private final List<Person> people;
    private final long seed;

    /**
     * The steps of one measure, and a tree that has its stages.
     *
     * @param place that of the measure, which follows the features that the model could use, and precedes some more
     * @param wave that of the wave's number, if each wave has a hazard of its own
     */
    public record Steps(Dataset rows, StagedTree tree, int place, OptionalInt wave) {
        /** The places of the features that should not matter within a stage. */
        public List<Integer> features() {
            return IntStream.range(0, rows.variables().size())
                    .filter(v -> v != place && v != wave.orElse(place))
                    .boxed()
                    .toList();
        }
    }

    /** @param table a row for each person, in any of the timeline's columns */
    public CompletedPanel(PanelModel model, Dataset table, long seed, int threads) {
        this.model = model;
        this.timeline = model.timeline();
        this.panel = Panel.of(timeline, table);
        this.seed = TupleIndex.mix(seed);
        List<Person> all = Person.of(panel, seed, true);
        List<Boolean> possible = new Workers(threads, steps -> {})
                .map(all.size(), i -> all.get(i).fillIn(model, PARTICLES, this.seed + i));
        people = IntStream.range(0, all.size())
                .filter(possible::get)
                .mapToObj(all::get)
                .toList();
    }

    /** The people as they were given. */
    public Dataset recorded() {
        return panel.people();
    }

    /** Whether the model was learnt from these people, as far as their covariates and first wave tell. */
    public boolean areTheModelsOwn() {
        return model.baseline()
                .fit()
                .filter(fit -> fit.isOf(panel.atFirstWave()))
                .isPresent();
    }

    /** The same with what an absorbing level settles filled in, so that only true gaps are left. */
    public Dataset carriedForward() {
        return panel.carriedForward();
    }

    /** A row without gaps for each person, in which the model goes on after dropout. */
    public Dataset completed() {
        return panel.people().divide(parts -> {
            for (int i = 0; i < people.size(); i++) {
                Person person = people.get(i);
                parts.add(
                        person.row,
                        model.continued(person.filled, timeline.waves().size(), seed - i),
                        person.weight);
            }
        });
    }

    /** The further features are spells, the wave and one more wave back, unless the model could use them. */
    public Steps steps(int measure) {
        List<Feature> own = model.features(measure);
        List<Variable> known = own.stream().map(feature -> feature.variable).toList();
        int lags = own.stream().mapToInt(feature -> feature.lag).max().orElse(0) + 1;
        boolean hasOwnHazards = model.hasFreeHazards()
                && !timeline.measures().get(measure).absorbing().isEmpty();
        List<Feature> further = Feature.of(timeline, measure, lags, true).stream()
                .filter(feature -> !known.contains(feature.variable))
                .toList();
        Dataset rows = new StepRows(timeline, measure, own, further).of(panel, people);
        StagedTree declared = StagedTree.independent(rows.variables());
        EventTree tree = declared.eventTree();
        List<Stratum> strata = new ArrayList<>(declared.strata());
        strata.set(own.size(), model.stratum(measure).on(tree));
        OptionalInt wave = IntStream.range(0, tree.size())
                .filter(v -> hasOwnHazards && tree.names().get(v).equals(Feature.WAVE_NUMBER))
                .findFirst();
        return new Steps(rows, StagedTree.of(strata), own.size(), wave);
    }
}
