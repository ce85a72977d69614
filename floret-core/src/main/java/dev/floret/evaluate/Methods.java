package dev.floret.evaluate;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.learn.Clusters;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.learn.SearchType;
import dev.floret.learn.Start;
import dev.floret.model.Network;
import dev.floret.model.StagedTree;
import dev.floret.staging.Linkage;
import dev.floret.staging.StandardDistance;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The named methods of an evaluation. Unless a lambda is chosen, 1 is added to every count, since one
 * held-out row of probability 0 would make a method's log-likelihood minus infinity; {@code auto} and
 * {@code ahc} smooth in their own ways. Immutable.
 */
public final class Methods {
    /** The twelve methods of the study in Carli et al. (2022), and four more. */
    public static final List<String> STANDARD =
            List.of(("indep full hc-indep hc-full bhc fbhc bhcr bj-0.01 bj-0.05 bj-0.2"
                            + " refined-bn hclust-2 bn naive-bayes optimal auto")
                    .split(" "));

    /** The standard methods, and every search under its own name. */
    public static final List<String> ALL = Stream.concat(
                    STANDARD.stream(), Stream.of(SearchType.values()).map(String::valueOf))
            .distinct()
            .toList();

    private static final List<String> WITHOUT_FULL_TREE = List.of("indep", "refined-bn", "bn", "naive-bayes", "auto");
    // In distinct rows times variables. Past that, the searches of the full tree take minutes over ten folds.
    private static final double LARGE_TABLE = 250_000;
    // EM searches so many completions of a row with gaps.
    private static final int COMPLETIONS = 8;

    private final Learner base;
    private final @Nullable Double lambda;
    private final @Nullable String target;

    private Methods(Learner base, @Nullable Double lambda, @Nullable String target) {
        this.base = base;
        this.lambda = lambda;
        this.target = target;
    }

    /**
     * Methods that share a learner's order or order search, its score, seed and threads. Each sets its own start and
     * search. Naive Bayes has its own order too, and takes every column.
     */
    public static Methods of(Learner base) {
        return new Methods(base, null, null);
    }

    /** The {@link #STANDARD} methods, or for a large table those of them that do not start from the full tree. */
    public static List<String> suiting(Dataset table) {
        double rows = IntStream.range(0, table.distinctRows())
                .mapToDouble(row -> table.hasGap(row) ? COMPLETIONS : 1)
                .sum();
        return rows * table.variables().size() > LARGE_TABLE ? WITHOUT_FULL_TREE : STANDARD;
    }

    /** Adds this to every count, in every method but {@code ahc}. */
    public Methods withLambda(double chosen) {
        return new Methods(base.withLambda(chosen), chosen, target);
    }

    /** The variable that {@code auto} learns for, and the class of naive Bayes, which is otherwise the first. */
    public Methods withTarget(String variable) {
        return new Methods(base.withTarget(variable), lambda, variable);
    }

    /** One of {@link #ALL}. */
    public Contender named(String name) {
        String known = Names.choice(name, ALL, method -> method, "method");
        return new Contender(
                known,
                switch (known) {
                    case "indep" -> this::independent;
                    case "naive-bayes" -> this::naiveBayes;
                    default -> learner(known)::learn;
                });
    }

    private Learner learner(String name) {
        Search search = search(name);
        Learner learner =
                search.defaultScore().isBayesian() ? base.withLambda(0) : search.shrinks() ? base : smoothed();
        return learner.withStart(name.endsWith("indep") ? Start.independent() : Start.full())
                .withSearch(search);
    }

    private static Search search(String name) {
        return switch (name) {
            case "full" -> Search.none();
            case "hc-indep", "hc-full" -> Search.hillClimbing();
            case "bj-0.01", "bj-0.05", "bj-0.2" ->
                Search.closestMerging(StandardDistance.KULLBACK, Double.parseDouble(name.substring("bj-".length())));
            case "hclust-2" -> Search.hierarchicalClustering(StandardDistance.TOTVAR, Linkage.COMPLETE, Clusters.of(2));
            case "refined-bn" -> Search.network().then(Search.backwardMerging());
            default -> Search.named(name);
        };
    }

    private Learner smoothed() {
        return lambda == null ? base.withLambda(1) : base;
    }

    /** With no stage for the unobserved situations, through which the other variables would tell of the target. */
    private StagedTree independent(Dataset data) {
        return fitted(smoothed(), base.prepare(data).data(), name -> List.of()).learn(data);
    }

    /** The staged tree that has the class at its root, and one stage of each other variable for each class. */
    private StagedTree naiveBayes(Dataset data) {
        String root =
                data.variables().get(target == null ? 0 : data.indexOf(target)).name();
        return fitted(smoothed().withOrder(List.of()), data, name -> name.equals(root) ? List.of() : List.of(root))
                .learn(data);
    }

    private static Learner fitted(Learner learner, Dataset columns, Function<String, List<String>> parentsOf) {
        Map<String, List<String>> parents = new LinkedHashMap<>();
        Variable.names(columns.variables()).forEach(name -> parents.put(name, parentsOf.apply(name)));
        return learner.withoutOrderSearch()
                .withStart(Start.from(Network.of(parents)))
                .withSearch(Search.none());
    }
}
