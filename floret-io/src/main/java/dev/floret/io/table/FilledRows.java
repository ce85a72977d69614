package dev.floret.io.table;

import dev.floret.io.table.layout.Header;
import dev.floret.io.table.row.RawRow;
import dev.floret.io.table.row.RowSource;
import java.util.ArrayList;
import java.util.List;

/** A source's rows that hold anything, with a count of the empty ones between and after them. */
final class FilledRows {
    private static final long HEAD_BYTES = 32 << 20;

    private final RowSource source;
    private long emptyRows;
    private int lastWidth;
    private long blanksAtEnd;

    FilledRows(RowSource source) {
        this.source = source;
    }

    Header findHeader() {
        List<RawRow> head = new ArrayList<>();
        readUpTo(Header.SAMPLE_ROWS, head);
        if (head.isEmpty()) {
            throw source.location().error("there is no table: it is empty");
        }
        return new Header(head);
    }

    /** Adds rows to some that were read ahead, and says whether the table ended. */
    boolean readUpTo(int rows, List<RawRow> head) {
        long bytes = 0;
        while (head.size() < rows && bytes < HEAD_BYTES) {
            RawRow row = new RawRow(source.location());
            if (!next(row)) {
                return true;
            }
            head.add(row);
            bytes += row.bytes();
        }
        return false;
    }

    boolean next(RawRow target) {
        boolean gap = false;
        long blanks = 0;
        while (source.next(target)) {
            if (!target.isEmpty()) {
                target.setGap(gap, blanks);
                lastWidth = target.width();
                return true;
            }
            gap = true;
            emptyRows++;
            blanks += !source.isDelimited() || target.width() > 1 || lastWidth == 1 ? 1 : 0;
        }
        // Below a sheet's last value, there is only formatting.
        blanksAtEnd += source.isDelimited() ? blanks : 0;
        return false;
    }

    long emptyRows() {
        return emptyRows;
    }

    /** The blanks after the last row that other programs take for rows. They are given only once. */
    long takeBlanksAtEnd() {
        long blanks = blanksAtEnd;
        blanksAtEnd = 0;
        return blanks;
    }
}
