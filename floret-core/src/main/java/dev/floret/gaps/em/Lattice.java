package dev.floret.gaps.em;

/**
 * The ways to fill one row's gaps, as a layered graph. A layer chooses an outcome for one gap, and
 * its edges carry the {@link Slots} that this choice settles. Choices lead to one state when nothing
 * later can tell them apart, so the graph is far smaller than the list of completions.
 *
 * <p>The layers stand one after another in one array: a header, then the edges in the order of the
 * states that they leave. States are numbered through all layers, from 0 for the start.
 */
final class Lattice {
    // A layer's header.
    static final int VARIABLE = 0;
    static final int EDGES = 1;
    static final int EDGE_LENGTH = 2;
    static final int END_OF_STATES = 3;
    static final int HEADER = 4;

    // An edge. Its boost, a float, makes up for the states that were left out if the layer was thinned,
    // and holds any odds against a skip.
    static final int FROM = 0;
    static final int TO = 1;
    static final int OUTCOME = 2;
    static final int BOOST = 3;
    static final int SLOTS = 4;

    final int row;
    final int[] code;

    Lattice(int row, int[] code) {
        this.row = row;
        this.code = code;
    }
}
