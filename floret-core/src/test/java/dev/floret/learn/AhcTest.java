package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.model.StagedTree;
import dev.floret.staging.Score;
import java.util.List;
import org.junit.jupiter.api.Test;

class AhcTest {
    private static final Dataset ALIKE = Tables.of("G,Y", "a,ill:8 a,ok:12 b,ill:8 b,ok:12 c,ill:8 c,ok:12");

    @Test
    void equalGroupsShareOnePosteriorMean() {
        Learner learner = Learner.defaults();
        for (Learner way : List.of(
                learner.withSearch(Search.ahc(3)),
                learner.withSearch(Search.ahc()),
                learner.withScore(Score.bdeu(3)).withSearch(Search.ahc(3)),
                learner.withSearch(Search.hillClimbing().then(Search.ahc()).withScope("Y")))) {
            StagedTree model = way.learn(ALIKE);
            assertThat(model.stages("Y")).hasSize(1);
            assertThat(model.stratum(1).probability(0, 0)).isCloseTo(25.5 / 63, within(1e-12));
        }
    }

    @Test
    void takesTheLearnersPriorMass() {
        StagedTree model = Learner.defaults()
                .withSearch(Search.ahc())
                .withScore(Score.bdeu(10))
                .learn(ALIKE);
        assertThat(model.stratum(1).probability(0, 0)).isCloseTo(29.0 / 70, within(1e-12));
    }

    @Test
    void refusesAnotherScore() {
        Learner learner = Learner.defaults().withSearch(Search.ahc(3));
        for (Learner wrong :
                List.of(learner.withScore(Score.bic()), learner.withScore(Score.bdeu(2)), learner.withLambda(1))) {
            assertThatIllegalArgumentException().isThrownBy(() -> wrong.learn(ALIKE));
        }
    }
}
