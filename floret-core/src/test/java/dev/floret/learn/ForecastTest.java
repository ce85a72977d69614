package dev.floret.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.floret.data.Dataset;
import dev.floret.data.DatasetBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

/** A search says how long it will take before it makes a step. */
class ForecastTest {
    private static final Dataset UNLIKE = table(true);
    private static final Dataset ALIKE = table(false);

    @Test
    void manyUnlikeSituationsTakeLong() {
        assertThat(foretold("hc", UNLIKE)).isGreaterThan(Duration.ofSeconds(15));
        assertThat(foretold("hclust", UNLIKE)).isGreaterThan(Duration.ofSeconds(15));
    }

    @Test
    void equalCountsOrALinearSearchDoNot() {
        assertThat(foretold("hc", ALIKE)).isLessThan(Duration.ofSeconds(1));
        assertThat(foretold("bhc", UNLIKE)).isLessThan(Duration.ofSeconds(1));
    }

    private static Duration foretold(String search, Dataset data) {
        List<Progress> first = new ArrayList<>();
        Learner learner = Learner.defaults().withSearch(Search.named(search)).withProgress(progress -> {
            if (progress.task().startsWith(search)) {
                first.add(progress);
                throw new CancellationException();
            }
        });
        assertThatThrownBy(() -> learner.learn(data)).isInstanceOf(CancellationException.class);
        assertThat(first.get(0).steps()).isZero();
        return first.get(0).left().orElse(Duration.ZERO);
    }

    /** 40,000 situations of a binary Y. */
    private static Dataset table(boolean unlike) {
        DatasetBuilder builder = Dataset.builder(List.of("A", "B", "C", "Y"));
        for (int cell = 0; cell < 40_000; cell++) {
            for (int y = 0; y < 2; y++) {
                List<String> row = List.of("a" + cell % 40, "b" + cell / 40 % 40, "c" + cell / 1_600, "y" + y);
                builder.add(row, unlike ? 1 + (y == 0 ? cell % 200 : cell / 200) : 1);
            }
        }
        return builder.build();
    }
}
