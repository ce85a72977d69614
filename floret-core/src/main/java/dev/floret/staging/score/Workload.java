package dev.floret.staging.score;

/** What the time of a search on one variable depends on. */
public interface Workload {
    int cells();

    /** The stages that the search starts from. */
    int stages();

    /** The number of different vectors of counts among the cells. */
    int distinct();

    /** The number of the last parent's situations that lead to several cells. */
    int forks();

    int levels();

    /** Whether the score is a likelihood without smoothing, less a price. */
    boolean isPlain();

    /** Whether ordinal variables constrain the stages. */
    boolean isOrdinal();

    /** The pairs of unlike cells, in both orders. A constraint sets each cell apart from those that it equals. */
    default double pairsOfCells() {
        return (double) distinct() * (isOrdinal() ? cells() : distinct());
    }

    /** The same for the stages at the start. */
    default double pairsOfStages() {
        return Math.min(pairsOfCells(), (double) stages() * stages());
    }

    /** Whether the best stages are runs in the order of one proportion, so that pairs need not be tried. */
    default boolean isLinear() {
        return levels() == 2 && isPlain() && !isOrdinal();
    }
}
