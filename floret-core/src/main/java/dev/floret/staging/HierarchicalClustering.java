package dev.floret.staging;

import dev.floret.data.FloretException;
import dev.floret.support.Workers;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/** Clusters the stages from the bottom up: see {@link StagingSearch#hierarchicalClustering}. */
final class HierarchicalClustering implements StagingSearch {
    private static final int MEGABYTES =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() >> 21);
    // Variables are searched in parallel, so their tables take turns at the memory.
    private static final Semaphore MEMORY = new Semaphore(MEGABYTES);
    // Stands for infinity, which the linkages could not subtract.
    private static final double FAR = 1e100;

    private final Ruler ruler;
    private final Linkage linkage;
    private final OptionalInt k;

    HierarchicalClustering(Distance distance, Linkage linkage, OptionalInt k) {
        this.ruler = new Ruler(distance);
        this.linkage = linkage;
        this.k = KMeans.requireClusters(k);
    }

    @Override
    public Partition run(StagingProblem problem, Partition start, int maxSteps) {
        int maxJoins = Math.min(maxSteps, start.stages() - k.orElse(1));
        Points points = new Points(problem, start);
        Cuts cuts = new Cuts(problem, new Pool(problem, start));
        for (int point = 0; point < points.size(); point++) {
            int[] stages = points.stagesAt(point);
            for (int i = 1; i < stages.length && cuts.pool.joins() < maxJoins; i++) {
                cuts.join(stages[0], stages[i]);
            }
        }
        if (cuts.pool.joins() < maxJoins) {
            cluster(points, cuts, maxJoins - cuts.pool.joins(), problem.workers());
        }
        return k.isPresent() ? cuts.pool.partition() : cuts.pool.partitionAfter(cuts.bestJoins);
    }

    private void cluster(Points points, Cuts cuts, int maxJoins, Workers workers) {
        long megabytes = (4L * points.size() * points.size()) >> 20;
        if (megabytes > MEGABYTES) {
            throw new FloretException("hclust needs " + megabytes + " MB for the distances between " + points.size()
                    + " distinct stages, which is too much for the memory at hand; use bj, kmeans or bhc");
        }
        MEMORY.acquireUninterruptibly((int) megabytes);
        try {
            int[] all = IntStream.range(0, points.size()).toArray();
            Agglomeration.run(all, new Table(points, cuts, workers), maxJoins, workers);
        } finally {
            MEMORY.release((int) megabytes);
        }
    }

    /** Makes joins, and remembers after which of them the score was best. */
    private static final class Cuts {
        final StagingProblem problem;
        final Pool pool;
        double sinceBest;
        int bestJoins;

        Cuts(StagingProblem problem, Pool pool) {
            this.problem = problem;
            this.pool = pool;
        }

        void join(int first, int second) {
            sinceBest += pool.gain(first, second);
            pool.join(first, second);
            if (!problem.improves(-sinceBest)) {
                sinceBest = 0;
                bestJoins = pool.joins();
            }
        }
    }

    /** The distances between clusters. A cluster has the number of its first point, and size 0 once it is gone. */
    private final class Table implements Agglomeration.Criterion<Integer> {
        final Points points;
        final Cuts cuts;
        final double[] sizes;
        final double[][] toEarlier;

        Table(Points points, Cuts cuts, Workers workers) {
            this.points = points;
            this.cuts = cuts;
            this.sizes = new double[points.size()];
            this.toEarlier = new double[points.size()][];
            double[][] prepared = new double[points.size()][];
            Arrays.setAll(sizes, point -> points.stagesAt(point).length);
            Arrays.setAll(prepared, point -> ruler.point(points.vector(point)));
            workers.forEach(points.size(), i -> {
                double[] row = new double[i];
                for (int j = 0; j < i; j++) {
                    row[j] =
                            linkage.initial(Math.min(FAR, ruler.between(prepared[i], prepared[j])), sizes[i], sizes[j]);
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
            return first.equals(second) ? 0 : -Grid.DISTANCES.round(between(first, second));
        }

        @Override
        public boolean accepts(double gain) {
            return true;
        }

        @Override
        public int join(int first, int second) {
            int kept = Math.min(first, second);
            int gone = Math.max(first, second);
            double apart = between(kept, gone);
            for (int other = 0; other < sizes.length; other++) {
                if (sizes[other] > 0 && other != kept && other != gone) {
                    toEarlier[Math.max(kept, other)][Math.min(kept, other)] = linkage.toUnion(
                            between(kept, other), between(gone, other), apart, sizes[kept], sizes[gone], sizes[other]);
                }
            }
            sizes[kept] += sizes[gone];
            sizes[gone] = 0;
            cuts.join(points.stagesAt(kept)[0], points.stagesAt(gone)[0]);
            return kept;
        }

        double between(int first, int second) {
            return toEarlier[Math.max(first, second)][Math.min(first, second)];
        }
    }
}
