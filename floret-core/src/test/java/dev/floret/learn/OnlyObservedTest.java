package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.Tables;
import dev.floret.model.StagedTree;
import dev.floret.shape.Shape;
import org.junit.jupiter.api.Test;

class OnlyObservedTest {
    private static final Learner LEARNER = Learner.defaults()
            .withSearch(Search.none())
            .withShape(Shape.defaults().withOnlyObserved(true));

    /** Only a has x and only b has v, so neither completion of the last row is a path that another row takes. */
    @Test
    void aRowWithAGapAlwaysHasAPath() {
        StagedTree model = LEARNER.learn(Tables.of("A,B,C", "a,x,u:5 b,y,v:5 ,x,v:1"));
        assertThat(model.fit().orElseThrow().sampleSize()).isEqualTo(11);
        assertThat(model.logLikelihood()).isFinite();
    }

    @Test
    void aRowThatFitsAnObservedPathAddsNone() {
        assertThat(LEARNER.learn(Tables.of("A,B,C", "a,x,u:5 b,y,v:5 ,y,v:1")).paths())
                .hasSize(2);
    }
}
