package dev.floret.io.table;

import dev.floret.data.FloretException;
import dev.floret.data.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a table's rows of data in input order, which holds few of them at a time. Call
 * {@link #next} before reading the first. Not safe for several threads.
 */
public final class TableRows implements AutoCloseable {
    static final int HEAD_ROWS = 200;
    private static final long HEAD_BYTES = 32 << 20;
    // Weights are squared and summed, which must neither overflow nor vanish.
    static final double LEAST_WEIGHT = 1e-100;
    private static final double ROUNDING = 0.01;
    private static final String COUNTED_TWICE =
            "this row is the total of those above, and would count them twice; delete it";
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand )?totals?|sum):?");

    private final Runnable release;
    private final RowSource source;
    private final @Nullable FrameSource frame;
    private final Options options;
    private final Header header;
    private final Layout layout;
    private final List<String> columns;
    private final int[] unnamedCells;
    private final Iterator<RawRow> readAhead;
    private final RawRow buffer;
    private RawRow row;
    private double count;
    private double weight;
    private Repeats repeats = Repeats.ONCE;
    private double total;
    private double totalWeight;
    private long rowsRead;
    private long emptyRows;
    private int lastWidth;
    private long blanksAtEnd;
    private long blanksDue;
    private @Nullable RawRow heldBack;

    private TableRows(RowSource source, Runnable release, Options options) {
        this.source = source;
        this.release = release;
        this.options = options;
        frame = source instanceof FrameSource typed ? typed : null;
        header = frame == null ? findHeader() : frame.header();
        layout = new Layout(header, source.place(), options);
        columns = layout.variables();
        int rowNumbers = header.hasRowNumbers() ? header.firstNamed() - 1 : Layout.NONE;
        unnamedCells = IntStream.range(0, header.names().size())
                .filter(cell -> header.names().get(cell).isEmpty() && cell != rowNumbers && !options.namesColumns())
                .toArray();
        readAhead = frame == null ? header.sample().iterator() : Collections.emptyIterator();
        if (frame != null) {
            frame.select(layout);
        }
        buffer = new RawRow(source.place());
        row = buffer;
    }

    static TableRows of(Input input, Options options) {
        try {
            return of(input.rows(options), input::close, options);
        } catch (IOException e) {
            input.close();
            throw Input.failure(input.name(), e);
        } catch (RuntimeException e) {
            input.close();
            throw e;
        }
    }

    static TableRows of(Frame frame, Options options) {
        return of(new FrameSource(frame, options, () -> {}), () -> {}, options);
    }

    /** Closing the rows closes the source, and then runs {@code release}. */
    private static TableRows of(RowSource source, Runnable release, Options options) {
        try {
            return new TableRows(source, release, options);
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }

    /** The names of the columns that are read, without the count column and any row numbers. */
    public List<String> columns() {
        return columns;
    }

    public Optional<String> countColumn() {
        return layout.countColumn();
    }

    /** Moves to the next row, or returns false if there is none. */
    public boolean next() {
        if (readAhead.hasNext()) {
            row = readAhead.next();
        } else if (frame == null ? readFilled(buffer) : frame.next(buffer)) {
            row = buffer;
        } else {
            return false;
        }
        requireShape();
        count = layout.countCell() == Layout.NONE ? 1 : readCount();
        weight = layout.weightCell() == Layout.NONE ? 1 : readWeight();
        total += count;
        totalWeight += weight;
        repeats = frame == null ? Repeats.ONCE : frame.repeats();
        rowsRead += repeats.rows();
        return true;
    }

    /**
     * As {@link #next}, but also stops at the empty rows that other programs take for rows, so that output can
     * line up with the input: rows of empty fields, a sheet's empty rows, and blank lines in a file of one column.
     */
    public boolean nextEvenIfEmpty() {
        if (blanksDue == 0 && heldBack == null) {
            if (next()) {
                heldBack = row;
                blanksDue = row.blanksAbove();
            } else {
                blanksDue = blanksAtEnd;
                blanksAtEnd = 0;
            }
        }
        if (blanksDue > 0) {
            blanksDue--;
            rowsRead++;
            row = new RawRow(source.place());
            return true;
        }
        if (heldBack == null) {
            return false;
        }
        row = heldBack;
        heldBack = null;
        return true;
    }

    /** The row's trimmed values, one for each of the {@link #columns}. */
    public List<String> values() {
        return IntStream.range(0, columns.size()).mapToObj(this::value).toList();
    }

    /** The row's trimmed value in one of the {@link #columns}. */
    public String value(int column) {
        if (frame != null) {
            frame.requireFlat(layout.cell(column));
        }
        return row.text(layout.cell(column));
    }

    /** Whether the row's value in one of the {@link #columns} means "not recorded". */
    public boolean isMissing(int column) {
        return options.isMissing(value(column));
    }

    /** Whether the row's value in one of the {@link #columns} means "does not apply". */
    public boolean isSkipped(int column) {
        return options.isSkipped(value(column));
    }

    /** The number of observations that the row stands for: 1 if there is no count column. */
    public double count() {
        return count;
    }

    /** The survey weight of each of the row's observations, unscaled: 1 if there is no weight column. */
    public double weight() {
        return weight;
    }

    /** An error for the caller to throw, whose message starts with the file and the row's line. */
    public FloretException error(String cause) {
        return row.error(cause);
    }

    @Override
    public void close() {
        source.close();
        release.run();
    }

    /** Says that only these cells matter, and not the order of the rows, so that an engine may sum them. */
    void group(int[] cells) {
        frame().ifPresent(typed -> typed.group(layout, cells));
    }

    /** The count times the weight, over all the rows that this one stands for. */
    double mass() {
        return count * weight * repeats.weights();
    }

    Repeats repeats() {
        return repeats;
    }

    Optional<FrameSource> frame() {
        return Optional.ofNullable(frame);
    }

    RawRow row() {
        return row;
    }

    Layout layout() {
        return layout;
    }

    Options options() {
        return options;
    }

    RowSource source() {
        return source;
    }

    int titleRows() {
        return header.titleRows();
    }

    long rowsRead() {
        return rowsRead;
    }

    long emptyRows() {
        return emptyRows;
    }

    private Header findHeader() {
        List<RawRow> head = new ArrayList<>();
        long bytes = 0;
        for (RawRow next = new RawRow(source.place());
                head.size() < HEAD_ROWS && bytes < HEAD_BYTES && readFilled(next);
                next = new RawRow(source.place())) {
            head.add(next);
            bytes += next.bytes();
        }
        if (head.isEmpty()) {
            throw source.place().error("there is no table: it is empty");
        }
        return new Header(head);
    }

    private boolean readFilled(RawRow target) {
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

    private void requireShape() {
        if (header.isRepeatedBy(row)) {
            throw error(
                    "the header appears again, as if tables had been joined; delete this row, or keep one table to a file");
        }
        int width = header.names().size();
        boolean overflows = row.end(row.width()) > row.start(width);
        if (source.isDelimited() && (overflows || row.width() <= header.lastNamed())) {
            String found =
                    row.width() == 1 ? "holds only " + Names.quote(row.text(0)) : "has " + row.width() + " values";
            throw misfit("this row " + found + ", but the header on "
                    + source.place().at(header.line()) + " has " + Place.count(width, "column"));
        }
        for (int cell : unnamedCells) {
            requireBlank(cell);
        }
        for (int cell = width; cell < row.width() && !options.namesColumns(); cell++) {
            requireBlank(cell);
        }
    }

    private void requireBlank(int cell) {
        if (!row.isBlank(cell)) {
            throw misfit("column " + (cell + 1) + " holds " + Names.quote(row.text(cell))
                    + " but has no name in the header on " + source.place().at(header.line())
                    + "; the file needs one header row that names every column");
        }
    }

    private double readCount() {
        double value = Numbers.count(row, layout.countCell());
        if (Double.isNaN(value)) {
            throw misfit("the count " + Names.quote(row.text(layout.countCell())) + " in "
                    + Names.quote(countColumn().orElseThrow())
                    + " must be a whole number of 0 or more, with no thousands separator"
                    + (options.countColumn == null ? "; if the column is a variable, use --count none" : ""));
        }
        if (value == total && rowsRead > 1 && frame == null && isLabelledTotal()) {
            throw error(COUNTED_TWICE);
        }
        return value;
    }

    private double readWeight() {
        String text = row.text(layout.weightCell());
        double value = Numbers.parse(text);
        if (!(value == 0 || (value >= LEAST_WEIGHT && value <= 1 / LEAST_WEIGHT))) {
            throw misfit("the weight " + Names.quote(text) + " in "
                    + Names.quote(layout.weightColumn().orElseThrow())
                    + " must be a number of 0 or more, with a decimal point and no thousands separator");
        }
        // A sum of weights is shown rounded.
        if (Math.abs(value - totalWeight) < ROUNDING * totalWeight
                && rowsRead > 1
                && frame == null
                && IntStream.range(0, row.width()).mapToObj(row::text).anyMatch(TOTAL.asMatchPredicate())) {
            throw error(COUNTED_TWICE);
        }
        return value;
    }

    private boolean isLabelledTotal() {
        List<String> labels = IntStream.range(0, row.width())
                .filter(cell -> cell != layout.countCell() && !row.isBlank(cell))
                .mapToObj(row::text)
                .toList();
        return labels.stream().allMatch(TOTAL.asMatchPredicate());
    }

    private FloretException misfit(String cause) {
        return error(
                row.followsGap()
                        ? cause + ". It follows an empty row: if a note or a second table starts here, remove it"
                        : cause);
    }
}
