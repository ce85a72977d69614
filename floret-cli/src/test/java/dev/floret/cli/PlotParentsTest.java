package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.io.ModelFiles;
import dev.floret.model.StagedTree;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlotParentsTest {
    private static final Pattern NODE = Pattern.compile("(?m)^  n(\\d+) \\[label=\"(?:.*?\\\\n)?([^\"]*)\"");
    private static final Pattern EDGE = Pattern.compile("n(\\d+) -> n(\\d+) \\[label=\"([^\"]*)\"");

    @TempDir
    Path folder;

    /** Each history is taken through the picture as a reader would, and must end at its own stage. */
    @ParameterizedTest
    @ValueSource(strings = {"none", "bhc", "hc", "bn", "auto", "bhc --impossible A=l0,B=l1"})
    void thePictureLeadsEachHistoryToItsStage(String search) {
        Floret floret = new Floret(folder);
        Random random = new Random(search.hashCode());
        List<int[]> histories = IntStream.range(0, 27)
                .mapToObj(cell -> new int[] {cell % 3, cell / 3 % 3, cell / 9})
                .filter(history -> history[0] != 0 || history[1] != 1)
                .toList();
        StringBuilder table = new StringBuilder("A,B,C,Y,Freq\n");
        for (int[] history : histories) {
            int ill = 100 + 400 * (history[2] == 0 ? history[0] / 2 : random.nextInt(3));
            String row = "l%d,l%d,l%d,".formatted(history[0], history[1], history[2]);
            table.append(row + "no," + (1000 - ill) + "\n" + row + "yes," + ill + "\n");
        }
        floret.write("t.csv", table.toString());
        floret.run("learn t.csv --order A,B,C,Y -o m.json --search " + search).succeeded();
        floret.run("plot m.json --kind parents --variable Y -o p.dot").succeeded();
        String dot = floret.read("p.dot");
        Map<String, String> labels =
                NODE.matcher(dot).results().collect(Collectors.toMap(node -> node.group(1), node -> node.group(2)));
        List<MatchResult> edges = EDGE.matcher(dot).results().toList();
        Set<String> roots = new HashSet<>(labels.keySet());
        edges.forEach(edge -> roots.remove(edge.group(2)));
        assertThat(roots).hasSize(1);

        StagedTree model = ModelFiles.read(folder.resolve("m.json"));
        for (int[] history : histories) {
            String at = roots.iterator().next();
            while (model.order().contains(labels.get(at))) {
                String from = at;
                String level = "l" + history[model.order().indexOf(labels.get(at))];
                List<MatchResult> taken = edges.stream()
                        .filter(edge ->
                                edge.group(1).equals(from) && edge.group(3).contains(level))
                        .toList();
                assertThat(taken).hasSize(1);
                at = taken.get(0).group(2);
            }
            assertThat(labels.get(at))
                    .isEqualTo(model.stages("Y")
                            .get(model.stratum(3).map().stageOf(history))
                            .name());
        }
    }
}
