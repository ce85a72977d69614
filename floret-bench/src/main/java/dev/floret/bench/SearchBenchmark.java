package dev.floret.bench;

import dev.floret.data.Dataset;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Clusters;
import dev.floret.learn.Learner;
import dev.floret.learn.OrderSearch;
import dev.floret.learn.Search;
import dev.floret.learn.Start;
import dev.floret.model.StagedTree;
import dev.floret.staging.Linkage;
import dev.floret.staging.StandardDistance;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A whole call of a learner on data in memory: counting, searching and fitting. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class SearchBenchmark {
    @Param("examples/titanic.csv")
    public String file = "";

    @Param({"none", "bhc", "hc", "optimal"})
    public String method = "";

    private Dataset data;
    private Learner learner;

    @Setup
    public void read() {
        data = TableReader.defaults().dataset(Path.of(file));
        learner = learner(method);
        System.out.println("\nBIC " + learn().bic());
    }

    @Benchmark
    public StagedTree learn() {
        return learner.learn(data);
    }

    /** Those that bench/search.R has too go by the same names. */
    static Learner learner(String method) {
        Learner learner = Learner.defaults();
        return switch (method) {
            case "none" -> learner.withSearch(Search.none());
            case "bhc" -> learner.withSearch(Search.backwardMerging());
            case "hc" -> learner.withSearch(Search.hillClimbing()).withStart(Start.independent());
            case "hc-full" -> learner.withSearch(Search.hillClimbing());
            case "fbhc" -> learner.withSearch(Search.firstMerging());
            case "bhcr" -> learner.withSearch(Search.randomMerging());
            case "bj" -> learner.withSearch(Search.closestMerging(StandardDistance.KULLBACK, 0.1));
            case "hclust" ->
                learner.withSearch(
                        Search.hierarchicalClustering(StandardDistance.TOTVAR, Linkage.COMPLETE, Clusters.best()));
            case "kmeans" -> learner.withSearch(Search.kMeans(Clusters.best(), 10));
            case "csbhc" -> learner.withSearch(Search.contextMerging());
            case "simplebhc" -> learner.withSearch(Search.simpleMerging());
            case "ahc" -> learner.withSearch(Search.ahc());
            case "optimal" -> learner.withSearch(Search.optimal());
            case "order-greedy" -> learner("bhc").withOrderSearch(OrderSearch.greedy());
            case "order-best" -> learner("bhc").withOrderSearch(OrderSearch.best());
            case "bn" -> learner.withSearch(Search.network());
            case "auto" -> learner.withOrderSearch(OrderSearch.auto());
            default -> throw new IllegalArgumentException("unknown method " + method);
        };
    }
}
