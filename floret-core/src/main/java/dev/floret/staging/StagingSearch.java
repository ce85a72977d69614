package dev.floret.staging;

import java.util.OptionalInt;

/** A way to group the cells of one problem into stages. It must be deterministic, and safe for several threads. */
@FunctionalInterface
public interface StagingSearch {
    /** Improves on a start, in at most {@code maxSteps} steps. */
    Partition run(StagingProblem problem, Partition start, int maxSteps);

    /**
     * Finds the partition with the best score, and says whether that is proved. It is proved at any size
     * if at most two levels occur, under BIC or AIC without smoothing, and under any score for up to
     * 18 cells; those with equal proportions count once under the former scores. Otherwise the result is the
     * best of several polished starts, and no worse than the given start or backward merging. A step is one
     * round of polishing.
     */
    static StagingSearch optimal() {
        return new OptimalStaging();
    }

    /**
     * Joins the pair of stages that scores best, until every join would make the score worse. A step is
     * one join. For m stages it takes O(m log m) time with two levels under BIC or AIC, and about O(m²)
     * otherwise.
     */
    static StagingSearch backwardMerging() {
        return new BackwardMerging(false);
    }

    /** As {@link #backwardMerging}, but a join that leaves the score unchanged is not made. */
    static StagingSearch strictBackwardMerging() {
        return new BackwardMerging(true);
    }

    /**
     * Backward merging in time that grows only in step with the stages. Where there are many, it looks
     * for partners within blocks of neighbours alone, which suits cells whose order reflects their likeness.
     */
    static StagingSearch blockMerging() {
        return new BlockMerging();
    }

    /**
     * Lists the stages by their first cells, and joins the first pair in the order (2,1), (3,1), (3,2),
     * (4,1), ... that makes the score no worse, until there is none. A step is one join. It takes O(m s)
     * time for m stages, of which at most s at a time have refused each other.
     */
    static StagingSearch firstMerging() {
        return new FirstMerging();
    }

    /**
     * Draws two stages at random, and joins them if the score gets no worse. A step is one draw, and
     * takes constant time. It makes every step that it is allowed, unless one stage is left.
     */
    static StagingSearch randomMerging() {
        return new RandomMerging();
    }

    /**
     * Makes the best move of one cell to another stage or to a new one, while that strictly improves
     * the score. A step is one move, and costs about one pass over the distinct cells. Among equal moves, the
     * first cell wins, and goes to the first stage.
     */
    static StagingSearch hillClimbing() {
        return new HillClimbing();
    }

    /**
     * Adds context-specific independences. It joins all stages met as one earlier variable ranges over its
     * levels while the others stay fixed, each time making the join that improves the score most. A step is
     * one such join, after which only the lines through the new stage are tried again, so m cells take at
     * most about O(m²) time. Among equal joins the later variable wins, and then the first cell.
     */
    static StagingSearch contextMerging() {
        return new ContextMerging();
    }

    /**
     * Joins the two stages whose fitted probabilities are closest and refits the result, while their
     * distance is below a threshold. A step is one join. For m stages it takes O(m log m) time with two
     * levels and a {@link StandardDistance}, and about O(m²) otherwise. Distances are compared to twelve
     * decimal places, and among equal pairs the earliest wins.
     */
    static StagingSearch closestMerging(Distance distance, double threshold) {
        return new ClosestMerging(distance, threshold);
    }

    /**
     * Clusters the stages' probability vectors from the bottom up, each stage counting once, and stops at k
     * clusters or cuts where the score is best. A step is one join. For d distinct vectors it takes about
     * O(d²) time and 4d² bytes, and refuses if that is over half of the heap. Among equal pairs the earliest
     * wins, and among equal cuts the one with the fewest stages.
     *
     * @param k the number of clusters. Without one, it takes the cut that scores best.
     */
    static StagingSearch hierarchicalClustering(Distance distance, Linkage linkage, OptionalInt k) {
        return new HierarchicalClustering(distance, linkage, k);
    }

    /**
     * k-means on the square roots of the stages' probability vectors, each stage counting once. Every
     * restart draws its centres as k-means++ does, and then moves a vector whenever that lowers the sum of
     * squares (Hartigan's rule). The restart with the least sum wins, the first if they tie. A step is one
     * sweep, which takes O(d k) time for d distinct vectors. Equal vectors are never parted.
     *
     * @param k the number of clusters. Without one, it tries 1, 2, ... once each (from 8 on, in strides of an eighth)
     *     until three in a row score no better, and makes the restarts for the best.
     */
    static StagingSearch kMeans(OptionalInt k, int restarts) {
        return new KMeans(k, restarts);
    }
}
