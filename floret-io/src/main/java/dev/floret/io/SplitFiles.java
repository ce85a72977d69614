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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Splits a table by its rows. */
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
                .map(test -> split(
                        table,
                        reader,
                        variables,
                        number -> number <= Integer.MAX_VALUE && Arrays.binarySearch(test, (int) number) >= 0))
                .toList();
    }

    /**
     * The splits of cross-validation in which each row stays whole. Survey weights need that: under
     * {@link Split#folds} a heavy respondent would be both learnt from and tested on. Row order plays no part.
     */
    public static List<Split> folds(Path table, TableReader reader, List<Variable> variables, int folds, long seed) {
        // Rows are ranked by a hash of what they hold.
        List<Long> hashes = new ArrayList<>();
        try (ModelRows rows = reader.open(table, variables)) {
            while (rows.next()) {
                long hash = Double.doubleToLongBits(rows.text().weight());
                for (int outcome : rows.outcomes()) {
                    hash = new SplittableRandom(hash).nextLong() + outcome;
                }
                hashes.add(hash);
            }
        }
        int[] foldOfRank = Split.deal(hashes.size(), folds, seed);
        List<Integer> ranked = IntStream.range(0, hashes.size())
                .boxed()
                .sorted(Comparator.comparing(hashes::get))
                .toList();
        int[] foldOfRow = new int[hashes.size()];
        IntStream.range(0, hashes.size()).forEach(rank -> foldOfRow[ranked.get(rank)] = foldOfRank[rank]);
        return IntStream.range(0, folds)
                .mapToObj(fold -> split(table, reader, variables, number -> foldOfRow[(int) number - 1] == fold))
                .toList();
    }

    private static Split split(Path table, TableReader reader, List<Variable> variables, LongPredicate isTest) {
        return new Split(part(table, reader, variables, isTest.negate()), part(table, reader, variables, isTest));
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
