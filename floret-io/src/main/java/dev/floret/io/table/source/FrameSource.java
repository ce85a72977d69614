package dev.floret.io.table.source;

import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.io.table.layout.ColumnRoles;
import dev.floret.io.table.layout.CountColumn;
import dev.floret.io.table.layout.Header;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.io.table.layout.UndeclaredCounts;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.row.RawRow;
import dev.floret.io.table.row.RowSource;
import dev.floret.io.table.spi.Frame;
import dev.floret.io.table.spi.SqlFrame;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link Frame} as text: one by one in order or, when only their totals matter, in groups. */
public final class FrameSource implements RowSource {
    // Enough to show that a column has too many levels.
    public static final int FIRST_ROWS = Variable.MAX_LEVELS + 1;

    private static final long UNCOUNTED = -1;
    // Blank, or what pandas calls an index that it has written to Parquet or read back from CSV.
    private static final Pattern ROW_LABELS = Pattern.compile("\\s*|__index_level_\\d+__|Unnamed: 0");

    private final Frame frame;
    private final ReadOptions options;
    private final Runnable release;
    private final Location location;
    private final List<Frame.Column> columns;
    private final RawRow scratch;
    // The columns that are read, in order. The cells of the others stay blank.
    private List<Integer> cells = List.of();
    private @Nullable GroupByQuery grouping;
    private Frame.@Nullable Cursor cursor;
    private boolean inGroups;
    private long line;
    private long nullRowsLeft = UNCOUNTED;
    private Multiplicity multiplicity = Multiplicity.ONCE;

    public FrameSource(Frame frame, ReadOptions options, Runnable release) {
        this.frame = frame;
        this.options = options;
        this.release = release;
        location = new Location(frame.name(), "row");
        scratch = new RawRow(location);
        columns = frame.columns();
    }

    public List<Frame.Column> columns() {
        return columns;
    }

    /** The names, with a sample of the columns that may hold counts. */
    public Header header() {
        RawRow names = new RawRow(location);
        columns.forEach(column -> names.add(isRowLabels(column.name()) ? "" : column.name()));
        if (names.isEmpty()) {
            throw location.error("there is no table: no column has a name");
        }
        boolean mayBeCounted =
                columns.stream().map(Frame.Column::name).anyMatch(UndeclaredCounts.NAME.asMatchPredicate());
        read(IntStream.range(0, columns.size()).filter(cell -> mayBeCounted || CountColumn.isName(names.text(cell))));
        List<RawRow> sample = new ArrayList<>();
        if (!cells.isEmpty() && options.findsCountColumn) {
            try (Frame.Cursor first = frame.rows(cells, Header.SAMPLE_ROWS)) {
                while (first.next()) {
                    sample.add(fill(new RawRow(location), sample.size() + 1, first));
                }
            }
        }
        return new Header(names, sample);
    }

    /** Reads every column in use that can be read. This is the choice until {@link #group} makes another. */
    public void select(ColumnRoles roles) {
        read(withAmounts(roles, IntStream.range(0, roles.variables().size()).map(roles::cell)));
    }

    /** Has the engine sum the rows that agree in these cells, unless reading has begun. */
    public void group(ColumnRoles roles, int[] wanted) {
        // The engine sums counts and weights, which would hide them from a condition.
        boolean testsAmounts = roles.cleaner()
                .filteredCells()
                .anyMatch(cell -> cell == roles.countCell() || cell == roles.weightCell());
        if (cursor == null && !testsAmounts && frame instanceof SqlFrame engine) {
            Arrays.stream(wanted).forEach(this::requireFlat);
            read(withAmounts(roles, Arrays.stream(wanted)));
            grouping = new GroupByQuery(engine, cells, roles);
        }
    }

    public void requireFlat(int cell) {
        if (isNested(cell)) {
            String name = Names.quote(columns.get(cell).name());
            throw location.error(
                    "the column " + name + " holds lists, maps or records, not single values; leave it out with ",
                    Option.DROP.on(columns.get(cell).name()));
        }
    }

    public Optional<SqlFrame> engine() {
        return frame instanceof SqlFrame engine ? Optional.of(engine) : Optional.empty();
    }

    /** The text that a cell would have, for a value in some other query. */
    public String text(Frame.Cursor values, int position) {
        scratch.begin(Location.NOWHERE);
        scratch.add(ValueFormat.text(values.get(position)));
        return scratch.text(0);
    }

    /** Whether these columns are read. The cells of others are blank, whatever the frame holds. */
    public boolean reads(int[] wanted) {
        return Arrays.stream(wanted).allMatch(cell -> Collections.binarySearch(cells, cell) >= 0);
    }

    /**
     * Of the rows that a blank one stands for, takes away those that are null in all these columns, read or not, and
     * returns their number. Blank rows are alike in all that is read, so it is enough to count the null ones once.
     */
    public long takeNullRows(int[] named) {
        if (multiplicity.rows() == 0) {
            return 0;
        }
        nullRowsLeft = nullRowsLeft == UNCOUNTED ? countNullRows(named) : nullRowsLeft;
        long taken = Math.min(nullRowsLeft, multiplicity.rows());
        nullRowsLeft -= taken;
        long rest = multiplicity.rows() - taken;
        multiplicity = new Multiplicity(rest, (double) rest, (double) rest, (double) rest);
        return taken;
    }

    private long countNullRows(int[] named) {
        long count = 0;
        if (frame instanceof SqlFrame engine) {
            String anyValue = Arrays.stream(named)
                    .mapToObj(cell -> "CASE WHEN " + SqlFrame.alias(cell) + " IS NOT NULL THEN 1 END")
                    .collect(Collectors.joining(", ", "coalesce(", ", 0)"));
            try (Frame.Cursor groups = engine.groups(List.of(anyValue), List.of())) {
                while (groups.next()) {
                    if (GroupByQuery.number(groups, 0).intValue() == 0) {
                        count = GroupByQuery.number(groups, 1).longValue();
                    }
                }
            }
            return count;
        }
        try (Frame.Cursor all = frame.rows(Arrays.stream(named).boxed().toList(), Long.MAX_VALUE)) {
            while (all.next()) {
                count += IntStream.range(0, named.length)
                                .allMatch(at -> ValueFormat.text(all.get(at)).isEmpty())
                        ? 1
                        : 0;
            }
        }
        return count;
    }

    public Multiplicity multiplicity() {
        return multiplicity;
    }

    @Override
    public boolean next(RawRow row) {
        if (cursor == null) {
            // Ahead of the groups come enough rows, counting for nothing, to stop at an ID before the engine meets it.
            cursor = frame.rows(cells, grouping == null ? Long.MAX_VALUE : FIRST_ROWS);
        }
        if (cursor.next()) {
            fill(row, inGroups ? Location.NOWHERE : ++line, cursor);
            multiplicity = grouping == null
                    ? Multiplicity.ONCE
                    : inGroups ? grouping.multiplicity(cursor) : Multiplicity.NEVER;
            return true;
        }
        if (grouping == null || inGroups) {
            return false;
        }
        cursor.close();
        cursor = grouping.run();
        inGroups = true;
        return next(row);
    }

    @Override
    public Location location() {
        return location;
    }

    @Override
    public List<Note> warnings() {
        return Stream.concat(
                        frame.warnings().stream(),
                        IntStream.range(0, columns.size())
                                .filter(cell -> isRowLabels(columns.get(cell).name()))
                                .mapToObj(cell -> "left out column " + (cell + 1) + " (row labels)"))
                .map(Note::of)
                .toList();
    }

    @Override
    public void close() {
        try {
            if (cursor != null) {
                cursor.close();
            }
        } finally {
            release.run();
        }
    }

    private static boolean isRowLabels(String name) {
        return ROW_LABELS.matcher(name).matches();
    }

    public boolean isNested(int cell) {
        return columns.get(cell).kind() == Frame.Kind.NESTED;
    }

    private IntStream withAmounts(ColumnRoles roles, IntStream variables) {
        int[] amounts = IntStream.concat(
                        IntStream.of(roles.countCell(), roles.weightCell(), roles.strataCell(), roles.clusterCell()),
                        roles.cleaner().filteredCells())
                .filter(cell -> cell != ColumnRoles.NONE)
                .toArray();
        Arrays.stream(amounts).forEach(this::requireFlat);
        return IntStream.concat(variables, Arrays.stream(amounts));
    }

    private void read(IntStream wanted) {
        cells = wanted.filter(cell -> !isNested(cell))
                .distinct()
                .sorted()
                .boxed()
                .toList();
    }

    private RawRow fill(RawRow row, long number, Frame.Cursor values) {
        row.begin(number);
        for (int position = 0; position < cells.size(); position++) {
            int cell = cells.get(position);
            while (row.width() < cell) {
                row.add("");
            }
            row.add(ValueFormat.text(values.get(position)));
        }
        return row;
    }
}
