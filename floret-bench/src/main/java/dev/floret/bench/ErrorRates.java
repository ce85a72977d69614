package dev.floret.bench;

import dev.floret.compare.Comparison;
import dev.floret.compare.LikelihoodRatio;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.infer.Intervention;
import dev.floret.infer.Query;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.learn.Start;
import dev.floret.model.StagedTree;
import dev.floret.resample.Bootstrap;
import dev.floret.resample.Draws;
import dev.floret.resample.Replicates;
import dev.floret.resample.Resampled;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Prints how often the tests reject on noise at 5%, or how often 95% bootstrap intervals cover, in seeded
 * simulations: {@code ErrorRates test|cover TABLES METHOD...}, from the repository's root.
 */
public final class ErrorRates {
    private static final Learner SATURATED = Learner.defaults().withSearch(Search.none());
    private static final Learner INDEPENDENT = SATURATED.withStart(Start.independent());
    private static final List<ToDoubleFunction<StagedTree>> RISKS = List.of(
            model -> Intervention.of("Sex", "Female").query(model).probability("Survived", "Yes"),
            model -> Intervention.of("Sex", "Male").query(model).probability("Survived", "Yes"),
            model -> Query.of(model).given("Class", "3rd").probability("Survived", "Yes"),
            model -> Query.of(model)
                    .given("Class", "3rd")
                    .given("Sex", "Male")
                    .given("Age", "Child")
                    .probability("Survived", "Yes"),
            model -> Query.of(model).given("Class", "1st").given("Age", "Child").probability("Survived", "Yes"));

    private ErrorRates() {}

    public static void main(String[] arguments) {
        Replicates tables = Replicates.of(Integer.parseInt(arguments[1]));
        Dataset titanic = TableReader.defaults().dataset(Path.of("examples/titanic.csv"));
        for (String method : List.of(arguments).subList(2, arguments.length)) {
            Learner learner = Replicates.forOneReplicate(
                    method.equals("auto") ? Learner.defaults() : SearchBenchmark.learner(method));
            if (arguments[0].equals("test")) {
                StagedTree noise = noise();
                print(
                        method + ": nominal, calibrated",
                        tables.map("", seed -> rejections(learner, Draws.from(noise, 500, seed), seed)));
            } else {
                for (Search search : List.of(Search.backwardMerging(), Search.none())) {
                    StagedTree truth =
                            SATURATED.withSearch(search).withLambda(0.5).learn(titanic);
                    print(
                            method + ", truth " + search + ": difference, ratio, risks in groups of 706, 48 and 6",
                            tables.map(
                                    "",
                                    seed -> coverage(learner, truth, Draws.from(truth, titanic.size(), seed), seed)));
                }
            }
        }
    }

    /** Five fair coins. */
    private static StagedTree noise() {
        Dataset.Builder coins = Dataset.builder(List.of("A", "B", "C", "D", "E"));
        return INDEPENDENT.learn(
                coins.add("0", "0", "0", "0", "0").add("1", "1", "1", "1", "1").build());
    }

    private static List<Boolean> rejections(Learner learner, Dataset data, long seed) {
        Optional<LikelihoodRatio> test =
                Comparison.of(INDEPENDENT.learn(data), learner.learn(data)).likelihoodRatio();
        return List.of(
                test.filter(found -> found.nominalP() <= 0.05).isPresent(),
                test.filter(found -> found.calibratedP(learner, inner(99, seed)) <= 0.05)
                        .isPresent());
    }

    private static List<Boolean> coverage(Learner learner, StagedTree truth, Dataset data, long seed) {
        List<Resampled> risks = Bootstrap.of(learner, data)
                .run(
                        inner(119, seed),
                        RISKS.stream().map(ErrorRates::orUndefined).toList())
                .figures();
        double[] real =
                RISKS.stream().mapToDouble(risk -> risk.applyAsDouble(truth)).toArray();
        return List.of(
                covers(risks.get(0).minus(risks.get(1)), real[0] - real[1]),
                covers(risks.get(0).over(risks.get(1)), real[0] / real[1]),
                covers(risks.get(2), real[2]),
                covers(risks.get(3), real[3]),
                covers(risks.get(4), real[4]));
    }

    /** A table may lack the smallest group altogether. */
    private static ToDoubleFunction<StagedTree> orUndefined(ToDoubleFunction<StagedTree> risk) {
        return model -> {
            try {
                return risk.applyAsDouble(model);
            } catch (FloretException e) {
                return Double.NaN;
            }
        };
    }

    private static boolean covers(Resampled figure, double real) {
        return figure.interval(0.95).filter(interval -> interval.contains(real)).isPresent();
    }

    private static Replicates inner(int count, long seedOfTable) {
        return Replicates.of(count).withSeed(~seedOfTable).withThreads(1);
    }

    private static void print(String label, List<List<Boolean>> tables) {
        System.out.print(label);
        IntStream.range(0, tables.get(0).size())
                .mapToDouble(i ->
                        100.0 * tables.stream().filter(table -> table.get(i)).count() / tables.size())
                .forEach(rate -> System.out.printf(Locale.ROOT, " %5.1f%%", rate));
        System.out.println();
    }
}
