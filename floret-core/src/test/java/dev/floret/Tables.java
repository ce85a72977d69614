package dev.floret;

import dev.floret.data.Dataset;
import dev.floret.data.DatasetBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small data sets for tests. */
public final class Tables {
    private Tables() {}

    /** From a header such as "A,B" and rows such as "a,x:3 b,y:1", in which a blank is not recorded. */
    public static Dataset of(String header, String rows) {
        DatasetBuilder builder = Dataset.builder(List.of(header.split(",")));
        for (String row : rows.split(" ")) {
            String[] parts = row.split(":");
            String[] values = parts[0].split(",", -1);
            int[] codes = IntStream.range(0, values.length)
                    .map(i -> values[i].isEmpty() ? Dataset.NOT_RECORDED : builder.code(i, values[i]))
                    .toArray();
            builder.add(codes, Double.parseDouble(parts[1]));
        }
        return builder.build();
    }

    /** Blanks each value of each observation with some probability. The weights must be whole. */
    public static Dataset withGaps(Dataset data, double share, long seed) {
        Random random = new Random(~seed);
        return Dataset.of(data.variables(), sink -> {
            for (int row = 0; row < data.distinctRows(); row++) {
                for (int copy = 0; copy < data.weight(row); copy++) {
                    sink.accept(
                            IntStream.of(data.row(row))
                                    .map(x -> random.nextDouble() < share ? Dataset.NOT_RECORDED : x)
                                    .toArray(),
                            1);
                }
            }
        });
    }

    public static Dataset titanic() {
        try {
            List<String> lines = Files.readAllLines(Path.of(System.getProperty("floret.root"), "examples/titanic.csv"));
            String rows = lines.stream()
                    .skip(1)
                    .map(line -> line.replaceAll(",(\\d+)$", ":$1"))
                    .collect(Collectors.joining(" "));
            return of("Class,Sex,Age,Survived", rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Variables X0, X1, ... with the given numbers of levels, each leaning toward a function of the two before. */
    public static Dataset random(long seed, int rows, int... arities) {
        Random random = new Random(seed);
        DatasetBuilder builder = Dataset.builder(
                IntStream.range(0, arities.length).mapToObj(v -> "X" + v).toList());
        int[] row = new int[arities.length];
        for (int v = 0; v < arities.length; v++) {
            for (int level = 0; level < arities[v]; level++) {
                builder.code(v, "l" + level);
            }
        }
        for (int i = 0; i < rows; i++) {
            for (int v = 0; v < row.length; v++) {
                int leaning = (v > 0 ? row[v - 1] : 0) * (v > 1 ? row[v - 2] + 1 : 1) % arities[v];
                row[v] = random.nextInt(5) < 2 ? leaning : random.nextInt(arities[v]);
            }
            builder.add(row, 1);
        }
        return builder.build();
    }
}
