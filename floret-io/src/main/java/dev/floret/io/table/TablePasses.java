package dev.floret.io.table;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.floret.data.FloretException;
import dev.floret.data.check.Memory;
import dev.floret.data.check.Names;
import dev.floret.io.table.layout.ColumnRoles;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.io.table.raw.GateCuts;
import dev.floret.io.table.raw.RawColumnException;
import dev.floret.io.table.raw.RawTable;
import dev.floret.io.table.source.Input;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Goes over a table as often as it takes. One that is categorical throughout is read once. Any other is scanned first,
 * and if it has blanks, the columns that were cut or left out are searched for their gates.
 */
final class TablePasses {
    private static final int MOST_BYTES_REREAD = (int) Math.min(64 << 20, Memory.LIMIT / 4);

    private final Function<ReadOptions, TableRows> source;

    /** A table, the options that it was read with, and all the columns that could have been. */
    private record Pass(Table table, ReadOptions options, List<String> available) {}

    TablePasses(Function<ReadOptions, TableRows> source) {
        this.source = source;
    }

    /** A stream is kept in memory for a further pass or, if one is likely, in a temporary file. */
    static Table read(InputStream input, String name, ReadOptions options) {
        if (!options.mayHideGates()) {
            InputStream marked = new BufferedInputStream(input);
            marked.mark(MOST_BYTES_REREAD);
            return new TablePasses(settings -> TableRows.of(Input.borrow(rewound(marked, name), name), settings))
                    .read(options);
        }
        try (SeekableByteChannel copy =
                Files.newByteChannel(Files.createTempFile("floret", null), READ, WRITE, DELETE_ON_CLOSE)) {
            input.transferTo(Channels.newOutputStream(copy));
            return new TablePasses(settings -> TableRows.of(Input.fromStart(copy, name), settings)).read(options);
        } catch (IOException e) {
            throw Input.failure(name, e);
        }
    }

    Table read(ReadOptions asked) {
        try {
            return withHiddenGates(asked.cutsUnseenNumbers() ? afterScan(asked) : collect(asked));
        } catch (RawColumnException raw) {
            return withHiddenGates(afterScan(asked));
        }
    }

    /** Scans until it is settled what becomes of each column. */
    ReadOptions settle(ReadOptions options) {
        return options.settled ? options : settle(scan(options).settle());
    }

    private Pass afterScan(ReadOptions asked) {
        RawTable scan = scan(asked);
        ReadOptions settled = scan.settle();
        if (!settled.settled) {
            return afterScan(settled);
        }
        Pass first = collect(settled);
        if (settled.panel) {
            return first;
        }
        GateCuts gates = new GateCuts(scan.measurements(), first.table.whole());
        if (gates.areWorthSeeking()) {
            gates.seekIn(
                    collect(gates.finely(naming(gates.columns(), first))).table.whole());
        }
        Pass last = gates.moving(settled).map(this::collect).orElse(first);
        List<String> available = new ArrayList<>(last.available);
        gates.respected().forEach(name -> available.remove(name + ColumnRoles.UNBINNED));
        return new Pass(last.table, last.options, available);
    }

    private RawTable scan(ReadOptions options) {
        try (TableRows rows = source.apply(options)) {
            RawTable scan = new RawTable(rows.roles, rows.source.location(), options, rows.source.isDelimited());
            rows.checkCounts().ifPresent(scan::note);
            rows.group(rows.roles.variableCells());
            while (rows.next()) {
                scan.add(rows.row(), rows.observations(), rows.mass());
            }
            return scan;
        }
    }

    private Pass collect(ReadOptions options) {
        try (TableRows rows = source.apply(options)) {
            Table table = new TableCollector(rows, options).collect();
            List<String> available = new ArrayList<>(rows.roles.variablesAndLeftOut());
            IntStream.range(0, rows.columns().size())
                    .filter(column -> rows.roles.bins(column) > 0)
                    .forEach(column -> available.add(rows.columns().get(column) + ColumnRoles.UNBINNED));
            return new Pass(table, options, available);
        }
    }

    private Table withHiddenGates(Pass pass) {
        Table table = pass.table;
        List<String> withBlanks = List.copyOf(table.account().notRecorded().keySet());
        if (withBlanks.isEmpty()
                || !pass.options.mayHideGates()
                || table.columns().containsAll(pass.available)) {
            return table;
        }
        List<String> columns;
        try (TableRows rows = source.apply(naming(pass.available, pass))) {
            columns = GateCandidates.withVariables(rows, table.columns(), withBlanks);
        }
        return columns.size() == table.columns().size()
                ? table
                : new Table(collect(naming(columns, pass)).table.whole(), table.columns(), table.account());
    }

    /** The options that read other columns of a table, with its counts. */
    private static ReadOptions naming(List<String> columns, Pass pass) {
        List<String> variables = pass.table.columns();
        ReadOptions copy = pass.options.copy();
        copy.unbinned = variables.stream()
                .filter(name -> columns.contains(name + ColumnRoles.UNBINNED))
                .toList();
        copy.columns = columns.stream()
                .filter(name -> copy.unbinned.stream().noneMatch(binned -> name.equals(binned + ColumnRoles.UNBINNED)))
                .toList();
        copy.dropped = List.of();
        copy.settled = true;
        copy.findsCountColumn = false;
        copy.countColumn = pass.table.account().countColumn().orElse(null);
        // What was said of a column that is left out has not been checked, and must not stop the run.
        copy.levels.keySet().removeIf(name -> Names.find(name, variables) < 0);
        copy.ordinal = copy.ordinal.stream()
                .filter(name -> Names.find(name, variables) >= 0)
                .toList();
        copy.bins.keySet().removeIf(name -> Names.find(name, variables) < 0);
        return copy;
    }

    private static InputStream rewound(InputStream marked, String name) {
        try {
            marked.reset();
            return marked;
        } catch (IOException e) {
            throw new FloretException(
                    Note.of(
                            name
                                    + ": it has IDs, free text or measurements, so it is read twice, but a stream is kept only up to "
                                    + (MOST_BYTES_REREAD >> 20) + " MB; give it as a file, or choose columns with ",
                            Option.ORDER),
                    e);
        }
    }
}
