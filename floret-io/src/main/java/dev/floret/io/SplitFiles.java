package dev.floret.io;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Names;
import dev.floret.data.Split;
import dev.floret.data.Variable;
import dev.floret.io.json.Json;
import dev.floret.io.json.JsonText;
import dev.floret.io.table.ModelRows;
import dev.floret.io.table.TableReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;

/** Reads given splits of a table. */
public final class SplitFiles {
    private SplitFiles() {}

    /**
     * Splits a table as a JSON file says. That holds a list of lists of test rows, which are the table's
     * rows of data numbered from 1, or an object with such a list under the table's file name, less any endings.
     *
     * @param variables those of the whole table
     */
    public static List<Split> read(Path file, Path table, TableReader reader, List<Variable> variables) {
        long rows;
        try (ModelRows all = reader.open(table, variables)) {
            all.collect(number -> false);
            rows = all.rowsRead();
        }
        return testRows(file, String.valueOf(table.getFileName()), (int) Math.min(Integer.MAX_VALUE - 1, rows)).stream()
                .map(test -> {
                    LongPredicate isTest =
                            number -> number <= Integer.MAX_VALUE && Arrays.binarySearch(test, (int) number) >= 0;
                    return new Split(
                            part(table, reader, variables, isTest.negate()), part(table, reader, variables, isTest));
                })
                .toList();
    }

    private static Dataset part(Path table, TableReader reader, List<Variable> variables, LongPredicate wanted) {
        try (ModelRows rows = reader.open(table, variables)) {
            return rows.collect(wanted).conformTo(variables);
        }
    }

    private static List<int[]> testRows(Path file, String table, int rows) {
        try (InputStream input = Files.newInputStream(file)) {
            Json document = JsonText.read(input);
            Json lists = document.isObject()
                    ? document.get(key(table, List.copyOf(document.fields().keySet())))
                    : document;
            if (lists.items().isEmpty()) {
                throw lists.error("holds no split");
            }
            return lists.items().stream()
                    .map(list ->
                            Arrays.stream(list.indices(1, rows + 1)).sorted().toArray())
                    .toList();
        } catch (IOException e) {
            throw FileErrors.of("read", file, e);
        } catch (FloretException e) {
            throw new FloretException("cannot read the splits " + file + ": " + e.getMessage(), e);
        }
    }

    private static String key(String table, List<String> keys) {
        String name = table;
        while (Names.find(name, keys) < 0 && name.lastIndexOf('.') > 0) {
            name = name.substring(0, name.lastIndexOf('.'));
        }
        return keys.get(Names.indexOf(name, keys, "table"));
    }
}
