package dev.floret.io.table.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of typed columns, to whose values the table reader gives the meaning that they would have as text. */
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

    /**
     * A column's name and type.
     *
     * @param levels those of a factor in order, with any that no row has; otherwise none
     * @param ordered whether the levels are a scale
     */
    record Column(String name, Kind kind, List<String> levels, boolean ordered) {
        public Column(String name, Kind kind) {
            this(name, kind, List.of(), false);
        }
    }

    /** The result of a query. Call {@link #next} before reading the first row. */
    interface Cursor extends AutoCloseable {
        boolean next();

        /** The value at a position from 0: text, a number, a truth value, a {@code java.time} value or null. */
        @Nullable
        Object get(int position);

        @Override
        void close();
    }

    /** The name that stands in messages. */
    String name();

    List<Column> columns();

    /** Some columns of the first {@code limit} rows, in order. {@link Long#MAX_VALUE} asks for all rows. */
    Cursor rows(List<Integer> columns, long limit);

    /** The choices made in opening the table that a user should hear of. */
    default List<String> warnings() {
        return List.of();
    }

    @Override
    default void close() {}
}
