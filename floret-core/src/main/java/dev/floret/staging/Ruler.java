package dev.floret.staging;

import dev.floret.data.FloretException;
import java.util.Arrays;

/** Measures many pairs by one distance. A <em>point</em> begins with a stage's probabilities. */
record Ruler(Distance distance) {
    double[] point(double[] probabilities) {
        return distance instanceof StandardDistance standard ? standard.point(probabilities) : probabilities;
    }

    double between(double[] first, double[] second) {
        if (distance instanceof StandardDistance standard) {
            return standard.betweenPoints(first, second);
        }
        double value = distance.between(first.clone(), second.clone());
        if (!(Grid.DISTANCES.round(value) >= 0)) {
            throw new FloretException("the distance gave " + value + " between " + Arrays.toString(first) + " and "
                    + Arrays.toString(second));
        }
        return Math.max(0, value);
    }
}
