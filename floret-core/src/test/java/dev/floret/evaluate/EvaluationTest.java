package dev.floret.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.data.Split;
import dev.floret.infer.Forecasts;
import dev.floret.learn.Learner;
import dev.floret.model.TooLargeException;
import dev.floret.remedy.Note;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class EvaluationTest {
    private static final Methods METHODS = Methods.of(Learner.defaults());

    @Test
    void aLargeTableIsNotSearchedFromTheFullTreeUnasked() {
        Dataset middling = Tables.random(1, 8_000, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5);
        Dataset gappy = middling.rewrite(row -> row[0] = Dataset.NOT_RECORDED);
        assertThat(Methods.suiting(middling)).isEqualTo(Methods.STANDARD);
        assertThat(Methods.suiting(gappy)).contains("auto", "bn").doesNotContain("bhc", "full");
    }

    @Test
    void foldsShareOutObservationsAndKnowAllLevels() {
        Dataset data = Tables.of("A,B", "a,x:70 a,y:29 b,z:1");
        List<Split> folds = Split.folds(data, 4, 1);
        for (Split fold : folds) {
            assertThat(fold.test().size()).isEqualTo(25);
            assertThat(fold.train().size()).isEqualTo(75);
            assertThat(fold.test().weight(0) + fold.train().weight(0)).isEqualTo(70);
            assertThat(fold.train().variables()).isEqualTo(data.variables());
        }
        assertThat(folds.stream().mapToDouble(fold -> fold.test().weight(0)).sum())
                .isEqualTo(70);
        assertThat(Split.folds(Tables.of("A,B", "b,z:1 a,x:30 a,y:29 a,x:40"), 4, 1))
                .isEqualTo(folds);
        assertThat(Split.folds(data, 4, 2)).isNotEqualTo(folds);
    }

    @Test
    void fractionalAndHugeWeightsAreDealtWhole() {
        for (String rows : List.of("a:2.5 b:0.25 c:7", "a:3e12 b:1e12 c:5")) {
            Dataset data = Tables.of("A", rows);
            assertThat(Split.folds(data, 3, 1).stream()
                            .mapToDouble(fold -> fold.test().size())
                            .sum())
                    .isEqualTo(data.size());
        }
    }

    @Test
    void naiveBayesGivesTheFiguresWorkedByHand() {
        Split split =
                new Split(Tables.of("A,C", "u,ill:3 v,well:2 u,well:1"), Tables.of("C,A", "ill,u:1 ill,w:1 well,u:2"));
        Result result = Evaluation.of(List.of(split))
                .withTarget("C")
                .run(List.of(METHODS.withTarget("C").named("naive-bayes")))
                .get(0);
        double heldOut = Math.log(0.5) + (Math.log(4.0 / 6) + Math.log(1.0 / 6) + 2 * Math.log(2.0 / 6)) / 4;
        assertThat(result.heldOutLogLik()).isCloseTo(heldOut, within(1e-12));
        assertThat(result.mean(Result.Trial::df)).isEqualTo(5);
        assertThat(result.accuracy()).hasValue(0.5);
    }

    @Test
    void independenceTellsNothingOfTheTargetThoughSomeSituationsAreUnobserved() {
        Dataset data = Tables.of("Y,A,B", "no,u,p:40 no,v,p:35 yes,u,p:20 no,u,q:5");
        Result result = Evaluation.of(Split.folds(data, 2, 1))
                .withTarget("Y")
                .run(List.of(METHODS.named("indep")))
                .get(0);
        assertThat(result.mean(Result.Trial::df)).isEqualTo(3);
        assertThat(result.forecasts()).extracting(Forecasts::auc).containsExactly(0.5, 0.5);
    }

    @Test
    void everyMethodHasAFiniteHeldOutLikelihood() {
        List<Result> results = Evaluation.of(Split.folds(Tables.titanic(), 3, 1))
                .run(Methods.ALL.stream().map(METHODS::named).toList());
        assertThat(results).extracting(Result::method).isEqualTo(Methods.ALL);
        // The saturated and independent models have -2.34 and -2.62 on the whole table.
        assertThat(results)
                .allSatisfy(result ->
                        assertThat(result.heldOutLogLik()).as(result.toString()).isBetween(-2.7, -2.3));
    }

    @Test
    void aMethodThatFailsOrNeverEndsDoesNotEndTheRun() {
        Contender large = new Contender("large", data -> {
            throw new TooLargeException("too large");
        });
        Contender endless = new Contender("endless", data -> {
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            throw new CancellationException();
        });
        Evaluation evaluation = Evaluation.of(Split.folds(Tables.titanic(), 2, 1));
        List<Result> results = evaluation.run(List.of(large, METHODS.named("bhc")));
        assertThat(results.get(0).failure()).hasValue(Note.of("too large"));
        assertThat(results.get(1).trials()).hasSize(2);
        assertThat(evaluation
                        .withTimeLimit(Duration.ofMillis(10))
                        .run(List.of(endless))
                        .get(0)
                        .failure())
                .hasValue(Note.of("over the time limit"));
    }
}
