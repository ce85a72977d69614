package dev.floret.model;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.model.cells.DecisionTree;
import dev.floret.model.tree.Branching;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import dev.floret.support.LazyList;
import dev.floret.support.LogSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One variable of a model: its staging, and the counts and probabilities of each stage. */
public final class Stratum {
    private static final double SUM_TOLERANCE = 1e-9;

    private final StageMap map;
    private final int arity;
    private final double[] counts;
    private final double @Nullable [] probabilities;
    // Empty if the stages have their standard names.
    private final List<String> names;
    private final @Nullable Sample sample;
    // Made on first use. A race makes two equal values, each safely published by its final fields.
    private @Nullable Logs logs;
    private @Nullable Situations situations;

    private static final class Logs {
        final double[] values;

        Logs(double[] probabilities) {
            values = Arrays.stream(probabilities).map(Math::log).toArray();
        }
    }

    /** Under a survey design: the people by stage, and the effective sizes by stage and outcome. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Sample(double[] people, double[] effectiveSizes) {}

    /** A number for each outcome of each stage. */
    @FunctionalInterface
    public interface Numbers {
        double at(int stage, int outcome);
    }

    private Stratum(
            StageMap map,
            double[] counts,
            double @Nullable [] probabilities,
            List<String> names,
            @Nullable Sample sample) {
        this.sample = sample;
        this.names = names;
        this.map = map;
        this.arity = map.variable().arity();
        this.counts = counts;
        this.probabilities = probabilities;
    }

    /** A staging that has no numbers yet. */
    @SuppressWarnings("exports")
    public static Stratum declared(StageMap map) {
        return new Stratum(map, new double[map.size() * map.variable().arity()], null, List.of(), null);
    }

    /**
     * A staging with its numbers, each at {@code stage * arity + outcome}.
     *
     * @throws FloretException unless each stage has a distribution on its possible outcomes
     */
    @SuppressWarnings("exports")
    public static Stratum of(StageMap map, double[] counts, double[] probabilities) {
        Stratum stratum = new Stratum(map, counts.clone(), probabilities.clone(), List.of(), null);
        stratum.validate();
        return stratum;
    }

    @SuppressWarnings("exports")
    public static Stratum of(StageMap map, Numbers counts, Numbers probabilities) {
        return of(map, layOut(map, counts), layOut(map, probabilities));
    }

    /** This stratum with other counts, and the same probabilities. */
    public Stratum withCounts(Numbers newCounts) {
        Stratum stratum = new Stratum(map, layOut(map, newCounts), probabilities(), names, null);
        stratum.validate();
        return stratum;
    }

    /** This stratum with each stage's {@link #people} and {@link #effectiveSize}s under a survey design. */
    public Stratum withSample(double[] people, Numbers effectiveSizes) {
        Sample given = new Sample(people.clone(), layOut(map, effectiveSizes));
        if (people.length != map.size()
                || !DoubleStream.concat(Arrays.stream(people), Arrays.stream(given.effectiveSizes))
                        .allMatch(size -> size >= 0 && Double.isFinite(size))) {
            throw new FloretException(
                    "each stage of " + Names.quote(map.variable().name())
                            + " needs a number of people and effective sizes, of 0 or more");
        }
        return new Stratum(map, counts, probabilities, names, given);
    }

    /** This stratum with the sample of another that has the same stages. */
    public Stratum withSampleOf(Stratum other) {
        return new Stratum(map, counts, probabilities, names, other.sample);
    }

    /**
     * This stratum with names for its stages. A stage that is given none takes its standard name, or if another
     * has that, the next free number.
     *
     * @throws FloretException if a name is given twice
     */
    public Stratum withNames(IntFunction<Optional<String>> nameOfStage) {
        List<Optional<String>> given =
                IntStream.range(0, map.size()).mapToObj(nameOfStage).toList();
        List<String> chosen = given.stream().flatMap(Optional::stream).toList();
        Variable.requireDistinct(
                chosen, "stage of " + Names.quote(map.variable().name()));
        Set<String> taken = new HashSet<>(chosen);
        List<String> all = new ArrayList<>();
        int number = 0;
        for (Optional<String> own : given) {
            String name = own.orElse(standardName(all.size()));
            while (own.isEmpty() && !taken.add(name)) {
                name = String.valueOf(++number);
            }
            all.add(name);
        }
        boolean standard =
                IntStream.range(0, all.size()).allMatch(stage -> all.get(stage).equals(standardName(stage)));
        return new Stratum(map, counts, probabilities, standard ? List.of() : List.copyOf(all), sample);
    }

    /** The same stages on another tree, whose variables up to this one have the same outcomes. */
    @SuppressWarnings("exports")
    public Stratum on(EventTree tree) {
        StageMap moved = StageMap.of(tree, map.index(), map.cells(), map.labels(), map.unstored());
        Stratum same = of(moved, this::count, this::probability);
        return hasNames()
                ? same.withNames(stage -> Optional.of(stages().get(stage).name()))
                : same;
    }

    /** Whether some stage has another name than its standard one. */
    public boolean hasNames() {
        return !names.isEmpty();
    }

    /** The stage with a name, matched as by {@link Names#indexOf}. */
    public Stage stage(String name) {
        List<String> all = IntStream.range(0, map.size()).mapToObj(this::name).toList();
        return stages().get(Names.indexOf(
                name, all, "stage of " + Names.quote(map.variable().name())));
    }

    /** Whether the stages go by totals of points. */
    public boolean hasPoints() {
        return map.cells().hasTotals();
    }

    /** The table of points, if the stages go by totals. */
    public Optional<Points> points() {
        return map.cells() instanceof DecisionTree cells && hasPoints()
                ? Optional.of(Points.of(map, cells))
                : Optional.empty();
    }

    /** Whether any stage has an observation. */
    public boolean hasCounts() {
        return Arrays.stream(counts).anyMatch(count -> count > 0);
    }

    @SuppressWarnings("exports")
    public StageMap map() {
        return map;
    }

    public List<Stage> stages() {
        return LazyList.of(map.size(), index -> new Stage(this, index));
    }

    public double count(int stage, int outcome) {
        return counts[stage * arity + outcome];
    }

    /** The number of observations in a stage. */
    public double sampleSize(int stage) {
        double total = 0;
        for (int outcome = 0; outcome < arity; outcome++) {
            total += count(stage, outcome);
        }
        return total;
    }

    /** Whether the counts are a survey's weights, rather than numbers of independent observations. */
    public boolean hasDesign() {
        return sample != null;
    }

    /** The unweighted number of people in a stage. */
    public double people(int stage) {
        return sample == null ? sampleSize(stage) : sample.people[stage];
    }

    /** The size of a simple random sample that would tell the probability of an outcome in a stage as precisely. */
    public double effectiveSize(int stage, int outcome) {
        return sample == null ? sampleSize(stage) : sample.effectiveSizes[stage * arity + outcome];
    }

    public boolean hasProbabilities() {
        return probabilities != null;
    }

    /** The probability of an outcome in a stage; 0 for {@link StageMap#NO_STAGE}. */
    public double probability(int stage, int outcome) {
        return stage == StageMap.NO_STAGE ? 0 : probabilities()[stage * arity + outcome];
    }

    public double logProbability(int stage, int outcome) {
        Logs known = logs;
        if (known == null) {
            known = new Logs(probabilities());
            logs = known;
        }
        return stage == StageMap.NO_STAGE ? LogSpace.ZERO : known.values[stage * arity + outcome];
    }

    /** The log-likelihood of the counts. */
    public double logLikelihood() {
        double[] fitted = probabilities();
        double total = 0;
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                total += counts[i] * Math.log(fitted[i]);
            }
        }
        return total;
    }

    String name(int stage) {
        return hasNames() ? names.get(stage) : standardName(stage);
    }

    private String standardName(int stage) {
        if (!map.isUnobserved(stage) || !hasProbabilities()) {
            return String.valueOf(stage + 1);
        }
        return map.tree().branching(map.index()).florets() == 1 ? "unobserved" : "unobserved-" + (stage + 1);
    }

    Situations situations() {
        Situations known = situations;
        if (known == null) {
            known = new Situations(map);
            situations = known;
        }
        return known;
    }

    private static double[] layOut(StageMap map, Numbers numbers) {
        int arity = map.variable().arity();
        double[] values = new double[map.size() * arity];
        Arrays.setAll(values, at -> numbers.at(at / arity, at % arity));
        return values;
    }

    private double[] probabilities() {
        if (probabilities == null) {
            throw new FloretException("the model has no probabilities yet: fit it to data first");
        }
        return probabilities;
    }

    private void validate() {
        String name = Names.quote(map.variable().name());
        if (counts.length != (long) map.size() * arity || probabilities().length != counts.length) {
            throw new FloretException(name + " has " + map.size() + " stages, and each needs a number per level");
        }
        Branching branching = map.tree().branching(map.index());
        for (int stage = 0; stage < map.size(); stage++) {
            double sum = 0;
            for (int outcome = 0; outcome < arity; outcome++) {
                double count = count(stage, outcome);
                double probability = probability(stage, outcome);
                if (!(count >= 0 && Double.isFinite(count) && probability >= 0)) {
                    throw new FloretException("a count or probability of " + name + " is negative or not finite");
                }
                if (count + probability > 0 && !branching.isPossible(map.floret(stage), outcome)) {
                    throw new FloretException("an impossible level of " + name + " has a count or a probability");
                }
                sum += probability;
            }
            if (Math.abs(sum - 1) > SUM_TOLERANCE) {
                throw new FloretException(
                        "the probabilities in stage " + (stage + 1) + " of " + name + " sum to " + sum + ", not 1");
            }
        }
    }
}
