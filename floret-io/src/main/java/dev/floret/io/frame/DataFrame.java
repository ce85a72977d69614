package dev.floret.io.frame;

import dev.floret.data.check.Names;
import dev.floret.io.table.Account;
import dev.floret.io.table.Table;
import dev.floret.io.table.TableReader;
import dev.floret.io.table.spi.Frame;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import dev.floret.remedy.Remedy;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns of one length, in memory: data on its way from Python or R, or a {@link Tidy} result. Immutable. */
public record DataFrame(List<Column> columns) {
    /** A model, and a line for each thing worth saying of the rows, columns and gaps that it was learnt from. */
    public record Learnt(StagedTree model, List<String> notes) {}

    public DataFrame {
        columns = List.copyOf(columns);
        for (Column column : columns) {
            if (column.size() != columns.get(0).size()) {
                throw new IllegalArgumentException("the column " + Names.quote(column.name()) + " has " + column.size()
                        + " rows, but the first has " + columns.get(0).size());
            }
        }
    }

    public static DataFrame of(Column... columns) {
        return new DataFrame(List.of(columns));
    }

    /** Some frames one below another, with the columns that all have, after a new one that holds each frame's key. */
    public static DataFrame stacked(String keyColumn, Map<String, DataFrame> parts) {
        List<DataFrame> frames = List.copyOf(parts.values());
        int[] keys = IntStream.range(0, frames.size())
                .flatMap(part -> IntStream.range(0, frames.get(part).rows()).map(row -> part))
                .toArray();
        Stream<Column> shared = frames.get(0).names().stream()
                .filter(name -> frames.stream().allMatch(frame -> frame.names().contains(name)))
                .map(name -> Column.joined(
                        frames.stream().map(frame -> frame.column(name)).toList()));
        return new DataFrame(Stream.concat(
                        Stream.of(Column.text(keyColumn, parts.keySet().toArray(String[]::new), keys)), shared)
                .toList());
    }

    public int rows() {
        return columns.isEmpty() ? 0 : columns.get(0).size();
    }

    /** The column with a name, matched as by {@link Names#indexOf}. */
    public Column column(String name) {
        return columns.get(Names.indexOf(name, names(), "column"));
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** A reader for data frames, to which options can be added. They have real gaps, so the text NA is a level. */
    public static TableReader reader() {
        return TableReader.defaults();
    }

    /** Learns from the rows as the command line does from a file. */
    public Learnt learn(Learner learner, TableReader reader) {
        Account account = Account.of(read(reader), learner);
        return new Learnt(account.learn(), account.allNotes(Remedy::inJava));
    }

    /** Reads the rows as those of a file would be read, except that each factor declares its levels and scale. */
    public Table read(TableReader reader) {
        return reader.read(asFrame("the data frame"));
    }

    /** These columns as a {@link TableReader} takes them, under the name that stands in its messages. */
    public Frame asFrame(String name) {
        return new ColumnRows(name, this);
    }
}
