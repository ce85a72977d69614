package dev.floret.io.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of typed columns in an engine that speaks SQL, such as DuckDB or Spark. The engine only
 * counts, and a {@link TableReader} gives the values their meaning. Expressions call the columns by
 * {@link #alias}, so no name or value from the table is ever part of one.
 */
public interface Frame extends AutoCloseable {
    /** What a column holds. */
    enum Kind {
        /** Integers, decimals or doubles. */
        NUMBER,
        /** Numbers in single precision. */
        FLOAT,
        /** Any other single values, such as text, truth values and dates. */
        LABEL,
        /** Lists, maps or records, which cannot be read. */
        NESTED
    }

    record Column(String name, Kind kind) {}

    /** The result of a query. Call {@link #next} before reading the first row. */
    interface Cursor extends AutoCloseable {
        boolean next();

        /** The value at a position from 0: text, a number, a truth value, a {@code java.time} value or null. */
        @Nullable
        Object get(int position);

        @Override
        void close();
    }

    /** What expressions call the column at an index from 0. */
    static String alias(int column) {
        return "c" + column;
    }

    /** The name that stands in messages. */
    String name();

    List<Column> columns();

    /** Some columns of the first {@code limit} rows, in order. {@link Long#MAX_VALUE} asks for all rows. */
    Cursor rows(List<Integer> columns, long limit);

    /** A row for each distinct value of the keys: the keys, the number of rows, and the sum of each term. */
    default Cursor groups(List<String> keys, List<String> terms) {
        throw new UnsupportedOperationException("this frame cannot group");
    }

    /** A row for each distinct value of a column, up to a limit: the value, and then each aggregate. */
    default Cursor summary(int column, List<String> aggregates, int limit) {
        throw new UnsupportedOperationException("this frame cannot group");
    }

    /** Whether {@link #groups} and {@link #summary} may be asked for. If not, the reader counts the {@link #rows} itself. */
    default boolean canGroup() {
        return true;
    }

    /** The choices made in opening the table that a user should hear of. */
    default List<String> warnings() {
        return List.of();
    }

    @Override
    default void close() {}
}
