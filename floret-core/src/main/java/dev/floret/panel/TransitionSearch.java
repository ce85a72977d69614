package dev.floret.panel;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.learn.Start;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.staging.Score;
import dev.floret.support.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Stages one measure over all waves, by posing a learner its table of transitions. */
final class TransitionSearch {
    private static final int FIRST_LAGS = 3;
    private static final int MOST_ROUNDS = 4;
    private static final int STEPS_OF_PILOT = 300_000;
    // Contexts with no more stages than this for each origin are plain enough to need beating clearly.
    private static final int FEW_STAGES = 6;
    private static final double LEAST_GAIN = 10;

    private final Learner learner;
    private final Timeline timeline;
    private final List<Person> people;
    private final int measure;

    private record Found(Dataset table, Transitions pooled) {}

    private interface Step {
        void visit(int[] situation, int wave, int outcome, double weight);
    }

    TransitionSearch(Learner learner, Timeline timeline, List<Person> people, int measure) {
        this.learner = learner;
        this.timeline = timeline;
        this.people = people;
        this.measure = measure;
    }

    Transitions on(List<Feature> features) {
        return new Transitions(List.of(learn(table(features))));
    }

    /** With as long a memory as the data shows a need for. */
    Transitions onSomeOf(List<Feature> all) {
        long stride = people.stream()
                        .mapToLong(person -> timeline.waveOf(person.recorded.length))
                        .sum()
                / STEPS_OF_PILOT;
        Found found =
                (stride > 2 ? afterPilot(all, (int) stride) : Optional.<Found>empty()).orElseGet(() -> growing(all));
        return betterByOrigin(found.table, found.pooled);
    }

    /** Begins with a short memory, and adds the earlier waves that would divide its stages. */
    private Found growing(List<Feature> all) {
        List<Feature> features =
                all.stream().filter(feature -> feature.lag <= FIRST_LAGS).toList();
        for (int round = 1; ; round++) {
            Dataset table = table(features);
            Transitions pooled = new Transitions(List.of(learn(table)));
            List<Feature> more = round < MOST_ROUNDS ? widened(features, pooled, all) : features;
            if (more.size() == features.size()) {
                return new Found(table, pooled);
            }
            features = more;
        }
    }

    /**
     * Every needless feature multiplies the distinct rows of a large table. So a sample of people chooses the features,
     * and all the people then add those that it overlooked. A sample without transitions chooses nothing.
     */
    private Optional<Found> afterPilot(List<Feature> all, int stride) {
        List<Person> sample = IntStream.range(0, people.size())
                .filter(i -> i % stride == 0)
                .mapToObj(people::get)
                .toList();
        if (sample.stream().allMatch(person -> timeline.waveOf(person.recorded.length - 1) <= person.entry)) {
            return Optional.empty();
        }
        // Under a score there are no points, of which nearly every feature would get a few.
        Transitions pilot =
                new TransitionSearch(learner.withScore(Score.bic()), timeline, sample, measure).growing(all).pooled;
        List<String> parents = pilot.parents();
        Dataset table = table(widened(
                all.stream()
                        .filter(feature -> parents.contains(feature.variable.name())
                                || (feature.lag == 1 && feature.source == measure))
                        .toList(),
                pilot,
                all.stream()
                        .filter(feature ->
                                feature.lag <= FIRST_LAGS || pilot.variables().contains(feature.variable))
                        .toList()));
        return Optional.of(new Found(table, new Transitions(List.of(learn(table)))));
    }

    /** Some features, and those of the others that would divide some stages, in the order of all. */
    private List<Feature> widened(List<Feature> features, Transitions found, List<Feature> all) {
        Stratum staging = found.whole();
        Feature[] others = all.stream()
                .filter(feature -> !features.contains(feature) && Screening.isAffordable(staging, feature))
                .toArray(Feature[]::new);
        if (others.length == 0) {
            return features;
        }
        Feature[] shown = all.stream()
                .filter(feature -> found.variables().contains(feature.variable))
                .toArray(Feature[]::new);
        Screening[] screenings = Arrays.stream(others)
                .map(feature -> new Screening(staging, feature))
                .toArray(Screening[]::new);
        Recall recall = new Recall(timeline, all);
        int[] row = new int[shown.length + 1];
        int[] levels = new int[others.length];
        double[] counts =
                new double[staging.map().size() * staging.map().variable().arity()];
        forEachStep(recall, (situation, wave, outcome, weight) -> {
            if (recall.read(situation, wave, shown, row) && recall.read(situation, wave, others, levels)) {
                int stage = staging.map().stageOf(row);
                counts[stage * staging.map().variable().arity() + outcome] += weight;
                for (int i = 0; i < levels.length; i++) {
                    screenings[i].add(stage, levels[i], outcome, weight);
                }
            }
        });
        int arity = staging.map().variable().arity();
        double logLikelihood = staging.withCounts((stage, outcome) -> counts[stage * arity + outcome])
                .logLikelihood();
        List<Feature> added = IntStream.range(0, others.length)
                .filter(i -> screenings[i].matters(logLikelihood))
                .mapToObj(i -> others[i])
                .toList();
        return all.stream()
                .filter(feature -> features.contains(feature) || added.contains(feature))
                .toList();
    }

    /**
     * A few totals cannot hold both how each level tends to last and what else draws people from it. So where contexts
     * have won, points get a second chance in a model for each origin, as in a multi-state model.
     */
    private Transitions betterByOrigin(Dataset table, Transitions pooled) {
        int origin = Transitions.originAmong(table.variables());
        if (pooled.stratum(0).hasPoints()
                || origin < 0
                || Arrays.stream(table.totals(origin)).anyMatch(count -> count == 0)) {
            return pooled;
        }
        int origins = table.variables().get(origin).arity();
        Transitions apart = new Transitions(new Workers(learner.threads(), steps -> {})
                .map(
                        origins,
                        level -> learn(
                                table.reweigh(row -> table.outcome(row, origin) == level ? table.weight(row) : 0))));
        double gain = apart.whole().logLikelihood() - pooled.whole().logLikelihood();
        int items = apart.whole().points().map(points -> points.items().size()).orElse(0);
        boolean worthIt = pooled.stageCount() > FEW_STAGES * origins || gain > LEAST_GAIN + items;
        return worthIt && items > 0 ? apart : pooled;
    }

    private StagedTree learn(Dataset table) {
        List<String> order = Variable.names(table.variables());
        Search search = learner.search();
        return (search.shrinks() ? learner.withStart(Start.independent()) : learner)
                .withOrder(order)
                .withSearch(search.withScope(order.get(order.size() - 1)))
                .learn(table);
    }

    private Dataset table(List<Feature> features) {
        StepRows steps = new StepRows(timeline, measure, features, List.of());
        Dataset table = Dataset.of(
                steps.variables(),
                rows -> people.forEach(person -> steps.of(person, (row, wave) -> rows.accept(row, person.weight))));
        if (table.distinctRows() == 0) {
            throw new FloretException(
                    "nobody has " + Names.quote(timeline.measures().get(measure).name())
                            + " at two waves in a row, so there are no transitions to learn from");
        }
        return table;
    }

    private void forEachStep(Recall recall, Step step) {
        for (Person person : people) {
            person.walk(timeline, recall, (situation, wave, column, outcome) -> {
                if (wave > 0 && column == timeline.column(wave, measure)) {
                    step.visit(situation, wave, outcome, person.weight);
                }
            });
        }
    }
}
