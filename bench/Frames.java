import dev.floret.io.frame.Column;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.frame.Tidy;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The library's own calls on a table of factors in memory, to set beside frames.py and frames.R. */
public class Frames {
    public static void main(String[] arguments) throws IOException {
        DataFrame frame = factors(Path.of(arguments[0]));
        String last = frame.names().get(frame.names().size() - 1);
        for (int run = 0; run < 4; run++) {
            long start = System.nanoTime();
            StagedTree model = frame.learn(Learner.defaults(), DataFrame.reader()).model();
            long learnt = System.nanoTime();
            Tidy.predictions(model, last, frame);
            System.out.printf("library learn %.2f predict %.2f%n", (learnt - start) / 1e9, (System.nanoTime() - learnt) / 1e9);
        }
    }

    private static DataFrame factors(Path plainCsv) throws IOException {
        List<String[]> lines = Files.readAllLines(plainCsv).stream().map(line -> line.split(",")).toList();
        return new DataFrame(IntStream.range(0, lines.get(0).length).mapToObj(column -> {
            List<String> cells = lines.stream().skip(1).map(line -> line[column]).toList();
            List<String> levels = cells.stream().distinct().sorted().toList();
            return Column.factor(lines.get(0)[column], levels.toArray(String[]::new), cells.stream().mapToInt(levels::indexOf).toArray());
        }).toList());
    }
}
