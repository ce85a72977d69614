package dev.floret.io.frame;

import dev.floret.io.table.clean.Specs;
import dev.floret.io.table.raw.ColumnProfile;
import dev.floret.io.table.spi.Frame;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A data frame as a table reader takes it: row by row. */
record ColumnRows(String name, DataFrame frame) implements Frame {
    @Override
    public List<Frame.Column> columns() {
        return frame.columns().stream()
                .map(column -> new Frame.Column(
                        column.name(),
                        column.isNumeric() ? Kind.NUMBER : Kind.LABEL,
                        column.isOrdered() || (column.isFactor() && !looksLikeAnId(column.levels().length))
                                ? Stream.of(column.levels())
                                        .map(Specs::tidy)
                                        .distinct()
                                        .toList()
                                : List.of(),
                        column.isOrdered()))
                .toList();
    }

    /** R makes factors of names and free text too, and those are judged as they would be in a file. */
    private boolean looksLikeAnId(int levels) {
        return ColumnProfile.rarelyRepeats(levels, frame.rows());
    }

    @Override
    public Cursor rows(List<Integer> columns, long limit) {
        long end = Math.min(limit, frame.rows());
        return new Cursor() {
            private int row = -1;

            @Override
            public boolean next() {
                return ++row < end;
            }

            @Override
            public @Nullable Object get(int position) {
                return frame.columns().get(columns.get(position)).get(row);
            }

            @Override
            public void close() {}
        };
    }
}
