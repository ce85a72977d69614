package dev.floret.staging.cluster;

import dev.floret.staging.Linkage;
import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.StagingSearch;
import dev.floret.staging.StandardDistance;
import dev.floret.staging.bound.Columns;
import dev.floret.staging.score.RoundingGrid;
import dev.floret.staging.score.Workload;
import dev.floret.support.Vectors;
import dev.floret.support.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/**
 * k-means on the square roots of the stages' probability vectors, each stage counting once. Every
 * restart draws its centres as k-means++ does, and then moves a vector whenever that lowers the sum of
 * squares (Hartigan's rule). The restart with the least sum wins, the first if they tie. A step is one
 * sweep, which takes O(d k) time for d distinct vectors. Equal vectors are never parted.
 *
 * <p>Without a k, it tries 1, 2, ... once each (from 8 on, in strides of an eighth)
 * until three in a row score no better, and makes the restarts for the best.
 *
 * <p>The vectors nearest to a centre need not be a run of an ordinal variable's levels. Under that constraint it joins
 * by Ward's rule instead, which keeps the same sum of squares small.
 */
public final class KMeans implements StagingSearch {
    private static final int MOST_RESTARTS = 100_000;
    private static final int PATIENCE = 3;
    private static final double CLEARLY_LESS = 1 - 1e-9;
    private static final double ROUNDING = 1e-10;

    private final OptionalInt k;
    private final int restarts;

    public KMeans(OptionalInt k, int restarts) {
        if (restarts < 1 || restarts > MOST_RESTARTS) {
            throw new IllegalArgumentException(
                    "the number of restarts must be from 1 to " + MOST_RESTARTS + ", not " + restarts);
        }
        this.k = requireClusters(k);
        this.restarts = restarts;
    }

    static OptionalInt requireClusters(OptionalInt k) {
        if (k.orElse(1) < 1) {
            throw new IllegalArgumentException("k must be 1 or more, not " + k.getAsInt());
        }
        return k;
    }

    @Override
    public double expectedSeconds(Workload workload) {
        return k.isPresent() && !workload.isOrdinal() ? 0 : 15e-9 * workload.pairsOfStages();
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        if (maxSteps == 0 || start.stages() <= k.orElse(1)) {
            return start;
        }
        if (problem.contiguity().binds()) {
            return new HierarchicalClustering(StandardDistance.HELLINGER, Linkage.WARD_D2, k)
                    .run(problem, start, Integer.MAX_VALUE);
        }
        DistinctDistributions vectors = new DistinctDistributions(problem, start);
        Partition byVector = start.then(vectors.ofStages());
        if (k.isPresent()) {
            return byVector.then(cluster(problem, vectors, k.getAsInt(), restarts, maxSteps));
        }
        StagingProblem ofVectors = problem.coarsen(byVector);
        BinaryOperator<Partition> better =
                (old, found) -> problem.improves(ofVectors.score(found) - ofVectors.score(old)) ? found : old;
        Partition best = Partition.together(vectors.size());
        for (int clusters = 2, misses = 0;
                clusters <= vectors.size() && misses < PATIENCE;
                clusters += 1 + clusters / 8) {
            best = better.apply(best, cluster(problem, vectors, clusters, 1, maxSteps));
            misses = best.stages() == clusters ? 0 : misses + 1;
        }
        return byVector.then(better.apply(best, cluster(problem, vectors, best.stages(), restarts, maxSteps)));
    }

    private static Partition cluster(
            StagingProblem problem, DistinctDistributions vectors, int clusters, int restarts, int maxSweeps) {
        if (clusters >= vectors.size()) {
            return Partition.separate(vectors.size());
        }
        double[][] roots = new double[vectors.size()][];
        Arrays.setAll(
                roots,
                vector -> Arrays.stream(vectors.vector(vector)).map(Math::sqrt).toArray());
        double[] weights = new double[vectors.size()];
        Arrays.setAll(weights, vector -> vectors.stagesAt(vector).length);
        long seed = problem.random().nextLong();
        Workers workers = problem.workers();
        Restart best = workers
                .map(restarts, number -> {
                    Restart restart = new Restart(roots, weights, clusters);
                    restart.begin(new SplittableRandom(seed + number), workers);
                    for (int sweep = 0; sweep < maxSweeps && restart.sweep(); sweep++) {
                        workers.step();
                    }
                    return restart;
                })
                .stream()
                .min(Comparator.comparingDouble(restart -> RoundingGrid.DISTANCES.round(restart.sumOfSquares())))
                .orElseThrow();
        return Partition.of(roots.length, vector -> best.clusterOf[vector]);
    }

    private static final class Restart {
        final double[][] vectors;
        final double[] weights;
        final int[] clusterOf;
        final double[][] means;
        final double[] sizes;
        // The means again, and their squared lengths, from which a rough distance rules out most clusters.
        final Columns columns;
        final double[] squaredLengths;

        Restart(double[][] vectors, double[] weights, int clusters) {
            this.vectors = vectors;
            this.weights = weights;
            this.clusterOf = new int[vectors.length];
            this.means = new double[clusters][vectors[0].length];
            this.sizes = new double[clusters];
            this.columns = new Columns(vectors[0].length, clusters);
            this.squaredLengths = new double[clusters];
        }

        /** Each centre is drawn in proportion to the squared distance from those before it. */
        void begin(SplittableRandom random, Workers workers) {
            // No two vectors are this far apart, so the first centre claims them all.
            double[] nearest = new double[vectors.length];
            Arrays.fill(nearest, 4);
            for (int cluster = 0; cluster < sizes.length; cluster++) {
                int centre = draw(nearest, random);
                for (int vector = 0; vector < vectors.length; vector++) {
                    double distance = squared(vector, vectors[centre]);
                    if (distance < nearest[vector]) {
                        nearest[vector] = distance;
                        clusterOf[vector] = cluster;
                    }
                }
                workers.checkpoint();
            }
            for (int vector = 0; vector < vectors.length; vector++) {
                add(vector, clusterOf[vector], weights[vector]);
            }
            IntStream.range(0, sizes.length).forEach(this::record);
        }

        int draw(double[] nearest, SplittableRandom random) {
            double total = 0;
            for (int vector = 0; vector < vectors.length; vector++) {
                total += weights[vector] * nearest[vector];
            }
            double left = random.nextDouble() * total;
            int drawn = -1;
            while (left >= 0 && drawn < vectors.length - 1) {
                drawn++;
                left -= weights[drawn] * nearest[drawn];
            }
            return drawn;
        }

        /** Sends each vector to its best cluster, and says whether any moved. */
        boolean sweep() {
            boolean moved = false;
            for (int vector = 0; vector < vectors.length; vector++) {
                int own = clusterOf[vector];
                int best = sizes[own] > weights[vector] ? bestCluster(vector, own) : own;
                if (best != own) {
                    add(vector, own, -weights[vector]);
                    add(vector, best, weights[vector]);
                    record(own);
                    record(best);
                    clusterOf[vector] = best;
                    moved = true;
                }
            }
            return moved;
        }

        int bestCluster(int vector, int own) {
            int best = own;
            double least = CLEARLY_LESS * squared(vector, means[own]) * sizes[own] / (sizes[own] - weights[vector]);
            double[] products = columns.dot(vectors[vector], sizes.length);
            for (int cluster = 0; cluster < sizes.length; cluster++) {
                // The roots of probabilities have length 1.
                double atLeast = 1 + squaredLengths[cluster] - 2 * products[cluster] - ROUNDING;
                if (cluster == own || atLeast * sizes[cluster] >= least * (sizes[cluster] + weights[vector])) {
                    continue;
                }
                double cost = squared(vector, means[cluster]) * sizes[cluster] / (sizes[cluster] + weights[vector]);
                // The mean of vectors that differ only by rounding is mostly noise.
                if (cost + Math.ulp(1.0) < least) {
                    best = cluster;
                    least = cost;
                }
            }
            return best;
        }

        void add(int vector, int cluster, double weight) {
            sizes[cluster] += weight;
            double[] mean = means[cluster];
            for (int i = 0; i < mean.length; i++) {
                mean[i] += (vectors[vector][i] - mean[i]) * weight / sizes[cluster];
            }
        }

        void record(int cluster) {
            columns.set(cluster, means[cluster]);
            squaredLengths[cluster] = Vectors.dot(means[cluster], means[cluster]);
        }

        double sumOfSquares() {
            double sum = 0;
            for (int vector = 0; vector < vectors.length; vector++) {
                sum += weights[vector] * squared(vector, means[clusterOf[vector]]);
            }
            return sum;
        }

        double squared(int vector, double[] centre) {
            return PairwiseDistance.squared(vectors[vector], centre, 0, centre.length);
        }
    }
}
