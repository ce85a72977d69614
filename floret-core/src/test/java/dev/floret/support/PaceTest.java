package dev.floret.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PaceTest {
    private long seconds;

    @Test
    void likePartsAreExtrapolatedOnceThePaceHasSettled() {
        Pace pace = pace(100, 2, false);
        seconds = 1;
        pace.advance(2);
        assertThat(pace.left()).isEmpty();
        seconds = 5;
        pace.advance(8);
        assertThat(pace.left()).contains(Duration.ofSeconds(45));
        seconds = 51;
        assertThat(pace.left()).isEmpty();
    }

    @Test
    void partsThatRunSideBySideEndTogether() {
        Pace pace = pace(32, 8, false);
        seconds = 10;
        pace.advance(1);
        assertThat(pace.left()).contains(Duration.ofSeconds(30));
    }

    @Test
    void aForecastIsCorrectedByThePace() {
        Pace pace = pace(1_000, 2, true);
        assertThat(pace.left()).contains(Duration.ofSeconds(500));
        // Three times as slow as expected.
        seconds = 750;
        pace.advance(500);
        assertThat(pace.left().orElseThrow().toSeconds()).isBetween(730L, 750L);
    }

    @Test
    void oneLongPartGainsNothingFromThreads() {
        assertThat(Pace.ofForecast(new double[] {1, 3_600, 2}, 8)
                        .left()
                        .orElseThrow()
                        .toMinutes())
                .isBetween(58L, 60L);
    }

    private Pace pace(double total, double atOnce, boolean forecast) {
        return new Pace(() -> seconds * 1_000_000_000, total, atOnce, forecast);
    }
}
