package dev.floret.panel;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.learn.Learner;
import dev.floret.learn.run.ForbiddenArc;
import dev.floret.model.StagedTree;
import dev.floret.resample.Replicates;
import dev.floret.resample.Resampled;
import dev.floret.resample.replicate.Draws;
import dev.floret.shape.Shape;
import dev.floret.support.Lists;
import dev.floret.support.TupleIndex;
import dev.floret.support.Vectors;
import dev.floret.support.Workers;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Learns one staging for all the waves of a panel. It poses an ordinary {@link Learner} a table of transitions for each
 * measure, whose earlier variables describe the situation. Missed waves are filled in by stochastic EM (Celeux and
 * Diebolt 1985). Immutable: each option returns a copy.
 */
public final class PanelLearner {
    private static final int AS_NEEDED = -1;

    private static final int EM_ROUNDS = 3;
    private static final int PARTICLES = 32;

    private final Learner learner;
    private final int memory;

    private PanelLearner(Learner learner, int memory) {
        this.learner = learner;
        this.memory = memory;
    }

    /** The default search, with as long a memory as each context needs. */
    public static PanelLearner defaults() {
        return of(Learner.defaults());
    }

    /**
     * Takes a learner's search, score, smoothing, seed, threads and forbidden arcs. An arc from a measure stands for all
     * its waves; one such as {@code job[t-2]:job} bars just that.
     */
    public static PanelLearner of(Learner learner) {
        return new PanelLearner(
                learner.withoutOrderSearch().withShape(Shape.defaults().withSkipLogic(false)), AS_NEEDED);
    }

    /** Lets a step depend only on the covariates and so many waves before it, alike at all times: a Markov chain. */
    public PanelLearner withMemory(int waves) {
        return new PanelLearner(learner, Feature.requireLags(waves));
    }

    /**
     * Some figures of the model, and of those learnt afresh from resamples of whole people. A resample has none if it
     * cannot answer, as when the evidence was not drawn.
     */
    public List<Resampled> bootstrap(Panel panel, Replicates replicates, Function<PanelModel, double[]> figures) {
        double[] estimates = figures.apply(learn(panel));
        PanelLearner alone = new PanelLearner(Replicates.forOneReplicate(learner), memory);
        List<Optional<double[]>> drawn = replicates.map("resampling", seed -> {
            try {
                return Optional.of(
                        figures.apply(alone.learn(Panel.of(panel.timeline(), Draws.from(panel.people(), seed)))));
            } catch (FloretException e) {
                return Optional.empty();
            }
        });
        return IntStream.range(0, estimates.length)
                .mapToObj(i -> Resampled.of(
                        estimates[i],
                        drawn.stream()
                                .mapToDouble(own -> own.map(values -> values[i]).orElse(Double.NaN))
                                .toArray()))
                .toList();
    }

    public PanelModel learn(Panel panel) {
        Timeline timeline = panel.timeline();
        requireKnownArcs(timeline);
        panel.requireSteps();
        StagedTree baseline = baseline(panel);
        List<Person> people = Person.of(panel, learner.seed());
        List<Person> withGaps = people.stream().filter(Person::hasGaps).toList();
        Workers workers = new Workers(learner.threads(), steps -> {});
        IntFunction<Transitions> staging = measure -> transitions(timeline, people, measure);
        PanelModel model = assemble(
                panel, baseline, people, withGaps.isEmpty() ? staging : m -> firstOrder(timeline, people, m), workers);
        for (int round = 0; round < EM_ROUNDS && !withGaps.isEmpty(); round++) {
            PanelModel latest = model;
            long seed = TupleIndex.mix(TupleIndex.mix(learner.seed()) + round);
            workers.forEach(withGaps.size(), i -> withGaps.get(i).fillIn(latest, PARTICLES, seed + i));
            model = assemble(panel, baseline, people, staging, workers);
        }
        return model;
    }

    private PanelModel assemble(
            Panel panel, StagedTree baseline, List<Person> people, IntFunction<Transitions> staging, Workers workers) {
        Timeline timeline = panel.timeline();
        List<Transitions> transitions =
                IntStream.range(0, timeline.measures().size()).mapToObj(staging).toList();
        Dynamics dynamics = new Dynamics(timeline, baseline, transitions);
        List<List<Person>> groups = List.copyOf(people.stream()
                .collect(Collectors.groupingBy(person -> person.group, TreeMap::new, Collectors.toList()))
                .values());
        List<Tally> tallies = workers.map(groups.size(), group -> Tallying.of(dynamics, groups.get(group)));
        return new PanelModel(timeline, baseline, transitions, tallies, choosesMemory(), panel.size());
    }

    private StagedTree baseline(Panel panel) {
        Dataset people = panel.people();
        Dataset rows = panel.atFirstWave();
        List<Variable> variables = rows.variables();
        for (int v = panel.timeline().covariates().size(); v < variables.size(); v++) {
            if (Vectors.sum(rows.totals(v)) == 0) {
                throw new FloretException("nobody has a value at the first wave, "
                        + Names.quote(people.variables().get(v).name()) + "; begin with a later one");
            }
        }
        List<String> names = Variable.names(variables);
        return learner.withForbiddenArcs(learner.forbiddenArcs().stream()
                        .filter(text -> isAmong(ForbiddenArc.parse(text), names))
                        .toList())
                .withOrder(names)
                .learn(people.reading().map(rows::withReading).orElse(rows));
    }

    /** Where EM starts: a smoothed chain from the pairs of adjacent waves that were recorded. */
    private Transitions firstOrder(Timeline timeline, List<Person> people, int measure) {
        List<Feature> features = Feature.of(timeline, measure, 1, false).stream()
                .filter(feature -> feature.kind == Feature.Kind.LAG && feature.source == measure)
                .toList();
        return new TransitionSearch(Learner.defaults().withThreads(learner.threads()), timeline, people, measure)
                .on(features);
    }

    /** The classical searches start from every situation, so they get no more memory than they are asked for. */
    private Transitions transitions(Timeline timeline, List<Person> people, int measure) {
        TransitionSearch search = new TransitionSearch(learner.withForbiddenArcs(List.of()), timeline, people, measure);
        int lags = choosesMemory() ? Feature.MOST_LAGS : memory == AS_NEEDED ? 1 : memory;
        List<String> own = List.of(timeline.measures().get(measure).name());
        List<String> barred = arcs().filter(arc -> Names.find(arc.to(), own) >= 0)
                .map(ForbiddenArc::from)
                .toList();
        List<Feature> features = Feature.of(timeline, measure, lags, choosesMemory()).stream()
                .filter(feature -> feature.names(timeline).noneMatch(name -> Names.find(name, barred) >= 0))
                .toList();
        return choosesMemory() ? search.onSomeOf(features) : search.on(features);
    }

    private void requireKnownArcs(Timeline timeline) {
        List<String> children = Feature.ofBaseline(timeline).stream()
                .map(feature -> feature.variable.name())
                .toList();
        Stream<String> features = IntStream.range(0, timeline.measures().size())
                .mapToObj(measure -> Feature.of(timeline, measure, Feature.MOST_LAGS, true))
                .flatMap(List::stream)
                .map(feature -> feature.variable.name());
        List<String> parents = Lists.union(children, features.toList());
        arcs().forEach(arc -> {
            Names.indexOf(arc.from(), parents, "variable of the panel");
            Names.indexOf(arc.to(), children, "variable of the panel");
        });
    }

    private Stream<ForbiddenArc> arcs() {
        return learner.forbiddenArcs().stream().map(ForbiddenArc::parse);
    }

    private static boolean isAmong(ForbiddenArc arc, List<String> names) {
        int from = Names.find(arc.from(), names);
        return from >= 0 && from != Names.find(arc.to(), names);
    }

    private boolean choosesMemory() {
        return memory == AS_NEEDED && learner.search().shrinks();
    }
}
