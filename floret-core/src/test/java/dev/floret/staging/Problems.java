package dev.floret.staging;

import java.util.Arrays;
import java.util.Random;

/** Random staging problems, and the slow and obvious way to score their partitions. */
record Problems(double[][] counts, double[] logShares, Setting setting) {
    /** Cells drawn from three distributions, under a score that the seed picks. */
    static Problems random(long seed, int cells, int levels, int mostRows) {
        Random random = new Random(seed * 104_729);
        Score[] scores = {Score.bic(), Score.bic(), Score.aic(), Score.bdeu(2), s -> s.logLikelihood() - 1.5 * s.df()};
        Score score = scores[(int) (seed % scores.length)];
        return random(random, cells, levels, mostRows, score, seed % scores.length == 1 ? 0.5 : 0);
    }

    static Problems random(Random random, int cells, int levels, int mostRows, Score score, double lambda) {
        double[][] counts = new double[cells][levels];
        for (double[] cell : counts) {
            int favourite = random.nextInt(3);
            for (int row = random.nextInt(mostRows); row >= 0; row--) {
                cell[random.nextInt(3) == 0 ? favourite % levels : random.nextInt(levels)]++;
            }
        }
        double size = Arrays.stream(counts).flatMapToDouble(Arrays::stream).sum();
        double[] logShares =
                random.ints(cells, 1, 3).mapToDouble(n -> -Math.log(n * cells)).toArray();
        return new Problems(
                counts,
                logShares,
                new Setting(score, new Sample(size, lambda, levels), 1, new Workers(2, steps -> {})));
    }

    StagingProblem problem() {
        return new StagingProblem(counts, () -> logShares, cell -> new int[] {cell}, setting);
    }

    double score(Partition partition) {
        double total = 0;
        for (int[] cells : partition.members()) {
            double[] pooled = new double[counts[0].length];
            double share = 0;
            for (int cell : cells) {
                Arrays.setAll(pooled, level -> pooled[level] + counts[cell][level]);
                share += Math.exp(logShares[cell]);
            }
            total += setting.score().of(new StageCounts(pooled, Math.log(share), setting.sample()));
        }
        return total;
    }
}
