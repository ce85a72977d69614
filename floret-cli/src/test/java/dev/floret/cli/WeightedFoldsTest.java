package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeightedFoldsTest {
    private final Floret floret;

    WeightedFoldsTest(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    /** No model predicts fair coins better than at 1/2 each, unless it has seen the test rows. */
    @Test
    void aHeavyRespondentIsNeverOnBothSidesOfAFold() {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < 400; row++) {
            String coins = random.ints(10, 0, 2).mapToObj(String::valueOf).collect(Collectors.joining(","));
            rows.add(coins + (row % 10 == 0 ? ",50" : ",1"));
        }
        double heldOut = heldOut(rows);
        assertThat(heldOut).isLessThan(10 * Math.log(0.5));
        Collections.reverse(rows);
        assertThat(heldOut(rows)).isEqualTo(heldOut);
    }

    private double heldOut(List<String> rows) {
        floret.write("t.csv", "A,B,C,D,E,F,G,H,I,J,w\n" + String.join("\n", rows));
        return floret.json("evaluate t.csv --weight w --methods full")
                .get("methods")
                .items()
                .get(0)
                .get("meanLogLik")
                .number();
    }
}
