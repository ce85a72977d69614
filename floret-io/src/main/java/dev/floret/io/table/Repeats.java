package dev.floret.io.table;

/**
 * How much more a row stands for than its cells say, when an engine has summed rows into it.
 *
 * @param rows the number of rows
 * @param weights what to multiply count × weight by
 * @param squares what to multiply count × weight² by
 */
record Repeats(long rows, double weights, double squares) {
    static final Repeats ONCE = new Repeats(1, 1, 1);
    static final Repeats NEVER = new Repeats(0, 0, 0);
}
