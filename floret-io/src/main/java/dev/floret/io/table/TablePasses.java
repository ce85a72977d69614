package dev.floret.io.table;

import dev.floret.data.check.Names;
import dev.floret.io.table.layout.ColumnRoles;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.io.table.raw.GateCuts;
import dev.floret.io.table.raw.RawColumnException;
import dev.floret.io.table.raw.RawTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Goes over a table as often as it takes. One that is categorical throughout is read once. Any other is surveyed first,
 * and if it has blanks, the columns that were cut or left out are searched for their gates.
 */
final class TablePasses {
    private final Function<ReadOptions, TableRows> source;

    /** A table, the options that it was read with, and all the columns that could have been. */
    private record Pass(Table table, ReadOptions options, List<String> available) {}

    TablePasses(Function<ReadOptions, TableRows> source) {
        this.source = source;
    }

    Table read(ReadOptions asked) {
        try {
            return withHiddenGates(asked.cutsUnseenNumbers() ? afterSurvey(asked) : collect(asked));
        } catch (RawColumnException raw) {
            return withHiddenGates(afterSurvey(asked));
        }
    }

    private Pass afterSurvey(ReadOptions asked) {
        RawTable survey = survey(asked);
        ReadOptions settled = survey.settle();
        if (!settled.settled) {
            return afterSurvey(settled);
        }
        Pass first = collect(settled);
        if (settled.panel) {
            return first;
        }
        GateCuts gates = new GateCuts(survey.measurements(), first.table.whole());
        if (gates.areWorthSeeking()) {
            gates.seekIn(
                    collect(gates.finely(naming(gates.columns(), first))).table.whole());
        }
        Pass last = gates.moving(settled).map(this::collect).orElse(first);
        List<String> available = new ArrayList<>(last.available);
        gates.respected().forEach(name -> available.remove(name + ColumnRoles.UNBINNED));
        return new Pass(last.table, last.options, available);
    }

    private RawTable survey(ReadOptions options) {
        try (TableRows rows = source.apply(options)) {
            rows.checkCounts();
            RawTable survey = new RawTable(rows.roles, rows.source.location(), options, rows.source.isDelimited());
            rows.group(rows.roles.variableCells());
            while (rows.next()) {
                survey.add(rows.row(), rows.observations(), rows.mass());
            }
            return survey;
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
}
