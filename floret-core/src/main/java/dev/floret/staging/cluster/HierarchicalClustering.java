package dev.floret.staging.cluster;

import dev.floret.data.FloretException;
import dev.floret.staging.Distance;
import dev.floret.staging.Linkage;
import dev.floret.staging.Partition;
import dev.floret.staging.StagingProblem;
import dev.floret.staging.StagingSearch;
import dev.floret.staging.merge.Agglomeration;
import dev.floret.staging.merge.MergedStages;
import dev.floret.staging.score.RoundingGrid;
import dev.floret.staging.score.Workload;
import dev.floret.support.Workers;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/**
 * Clusters the stages' probability vectors from the bottom up, each stage counting once, and stops at k
 * clusters or cuts where the score is best. A step is one join. For d distinct vectors it takes about
 * O(d²) time and 4d² bytes, and refuses if that is over half of the heap. Among equal pairs the earliest
 * wins, and among equal cuts the one with the fewest stages. It stops short of k if ordinal variables allow
 * no further join.
 */
public final class HierarchicalClustering implements StagingSearch {
    private static final int MEGABYTES =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() >> 21);
    // Variables are searched in parallel, so their tables take turns at the memory.
    private static final Semaphore MEMORY = new Semaphore(MEGABYTES);
    // Stands for infinity, which the linkages could not subtract.
    private static final double FAR = 1e100;

    private final PairwiseDistance distances;
    private final Linkage linkage;
    private final OptionalInt k;

    public HierarchicalClustering(Distance distance, Linkage linkage, OptionalInt k) {
        this.distances = new PairwiseDistance(distance);
        this.linkage = linkage;
        this.k = KMeans.requireClusters(k);
    }

    @Override
    public double expectedSeconds(Workload workload) {
        return 35e-9 * workload.pairsOfStages();
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        int maxJoins = Math.min(maxSteps, start.stages() - k.orElse(1));
        DistinctDistributions vectors = new DistinctDistributions(problem, start);
        Dendrogram dendrogram = new Dendrogram(problem, new MergedStages(problem, start));
        for (int vector = 0; vector < vectors.size(); vector++) {
            int[] stages = vectors.stagesAt(vector);
            for (int i = 1; i < stages.length && dendrogram.merged.joins() < maxJoins; i++) {
                dendrogram.join(stages[0], stages[i]);
            }
        }
        if (dendrogram.merged.joins() < maxJoins) {
            cluster(vectors, dendrogram, maxJoins - dendrogram.merged.joins(), problem.workers());
        }
        return k.isPresent() ? dendrogram.merged.partition() : dendrogram.merged.partitionAfter(dendrogram.bestJoins);
    }

    private void cluster(DistinctDistributions vectors, Dendrogram dendrogram, int maxJoins, Workers workers) {
        long megabytes = (4L * vectors.size() * vectors.size()) >> 20;
        if (megabytes > MEGABYTES) {
            throw new FloretException("hclust needs " + megabytes + " MB for the distances between " + vectors.size()
                    + " distinct stages, which is too much for the memory at hand; use bj, kmeans or bhc");
        }
        MEMORY.acquireUninterruptibly((int) megabytes);
        try {
            int[] all = IntStream.range(0, vectors.size()).toArray();
            Agglomeration.run(all, new ClusterDistances(vectors, dendrogram, workers), maxJoins, workers);
        } finally {
            MEMORY.release((int) megabytes);
        }
    }

    /** Makes joins, and remembers after which of them the score was best. */
    private static final class Dendrogram {
        final StagingProblem problem;
        final MergedStages merged;
        double sinceBest;
        int bestJoins;

        Dendrogram(StagingProblem problem, MergedStages merged) {
            this.problem = problem;
            this.merged = merged;
        }

        void join(int first, int second) {
            sinceBest += merged.gain(first, second);
            merged.join(first, second);
            if (!problem.improves(-sinceBest)) {
                sinceBest = 0;
                bestJoins = merged.joins();
            }
        }
    }

    /** The distances between clusters. A cluster has the number of its first vector, and size 0 once it is gone. */
    private final class ClusterDistances implements Agglomeration.Criterion<Integer> {
        final DistinctDistributions vectors;
        final Dendrogram dendrogram;
        final double[] sizes;
        final double[][] toEarlier;

        ClusterDistances(DistinctDistributions vectors, Dendrogram dendrogram, Workers workers) {
            this.vectors = vectors;
            this.dendrogram = dendrogram;
            this.sizes = new double[vectors.size()];
            this.toEarlier = new double[vectors.size()][];
            double[][] prepared = new double[vectors.size()][];
            Arrays.setAll(sizes, vector -> vectors.stagesAt(vector).length);
            Arrays.setAll(prepared, vector -> distances.prepare(vectors.vector(vector)));
            workers.forEach(vectors.size(), i -> {
                double[] row = new double[i];
                for (int j = 0; j < i; j++) {
                    row[j] = initial(Math.min(FAR, distances.between(prepared[i], prepared[j])), sizes[i], sizes[j]);
                }
                toEarlier[i] = row;
            });
        }

        @Override
        public Integer summarise(int cluster) {
            return cluster;
        }

        @Override
        public double gain(Integer first, Integer second) {
            return first.equals(second) ? 0 : -RoundingGrid.DISTANCES.round(between(first, second));
        }

        @Override
        public double leastGain() {
            return Double.NEGATIVE_INFINITY;
        }

        @Override
        public boolean isConstrained() {
            return dendrogram.problem.contiguity().binds();
        }

        @Override
        public boolean allows(int first, int second) {
            return dendrogram.merged.canJoin(vectors.stagesAt(first)[0], vectors.stagesAt(second)[0]);
        }

        @Override
        public int join(int first, int second) {
            int kept = Math.min(first, second);
            int gone = Math.max(first, second);
            double apart = between(kept, gone);
            for (int other = 0; other < sizes.length; other++) {
                if (sizes[other] > 0 && other != kept && other != gone) {
                    toEarlier[Math.max(kept, other)][Math.min(kept, other)] = toUnion(
                            between(kept, other), between(gone, other), apart, sizes[kept], sizes[gone], sizes[other]);
                }
            }
            sizes[kept] += sizes[gone];
            sizes[gone] = 0;
            dendrogram.join(vectors.stagesAt(kept)[0], vectors.stagesAt(gone)[0]);
            return kept;
        }

        double between(int first, int second) {
            return toEarlier[Math.max(first, second)][Math.min(first, second)];
        }
    }

    /** Between a cluster of {@code a} equal vectors and one of {@code b} equal vectors. */
    private double initial(double distance, double a, double b) {
        double plain = linkage == Linkage.WARD_D2 ? distance * distance : distance;
        return linkage == Linkage.WARD_D || linkage == Linkage.WARD_D2 ? plain * (2 * a * b / (a + b)) : plain;
    }

    /** The Lance-Williams update: from a cluster of size {@code c} to the union of two others, of sizes {@code a} and {@code b}. */
    private double toUnion(double toA, double toB, double aToB, double a, double b, double c) {
        return switch (linkage) {
            case SINGLE -> Math.min(toA, toB);
            case COMPLETE -> Math.max(toA, toB);
            case AVERAGE -> (a * toA + b * toB) / (a + b);
            case MCQUITTY -> (toA + toB) / 2;
            case CENTROID -> (a * toA + b * toB - a * b * aToB / (a + b)) / (a + b);
            case MEDIAN -> (toA + toB) / 2 - aToB / 4;
            case WARD_D, WARD_D2 -> ((a + c) * toA + (b + c) * toB - c * aToB) / (a + b + c);
        };
    }
}
