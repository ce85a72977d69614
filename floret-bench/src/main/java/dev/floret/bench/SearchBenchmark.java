package dev.floret.bench;

import dev.floret.data.Dataset;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.OrderSearch;
import dev.floret.learn.Search;
import dev.floret.learn.Start;
import dev.floret.model.StagedTree;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A whole call of a learner on data in memory: counting, searching and fitting. */
public class SearchBenchmark extends AverageTime {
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
            case "hc" -> learner.withSearch(Search.hillClimbing()).withStart(Start.independent());
            case "order-greedy" -> learner("bhc").withOrderSearch(OrderSearch.greedy());
            case "order-best" -> learner("bhc").withOrderSearch(OrderSearch.best());
            case "auto" -> learner.withOrderSearch(OrderSearch.auto());
            default -> learner.withSearch(Search.named(method));
        };
    }
}
