package dev.floret.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.compare.Comparison;
import dev.floret.data.Dataset;
import dev.floret.edit.Generator;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.model.ChainEventGraph;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ManyThreadsTest {
    private static final int THREADS = 6;

    @Test
    void threadsThatShareAFreshModelGetTheAnswersOfOne() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            for (int seed = 0; seed < 10; seed++) {
                StagedTree truth = Generator.defaults().withSeed(seed).tree(Generator.variables(5, 3), 0.7);
                Dataset data = Sampler.of(truth).withSeed(seed).dataset(300);
                Learner learner = Learner.defaults()
                        .withLambda(1)
                        .withSearch(seed % 2 == 0 ? Search.auto() : Search.backwardMerging());
                List<Object> alone = questions(learner.learn(data), truth).stream()
                        .map(Supplier::get)
                        .toList();
                List<Supplier<Object>> shared = questions(learner.learn(data), truth);
                CyclicBarrier together = new CyclicBarrier(THREADS);
                for (int i = 0; i < shared.size(); i++) {
                    Supplier<Object> question = shared.get(i);
                    Callable<Object> ask = () -> {
                        together.await();
                        return question.get();
                    };
                    for (Future<Object> answer : pool.invokeAll(Collections.nCopies(THREADS, ask))) {
                        assertThat(answer.get())
                                .as("seed %d, question %d", seed, i)
                                .isEqualTo(alone.get(i));
                    }
                }
            }
        } finally {
            pool.shutdownNow();
        }
    }

    /** Between them, these fill in all that a model and its helpers make on first use. */
    private static List<Supplier<Object>> questions(StagedTree model, StagedTree other) {
        Query query = Query.of(model).given("X5", "1");
        Predictor predictor = Predictor.of(model, "X3");
        Intervals intervals = Intervals.of(model);
        Sampler sampler = Sampler.of(model);
        Comparison comparison = Comparison.of(model, other);
        List<Stage> stages = model.stages("X4");
        return List.of(
                () -> query.distribution("X2"),
                () -> predictor.predict(Map.of("X1", "2", "X5", "3")).probabilities(),
                () -> stages.stream().map(Stage::situationCount).toList(),
                () -> stages.stream().map(stage -> stage.describe(5).toString()).toList(),
                () -> stages.stream().map(intervals::of).toList(),
                () -> sampler.rows(20).map(Arrays::toString).toList(),
                () -> ChainEventGraph.of(model).nodeCount(),
                comparison::hamming);
    }
}
