package dev.floret.io.table;

import dev.floret.data.Variable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Small tables for the tests of this package. */
final class Tables {
    static final TableReader READER = TableReader.defaults();

    private Tables() {}

    static Table read(String text) {
        return read(READER, text);
    }

    static Table read(TableReader reader, String text) {
        return read(reader, text.getBytes(StandardCharsets.UTF_8));
    }

    static Table read(TableReader reader, byte[] bytes) {
        return reader.read(new ByteArrayInputStream(bytes), "t.csv");
    }

    static TableRows open(TableReader reader, String text) {
        return reader.open(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), "t.csv");
    }

    static List<String> names(Table table) {
        return Variable.names(table.data().variables());
    }

    static List<String> levels(Table table, int column) {
        return table.data().variables().get(column).levels();
    }

    static String rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(i -> row.apply(i) + "\n").collect(Collectors.joining());
    }

    static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream compressed = new GZIPOutputStream(bytes)) {
            compressed.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }
}
