package dev.floret.learn;

import dev.floret.data.Dataset;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the variables that have a stage in which they are recorded far less often than elsewhere. */
final class UnevenGaps {
    private static final double FAR_LESS = 0.5;
    private static final double LEAST_SHARE_OF_ROWS = 0.01;
    // Each variable costs two more rounds, so a large table gets fewer.
    private static final int MOST_VARIABLES = 8;
    private static final double MOST_VALUES = 2e6;

    private UnevenGaps() {}

    /**
     * Their names, the one with the most filled-in values in such stages first.
     *
     * @param expected a model whose counts include the filled-in values
     * @param worth the same model, with counts that are worth what the recorded values are
     */
    static List<String> find(StagedTree expected, StagedTree worth, Dataset data, Options options) {
        if (options.search.isNone()) {
            return List.of();
        }
        List<String> order = expected.order();
        double[] filledIn = new double[order.size()];
        Arrays.setAll(filledIn, v -> {
            double recorded = 1 - data.notRecorded(data.indexOf(order.get(v))) / data.size();
            return recorded < 1 ? filledIn(expected.stratum(v), worth.stratum(v), recorded, options.usesAuto()) : 0;
        });
        double affordable = Math.ceil(MOST_VALUES / data.distinctRows() / order.size());
        return IntStream.range(0, order.size())
                .filter(v -> filledIn[v] > LEAST_SHARE_OF_ROWS * data.size())
                .boxed()
                .sorted(Comparator.comparingDouble(v -> -filledIn[v]))
                .limit((long) Math.min(MOST_VARIABLES, affordable))
                .map(order::get)
                .toList();
    }

    /** Only {@code auto} has a wider context for a stage with no recorded value; other searches would join it blindly. */
    private static double filledIn(Stratum expected, Stratum worth, double recorded, boolean auto) {
        return IntStream.range(0, expected.map().size())
                .filter(stage -> worth.sampleSize(stage) < FAR_LESS * recorded * expected.sampleSize(stage))
                .filter(stage -> auto || worth.sampleSize(stage) > 0)
                .mapToDouble(stage -> expected.sampleSize(stage) - worth.sampleSize(stage))
                .sum();
    }
}
