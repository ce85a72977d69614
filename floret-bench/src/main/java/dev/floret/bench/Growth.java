package dev.floret.bench;

import dev.floret.data.Dataset;
import dev.floret.data.DatasetBuilder;
import dev.floret.learn.Learner;
import dev.floret.staging.Score;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Prints how a search's time grows: {@code Growth bic|bdeu|lambda METHOD...}. Small tables warm the
 * JVM first. A time is the best of a few runs, or of one where that is long.
 */
public final class Growth {
    private static final int SMALL = 2_500;
    private static final int LARGE = 10_000;
    private static final int MOST_ROWS = 200;

    private Growth() {}

    public static void main(String[] arguments) {
        String score = arguments[0];
        for (String method : Arrays.copyOfRange(arguments, 1, arguments.length)) {
            Learner learner = scored(SearchBenchmark.learner(method), score);
            System.out.printf("%-10s %-6s", method, score);
            for (int levels = 2; levels <= 3; levels++) {
                seconds(learner, table(SMALL / 4, levels), 3);
                double small = seconds(learner, table(SMALL, levels), 2);
                double large = seconds(learner, table(LARGE, levels), small < 0.1 ? 3 : 1);
                double exponent = Math.log(large / small) / Math.log((double) LARGE / SMALL);
                System.out.printf(
                        Locale.ROOT, " | %d levels: %6.3f s, then %6.3f s (m^%.1f)", levels, small, large, exponent);
            }
            System.out.println();
        }
    }

    private static Learner scored(Learner learner, String score) {
        return switch (score) {
            case "bic" -> learner;
            case "bdeu" -> learner.withScore(Score.bdeu());
            case "lambda" -> learner.withLambda(1);
            default -> throw new IllegalArgumentException("unknown score " + score);
        };
    }

    private static double seconds(Learner learner, Dataset data, int runs) {
        double least = Double.POSITIVE_INFINITY;
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            learner.learn(data);
            least = Math.min(least, (System.nanoTime() - start) / 1e9);
        }
        return least;
    }

    /** A hard case, since few cells are alike: four digits name a cell, and each has its own distribution of Y. */
    private static Dataset table(int cells, int levels) {
        Random random = new Random(1);
        DatasetBuilder builder = Dataset.builder(List.of("A", "B", "C", "D", "Y"));
        for (int cell = 0; cell < cells; cell++) {
            double[] upTo = random.doubles(levels).toArray();
            Arrays.parallelPrefix(upTo, Double::sum);
            String digits = String.format(Locale.ROOT, "%04d", cell);
            for (int row = random.nextInt(MOST_ROWS); row >= 0; row--) {
                double drawn = random.nextDouble(upTo[levels - 1]);
                long level = Arrays.stream(upTo).filter(bound -> bound <= drawn).count();
                builder.add((digits + level).split(""));
            }
        }
        return builder.build();
    }
}
