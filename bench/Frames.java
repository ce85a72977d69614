import dev.floret.io.frame.Column;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.frame.Tidy;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Times the library's own calls as frames.py and frames.R time the packages: Frames.java TABLE.csv */
public class Frames {
    private static final int RUNS = 3;

    public static void main(String[] arguments) throws IOException {
        List<Column> factors = factors(Path.of(arguments[0]));
        for (String kind : List.of("factors", "text", "numbers")) {
            DataFrame frame = new DataFrame(
                    factors.stream().map(factor -> as(kind, factor)).toList());
            StagedTree model = learn(frame);
            String last = frame.names().get(factors.size() - 1);
            System.out.printf(
                    "library %s learn %.2f predict %.2f%n",
                    kind, leastSeconds(() -> learn(frame)), leastSeconds(() -> Tidy.predictions(model, last, frame)));
        }
    }

    private static StagedTree learn(DataFrame frame) {
        return frame.learn(Learner.defaults(), DataFrame.reader()).model();
    }

    private static double leastSeconds(Runnable call) {
        long least = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            call.run();
            least = Math.min(least, System.nanoTime() - start);
        }
        return least / 1e9;
    }

    private static Column as(String kind, Column factor) {
        return switch (kind) {
            case "text" -> Column.text(factor.name(), factor.levels(), factor.codes());
            case "numbers" ->
                Column.numbers(
                        factor.name(),
                        Arrays.stream(factor.codes()).asDoubleStream().toArray());
            default -> factor;
        };
    }

    private static List<Column> factors(Path plainCsv) throws IOException {
        List<String[]> lines = Files.readAllLines(plainCsv).stream()
                .map(line -> line.split(","))
                .toList();
        return IntStream.range(0, lines.get(0).length)
                .mapToObj(column -> {
                    List<String> cells =
                            lines.stream().skip(1).map(line -> line[column]).toList();
                    List<String> levels = cells.stream().distinct().sorted().toList();
                    return Column.factor(
                            lines.get(0)[column],
                            levels.toArray(String[]::new),
                            cells.stream().mapToInt(levels::indexOf).toArray());
                })
                .toList();
    }
}
