package dev.floret.cli;

import dev.floret.io.table.Table;
import dev.floret.io.table.TableReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read a table, spelt the same in every verb that takes DATA. */
final class DataOptions {
    static final String DATA = "A table with a header: CSV (also gzipped) or xlsx. - is standard input.";

    @Option(
            names = "--count",
            paramLabel = "COLUMN",
            description =
                    "The column that counts each row's observations, or 'none'. Default: a numeric Freq or count.")
    @Nullable
    String count;

    @Option(names = "--drop", paramLabel = "COLUMN", split = ",", description = "Leave these columns out.")
    List<String> dropped = new ArrayList<>();

    @Option(
            names = "--bin",
            paramLabel = "COLUMN=N",
            split = ",",
            description = "Cut a numeric column into N bins of equal size.")
    Map<String, Integer> bins = new LinkedHashMap<>();

    @Option(names = "--ignore-case", description = "Join levels that differ only in case.")
    boolean ignoreCase;

    @Option(
            names = "--missing",
            paramLabel = "TOKEN",
            description = "A value that means 'not recorded'. Default: blank and NA.")
    List<String> missing = new ArrayList<>();

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "The field separator, or 'tab'. Default: detected.")
    @Nullable
    String delimiter;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The text encoding. Default: detected.")
    @Nullable
    Charset encoding;

    @Option(names = "--sheet", paramLabel = "SHEET", description = "The workbook's sheet, by name or number.")
    @Nullable
    String sheet;

    /** Reads the named columns, or all if none are named, and notes what was done. */
    Table read(Path file, List<String> columns, Terminal terminal) {
        TableReader reader = reader().withColumns(columns);
        Table table =
                Terminal.isStandardStream(file) ? reader.read(terminal.in(), "standard input") : reader.read(file);
        table.account().notes().forEach(terminal::note);
        return table;
    }

    TableReader reader() {
        TableReader reader = TableReader.defaults().withoutColumns(dropped).withIgnoreCase(ignoreCase);
        if (count != null) {
            reader = count.equals("none") ? reader.withoutCountColumn() : reader.withCountColumn(count);
        }
        for (Map.Entry<String, Integer> bin : bins.entrySet()) {
            reader = reader.withBins(bin.getKey(), bin.getValue());
        }
        reader = missing.isEmpty() ? reader : reader.withMissingTokens(missing);
        reader = delimiter == null ? reader : reader.withDelimiter(character(delimiter));
        reader = encoding == null ? reader : reader.withEncoding(encoding);
        return sheet == null ? reader : reader.withSheet(sheet);
    }

    private static char character(String delimiter) {
        if (delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t")) {
            return '\t';
        }
        if (delimiter.length() != 1) {
            throw new IllegalArgumentException("--delimiter takes one character, or 'tab'");
        }
        return delimiter.charAt(0);
    }
}
