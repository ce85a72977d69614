package dev.floret.io.table;

import dev.floret.data.Cleaning;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.io.table.clean.ValueRule;
import dev.floret.io.table.layout.ColumnRoles;
import dev.floret.io.table.layout.CountsAndWeights;
import dev.floret.io.table.layout.DesignUnits;
import dev.floret.io.table.layout.EmptyRows;
import dev.floret.io.table.layout.Header;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.io.table.layout.RowCheck;
import dev.floret.io.table.layout.TotalRows;
import dev.floret.io.table.layout.UndeclaredCounts;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.row.RawRow;
import dev.floret.io.table.row.RowSource;
import dev.floret.io.table.source.FrameSource;
import dev.floret.io.table.source.Input;
import dev.floret.io.table.source.Multiplicity;
import dev.floret.io.table.spi.Frame;
import dev.floret.remedy.Note;
import dev.floret.support.Lists;
import dev.floret.survey.Sampled;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a table's rows of data in input order, which holds few of them at a time. Call
 * {@link #next} before reading the first. Not safe for several threads.
 */
public final class TableRows implements AutoCloseable {

    private final Runnable release;
    final RowSource source;
    private final @Nullable FrameSource frame;
    final ReadOptions options;
    final Header header;
    final ColumnRoles roles;
    private final List<String> columns;
    private final FilledRows filled;
    private final DesignUnits units;
    private final RowCheck shape;
    private final CountsAndWeights amounts;
    private final EmptyRows empty;
    private final TotalRows totals;
    private final Iterator<RawRow> readAhead;
    private final RawRow buffer;
    private RawRow row;
    private Multiplicity multiplicity = Multiplicity.ONCE;
    private long rowsRead;

    private long rowsOfGaps;
    private long rowsFiltered;
    private @Nullable Consumer<Sampled> outside;

    private long blanksDue;
    private @Nullable RawRow heldBack;

    private TableRows(RowSource source, Runnable release, ReadOptions asked) {
        this.source = source;
        this.release = release;
        frame = source instanceof FrameSource typed ? typed : null;
        options = frame == null ? asked : asked.forFrame(frame.columns());
        filled = new FilledRows(source);
        header = frame == null ? filled.findHeader() : frame.header();
        roles = new ColumnRoles(header, source.location(), options, source.isDelimited());
        columns = roles.variables();
        units = new DesignUnits(header, roles, options);
        shape = new RowCheck(source, header, options);
        amounts = new CountsAndWeights(roles, options, frame == null);
        empty = new EmptyRows(header, options);
        List<RawRow> head = new ArrayList<>(frame == null ? header.sample() : List.of());
        boolean mayHaveTotals =
                frame == null && roles.countColumn().isPresent() && filled.readUpTo(TotalRows.MOST_ROWS + 1, head);
        Set<String> declared =
                options.levels.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        totals = mayHaveTotals ? TotalRows.among(head, header, roles, declared) : TotalRows.none();
        readAhead = head.iterator();
        if (frame != null) {
            frame.select(roles);
        }
        buffer = new RawRow(source.location());
        row = buffer;
    }

    static TableRows of(Path file, ReadOptions options) {
        Frame frame = options.frames.get(file);
        return frame == null ? of(Input.of(file), options) : of(frame, options);
    }

    static TableRows of(Input input, ReadOptions options) {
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

    static TableRows of(Frame frame, ReadOptions options) {
        return of(new FrameSource(frame, options, () -> {}), () -> {}, options);
    }

    /** Closing the rows closes the source, and then runs {@code release}. */
    private static TableRows of(RowSource source, Runnable release, ReadOptions options) {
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
        return roles.countColumn();
    }

    /**
     * Moves to the next row, or returns false if there is none. It passes over totals, rows that record nothing and rows
     * that fail the reader's conditions.
     */
    public boolean next() {
        while (advance()) {
            if (!(empty.includes(row) && passOverEmpty()) && !totals.includes(row)) {
                if (roles.cleaner().passes(row)) {
                    amounts.read(row);
                    return true;
                }
                rowsFiltered += multiplicity.rows();
                if (outside != null && units.areRecordedIn(row) && amounts.readIfSound(row)) {
                    outside.accept(sampled());
                }
            }
        }
        return false;
    }

    /** Counts the rows that record nothing among those that this one stands for, and says whether that is all of them. */
    private boolean passOverEmpty() {
        if (frame == null || frame.reads(empty.cells())) {
            rowsOfGaps += multiplicity.rows();
            return true;
        }
        if (!row.isEmpty()) {
            return false;
        }
        rowsOfGaps += frame.takeNullRows(empty.cells());
        multiplicity = frame.multiplicity();
        return multiplicity.rows() == 0;
    }

    private boolean advance() {
        if (readAhead.hasNext()) {
            row = readAhead.next();
        } else if (frame == null ? filled.next(buffer) : frame.next(buffer)) {
            row = buffer;
        } else {
            return false;
        }
        shape.require(row);
        multiplicity = frame == null ? Multiplicity.ONCE : frame.multiplicity();
        rowsRead += multiplicity.rows();
        return true;
    }

    /**
     * As {@link #next}, but stops at all that other programs take for rows, so that output can line up with the input:
     * those that it passes over, rows of empty fields, a sheet's empty rows, and blank lines in a file of one column.
     * Counts and weights are not read.
     */
    public boolean nextEvenIfEmpty() {
        if (blanksDue == 0 && heldBack == null) {
            if (advance()) {
                heldBack = row;
                blanksDue = row.blanksAbove();
            } else {
                blanksDue = filled.takeBlanksAtEnd();
            }
        }
        if (blanksDue > 0) {
            blanksDue--;
            rowsRead++;
            row = new RawRow(source.location());
            return true;
        }
        if (heldBack == null) {
            return false;
        }
        row = heldBack;
        heldBack = null;
        return true;
    }

    /** Whether the row meets the reader's conditions, as all do at which {@link #next} stops. */
    public boolean meetsConditions() {
        return roles.cleaner().passes(row);
    }

    /** The row's trimmed values, one for each of the {@link #columns}. */
    public List<String> values() {
        return IntStream.range(0, columns.size()).mapToObj(this::value).toList();
    }

    /** The row's trimmed value in one of the {@link #columns}. */
    public String value(int column) {
        if (frame != null) {
            frame.requireFlat(roles.cell(column));
        }
        return row.text(roles.cell(column));
    }

    /** Whether the row's value in one of the {@link #columns} means "not recorded". */
    public boolean isMissing(int column) {
        return rule(column).apply(value(column)).equals(ValueRule.GAP);
    }

    /** Whether the row's value in one of the {@link #columns} means "does not apply". */
    public boolean isSkipped(int column) {
        return rule(column).apply(value(column)).equals(Variable.DOES_NOT_APPLY);
    }

    /** The number of observations that the row stands for: 1 if there is no count column. */
    public double count() {
        return amounts.count();
    }

    /** The survey weight of each of the row's observations, unscaled: 1 if there is no weight column. */
    public double weight() {
        return amounts.weight();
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
        frame().ifPresent(typed -> typed.group(roles, cells));
    }

    /** Refuses a table that seems to hold counts which nobody declared, or else may warn of it. */
    Optional<Note> checkCounts() {
        return UndeclaredCounts.check(header, roles, options, source.location());
    }

    ValueRule rule(int column) {
        return roles.cleaner().rule(roles.cell(column));
    }

    /** The count, over all the rows that this one stands for. */
    double observations() {
        return count() * multiplicity.counts();
    }

    /** The count times the weight, over all the rows that this one stands for. */
    double mass() {
        return count() * weight() * multiplicity.weights();
    }

    /** The respondents that the row stands for. */
    Sampled sampled() {
        return new Sampled(
                units.stratum(row),
                units.cluster(row),
                count() * multiplicity.counts(),
                mass(),
                count() * weight() * weight() * multiplicity.squares());
    }

    /**
     * Hands over the respondents who fail the conditions, since a subgroup's variance depends on all the strata and
     * clusters that were drawn. A row with no place in the design is no respondent.
     */
    void sendOutside(Consumer<Sampled> respondents) {
        if (units.areDeclared()) {
            outside = respondents;
        }
    }

    Optional<FrameSource> frame() {
        return Optional.ofNullable(frame);
    }

    RawRow row() {
        return row;
    }

    long rowsRead() {
        return rowsRead;
    }

    /** The rows so far that hold data, whether or not they meet the conditions. */
    long rowsOfData() {
        return rowsRead - rowsOfGaps - totals.size();
    }

    /** The conditions that rows must meet, in words; empty if there are none. */
    public String conditions() {
        return roles.cleaner().conditions().stream()
                .map(Cleaning.Filter::toString)
                .collect(Collectors.joining(" and "));
    }

    /** What is worth saying of the rows that were passed over, once all are read. */
    public List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        if (header.labelRows() > 0) {
            notes.add(Note.of(
                    "passed over " + Location.count(header.labelRows(), "row") + " of labels below the header"));
        }
        notes.addAll(totals.notes(source.location()));
        if (rowsFiltered > 0) {
            notes.add(Note.of(
                    "kept the " + Location.count(rowsOfData() - rowsFiltered, "row") + " with " + conditions()));
        }
        return notes;
    }

    /** The user's own tokens, codes, recodes and conditions that matched no cell. */
    List<Note> unmatched() {
        return roles.cleaner()
                .unmatched(Lists.union(options.moreMissingTokens, options.skippedTokens), options.cleaning);
    }

    long rowsFiltered() {
        return rowsFiltered;
    }

    long emptyRows() {
        return filled.emptyRows() + rowsOfGaps;
    }
}
