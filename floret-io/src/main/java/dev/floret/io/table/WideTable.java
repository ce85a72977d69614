package dev.floret.io.table;

import dev.floret.data.Cleaning;
import dev.floret.data.FloretException;
import dev.floret.data.check.Bins;
import dev.floret.data.check.Names;
import dev.floret.io.table.layout.ReadOptions;
import dev.floret.panel.Panel;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.support.Lists;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a panel from a table with a row for each person. */
final class WideTable {
    private static final String USUAL_NAME = "state";
    private static final String UP_TO = "..";

    private WideTable() {}

    static PanelReader.Read read(TableReader reader, List<String> runs, Path file) {
        Map<String, List<String>> columns = columns(runs, header(reader, file));
        TableReader byColumn = reader.with(options -> spread(options, columns));
        ReadOptions ends = settleEnds(byColumn, columns, file);
        Map<String, Bins> ranges = new LinkedHashMap<>();
        columns.forEach((name, own) -> Optional.ofNullable(ends.givenBins.get(own.get(0)))
                .filter(bins -> !byColumn.hasCuts(own.get(0)))
                .ifPresent(bins -> ranges.put(name, bins)));
        List<String> all = columns.values().stream().flatMap(List::stream).toList();
        Table table = byColumn.with(options -> {
                    options.asGiven = Lists.union(options.asGiven, all);
                    options.columns = options.namesColumns() ? Lists.union(options.columns, all) : List.of();
                    options.cleaning = options.cleaning.withDecimalMark(ends.cleaning.decimalMark());
                    spread(ranges, columns).forEach(options::cut);
                })
                .read(file);
        List<Note> notes = ranges.keySet().stream()
                .map(name -> Note.of(
                        "cut every wave of " + Names.quote(name) + " into the ranges of its first; ",
                        Option.CUT.on(name, "none"),
                        " keeps every value, and ",
                        Option.CUT,
                        " also takes your own cut points"))
                .toList();
        return new PanelReader.Read(Panel.wide(table.data(), columns), table.account(), notes);
    }

    /** What the reader decides from the first and the last wave of each measure. */
    private static ReadOptions settleEnds(TableReader reader, Map<String, List<String>> columns, Path file) {
        return reader.with(options -> {
                    options.columns = columns.values().stream()
                            .flatMap(own -> Stream.of(own.get(0), own.get(own.size() - 1)))
                            .distinct()
                            .toList();
                    options.question = Lists.union(options.question, atFirstWave(options.question, columns));
                })
                .settledBy(file);
    }

    /** The same conditions, with each wave that has a bound taken for the first. */
    private static List<String> atFirstWave(List<String> conditions, Map<String, List<String>> columns) {
        return columns.values().stream()
                .flatMap(own -> {
                    String anyWave =
                            own.stream().map(Pattern::quote).collect(Collectors.joining("|", "(?i)(", ")(?= *[<>])"));
                    return conditions.stream()
                            .map(text -> text.replaceAll(anyWave, Matcher.quoteReplacement(own.get(0))));
                })
                .toList();
    }

    /** The names of a table's columns. */
    static List<String> header(TableReader reader, Path file) {
        TableReader bare = reader.with(options -> {
            options.columns = List.of();
            options.ordinal = List.of();
            options.cleaning = Cleaning.NONE;
            options.findsCountColumn = false;
            options.levels.clear();
            options.bins.clear();
        });
        try (TableRows rows = bare.open(file)) {
            return rows.columns();
        }
    }

    /** Runs that overlap, as job1..job3 and pay1..pay3 may, each keep the columns that are named like their first. */
    private static Map<String, List<String>> columns(List<String> runs, List<String> header) {
        Map<String, List<String>> columns = new LinkedHashMap<>();
        for (String run : runs) {
            int equals = run.indexOf('=');
            String name = equals < 0 ? USUAL_NAME : run.substring(0, equals).strip();
            if (name.isEmpty() || columns.put(name, columns(run.substring(equals + 1), header)) != null) {
                throw new IllegalArgumentException("each run of waves needs a name of its own, as in job=job1..job5");
            }
        }
        List<String> all = columns.values().stream().flatMap(List::stream).toList();
        if (Set.copyOf(all).size() < all.size()) {
            columns.replaceAll((name, own) -> own.stream()
                    .filter(column -> stem(column).equals(stem(own.get(0))))
                    .toList());
        }
        return columns;
    }

    private static List<String> columns(String run, List<String> header) {
        int dots = run.indexOf(UP_TO);
        if (dots < 0) {
            return Arrays.stream(run.split(",", -1))
                    .map(name -> header.get(place(name, header)))
                    .toList();
        }
        int first = place(run.substring(0, dots), header);
        int last = place(run.substring(dots + UP_TO.length()), header);
        if (last <= first) {
            throw new FloretException(
                    "in the waves " + Names.quote(run) + ", the last column must stand after the first");
        }
        return header.subList(first, last + 1);
    }

    private static int place(String name, List<String> header) {
        return Names.indexOf(name.strip(), header, "column");
    }

    private static String stem(String column) {
        return column.replaceAll("-?\\d+", "");
    }

    /** What was said of a measure is said of each of its columns. */
    private static void spread(ReadOptions options, Map<String, List<String>> columns) {
        options.panel = true;
        options.shortRows = true;
        options.asGiven = spread(options.asGiven, columns);
        options.columns = spread(options.columns, columns);
        options.ordinal = spread(options.ordinal, columns);
        options.levels = spread(options.levels, columns);
        options.bins = spread(options.bins, columns);
        options.givenBins = spread(options.givenBins, columns);

        Cleaning cleaning = options.cleaning;
        options.cleaning = new Cleaning(
                spread(cleaning.missing(), columns),
                spread(cleaning.recodes(), columns),
                cleaning.where(),
                cleaning.decimalMark());
    }

    private static List<String> spread(List<String> names, Map<String, List<String>> columns) {
        return names.stream()
                .flatMap(name -> columns.getOrDefault(name, List.of(name)).stream())
                .toList();
    }

    private static <T> Map<String, T> spread(Map<String, T> byName, Map<String, List<String>> columns) {
        Map<String, T> byColumn = new LinkedHashMap<>();
        byName.forEach((name, value) ->
                columns.getOrDefault(name, List.of(name)).forEach(column -> byColumn.put(column, value)));
        return byColumn;
    }
}
