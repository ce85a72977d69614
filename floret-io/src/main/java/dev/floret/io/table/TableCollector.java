package dev.floret.io.table;

import dev.floret.data.Dataset;
import dev.floret.data.DatasetBuilder;
import dev.floret.data.Variable;
import dev.floret.data.check.Memory;
import dev.floret.data.check.Names;
import dev.floret.io.table.layout.ColumnRoles;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.io.table.levels.CaseVariants;
import dev.floret.io.table.levels.LevelColumn;
import dev.floret.io.table.levels.LevelOrder;
import dev.floret.io.table.levels.TableChecks;
import dev.floret.io.table.row.Location;
import dev.floret.io.table.row.RawRow;
import dev.floret.model.tree.EventTree;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers a table's rows into a data set, and writes up the account. */
final class TableCollector {
    private final TableRows rows;
    private final ReadOptions options;
    private final ColumnRoles roles;
    private final Location location;
    private final List<String> names;
    private final DatasetBuilder builder;
    private final LevelColumn[] columns;

    TableCollector(TableRows rows, ReadOptions options) {
        this.rows = rows;
        this.options = options;
        roles = rows.roles;
        location = rows.source.location();
        names = rows.columns();
        if (names.size() > EventTree.MAX_VARIABLES) {
            throw location.error(
                    "the table has " + names.size() + " variables, and the limit is " + EventTree.MAX_VARIABLES
                            + "; choose some with ",
                    Option.ORDER);
        }
        builder = Dataset.builder(names);
        Memory levels = new Memory("the table's levels");
        columns = IntStream.range(0, names.size())
                .mapToObj(column -> new LevelColumn(names.get(column), roles, column, builder, levels))
                .toArray(LevelColumn[]::new);
    }

    Table collect() {
        // A scan has checked them already.
        Optional<Note> counts = options.settled ? Optional.empty() : rows.checkCounts();
        addRows();
        requireRows();
        Set<Integer> filled = new HashSet<>();
        Arrays.stream(columns).filter(LevelColumn::hasLevels).forEach(column -> filled.add(column.index()));
        Map<String, String> leftOut = new LinkedHashMap<>(roles.leftOut());
        for (int column = 0; column < names.size(); column++) {
            if (!filled.contains(column)) {
                if (roles.isNamed(column) || filled.isEmpty()) {
                    throw location.error("the column " + Names.quote(names.get(column)) + " has no values");
                }
                leftOut.put(names.get(column), "no values");
                // The builder insists on a level, though the column is about to go.
                builder.code(column, "");
            }
        }
        Dataset whole = builder.build();
        if (whole.size() == 0) {
            throw location.error(
                    "the table has no observations: every " + (isWeighted() ? "weight" : "count") + " is 0");
        }
        if (whole.hasDesign() && whole.respondents().clusters() == 1) {
            throw location.error(
                    "all the rows are in one cluster of " + Names.quote(String.valueOf(options.design.cluster()))
                            + ", which cannot show how clusters differ; to describe that one alone, leave out ",
                    Option.CLUSTER);
        }
        List<Note> warnings = Stream.concat(counts.stream(), inspect(whole.unweighted()).stream())
                .toList();
        Dataset joined = options.ignoreCase ? CaseVariants.join(whole) : whole;
        LevelOrder order = new LevelOrder(roles, options, location);
        Dataset data = joined.conformTo(IntStream.range(0, names.size())
                .filter(filled::contains)
                .mapToObj(column -> order.of(joined.variables().get(column), column, columns[column].binLabels()))
                .toList());
        return new Table(
                data.withReading(options.reading()),
                Variable.names(data.variables()),
                new TableAccount(
                        rows.rowsOfData(),
                        roles.countColumn(),
                        roles.hasDesign()
                                ? Optional.of(TableAccount.Survey.of(options.design, data))
                                : Optional.empty(),
                        rows.header.titleRows(),
                        rows.emptyRows(),
                        leftOut,
                        notRecorded(data.unweighted()),
                        CaseVariants.find(data),
                        warnings));
    }

    private void addRows() {
        int[] codes = new int[names.size()];
        rows.group(roles.variableCells());
        rows.sendOutside(builder::addOutside);
        while (rows.next()) {
            add(codes);
        }
    }

    private void add(int[] codes) {
        RawRow row = rows.row();
        for (int column = 0; column < codes.length; column++) {
            codes[column] = columns[column].code(row);
        }
        if (roles.hasDesign()) {
            builder.add(codes, rows.sampled());
        } else {
            builder.add(codes, rows.mass());
        }
    }

    private void requireRows() {
        if (rows.rowsOfData() == 0) {
            throw location.error("the table has a header but no rows" + (rows.emptyRows() > 0 ? " with values" : ""));
        }
        if (rows.rowsOfData() == rows.rowsFiltered()) {
            throw location.error(Note.join(
                    "; ",
                    Stream.concat(Stream.of("no row has " + rows.conditions()), rows.unmatched().stream())
                            .toList()));
        }
    }

    private boolean isWeighted() {
        return roles.weightCell() != ColumnRoles.NONE;
    }

    private List<Note> inspect(Dataset data) {
        TableChecks checks = new TableChecks(data, location);
        checks.checkColumns(roles);
        checks.checkGaps();
        IntStream.range(0, columns.length).forEach(checks::checkLevels);
        checks.checkNames();
        // With counts or weights, a row that is not data has already failed for want of a number.
        if (rows.frame().isEmpty() && roles.countColumn().isEmpty() && !isWeighted()) {
            checks.checkRows(List.of(columns));
        }
        return Stream.of(rows.source.warnings(), rows.notes(), options.notes, rows.unmatched(), checks.warnings())
                .flatMap(List::stream)
                .toList();
    }

    private static Map<String, Long> notRecorded(Dataset data) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (int column = 0; column < data.variables().size(); column++) {
            long count = (long) Math.ceil(data.notRecorded(column));
            if (count > 0) {
                counts.put(data.variables().get(column).name(), count);
            }
        }
        return counts;
    }
}
