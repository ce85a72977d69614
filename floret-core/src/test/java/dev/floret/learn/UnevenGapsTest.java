package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.Tables;
import dev.floret.data.Dataset;
import dev.floret.model.StagedTree;
import dev.floret.shape.Shape;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** P(B = x) is 0.8 after A = a and 0.3 after A = b. Wave only decides how often B is recorded. */
class UnevenGapsTest {
    private static final String FIRST_WAVE = "a,1,x:400 a,1,y:100 b,1,x:150 b,1,y:350 ";

    @Test
    void aContextThatIsMostlyMissingGetsNoStageOfItsOwn() {
        String secondWave = "a,2,x:16 a,2,y:4 a,2,:230 b,2,x:6 b,2,y:14 b,2,:230";
        assertOnlyAMatters(Learner.defaults().withSearch(Search.backwardMerging()), secondWave);
        assertOnlyAMatters(Learner.defaults(), secondWave);
    }

    @Test
    void autoFindsNoEffectWhereNothingIsRecorded() {
        assertOnlyAMatters(Learner.defaults().withShape(Shape.defaults().withSkipLogic(false)), "a,2,:250 b,2,:250");
    }

    private static void assertOnlyAMatters(Learner learner, String secondWave) {
        StagedTree model = learner.learn(Tables.of("A,Wave,B", FIRST_WAVE + secondWave));
        assertThat(model.stages("B")).hasSize(2);
        assertThat(model.stageOf("B", Map.of("A", "a", "Wave", "2")).probability("x"))
                .isCloseTo(0.8, within(0.01));
        assertThat(model.stageOf("B", Map.of("A", "b", "Wave", "2")).probability("x"))
                .isCloseTo(0.3, within(0.01));
    }

    /** B and C depend on A alone, which nine rows in ten lack. */
    @Test
    void aVariableThatIsMostlyMissingStillExplainsItsChildren() {
        Dataset data = Tables.of(
                "A,B,C",
                "a,x,u:600 a,x,v:200 a,y,u:150 a,y,v:50 b,x,u:50 b,x,v:150 b,y,u:200 b,y,v:600"
                        + " ,x,u:5850 ,x,v:3150 ,y,u:3150 ,y,v:5850");
        StagedTree model = Learner.defaults().learn(data);
        assertThat(model.stages("B")).hasSize(2);
        assertThat(model.stages("C")).hasSize(2);
        assertThat(model.stageOf("C", Map.of("A", "a", "B", "y")).probability("u"))
                .isCloseTo(0.75, within(0.01));
    }
}
