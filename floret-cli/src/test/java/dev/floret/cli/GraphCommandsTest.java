package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The verbs ceg and geometry, and hand-written trees in the other verbs. */
class GraphCommandsTest {
    private static final String COLLIDER = example("collider.json");
    private static final String RESIT = example("resit.json");

    private final Floret floret;

    GraphCommandsTest(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    @Test
    void evidenceRunsBackThroughTheGraph() {
        Json graph = floret.json("ceg " + RESIT + " --given Resit=pass --matrix");
        assertThat(graph.get("evidenceProbability").number()).isCloseTo(1 / 3.0 * 0.75 * 2 / 3, within(1e-15));
        assertThat(graph.get("edges").items().stream()
                        .map(edge -> edge.get("probability").number()))
                .containsExactly(0.0, 1.0, 0.0, 1.0, 1.0, 0.0);
        assertThat(graph.get("matrix").items().get(0).numbers()).containsExactly(0, 1, 0, 1);
        assertThat(floret.run("ceg " + RESIT + " --given Exam=pass --given Next=stay")
                        .failed(1))
                .contains("has probability 0");
    }

    @Test
    void aTreeWhoseStageSpansVariablesIsFittedSavedAndAsked() {
        Json fit = floret.json("learn " + example("resit.csv") + " --start " + RESIT + " -o fitted.json");
        assertThat(fit.get("df").number()).isEqualTo(2);
        assertThat(fit.get("logLik").number())
                .isCloseTo(
                        81 * Math.log(81 / 120.0)
                                + 39 * Math.log(39 / 120.0)
                                + 10 * Math.log(1 / 3.0)
                                + 20 * Math.log(2 / 3.0),
                        within(1e-10));
        assertThat(floret.json("prob fitted.json Resit=pass --given Next=stay")
                        .get("probability")
                        .number())
                .isCloseTo(81 / 120.0, within(1e-15));
        assertThat(floret.json("show fitted.json").get("df").number()).isEqualTo(2);
        assertThat(floret.run("learn " + example("resit.csv") + " --start " + RESIT + " --search bhc")
                        .failed(2))
                .contains("stage 'exam' spans 'Exam', 'Resit'");
    }

    @Test
    void aTreeWithShortPathsStartsASearch() {
        floret.write(
                "tree.json",
                tree("{'stage':'a','variable':'Smokes','edges':[{'label':'no'},{'label':'yes','to':"
                        + "{'stage':'b','variable':'Brand','edges':[{'label':'p'},{'label':'q'}]}}]}"));
        floret.write("data.csv", "Smokes,Brand,Freq\nno,,4\nyes,p,3\nyes,q,1\n");
        assertThat(floret.json("learn data.csv --start tree.json --search bhc -o model.json")
                        .get("n")
                        .number())
                .isEqualTo(8);
        assertThat(floret.json("prob model.json Brand=p").get("probability").number())
                .isCloseTo(3 / 8.0, within(1e-15));
        assertThat(floret.json("ceg model.json").get("nodeCount").number()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'stage':'s','edges':[{'label':'a'},{'label':'a'}]} | tree.edges[1] repeats the label 'a'",
                "{'stage':'s','edges':[{'label':'a','too':null}]} | tree.edges[0] has the field 'too'",
                "{'stage':'s','edges':[]} | the vertex at the root has no edges",
                "{'edges':[{'label':'a'}]} | tree lacks \"stage\"",
                "{'stage':'s','edges':[{'label':'a','to':{'stage':'s','edges':[{'label':'b'}]}}]} | different labels",
                "{'stage':'s','edges':[{'label':'a'}]},'probabilities':{'s':{'a':'half'}} | neither a number nor a fraction",
                "{'stage':'s','edges':[{'label':'a'}]},'probabilities':{'s':{'a':'1/0'}} | negative or not finite"
            })
    void faultsInATreeAreNamed(String vertex, String message) {
        assertThat(floret.run("ceg -", tree(vertex)).failed(1)).contains(message);
    }

    @Test
    void deepTreesWorkUpToTheLimitAndAreRefusedPastIt() {
        floret.write("deep.json", tosses(300));
        String header = IntStream.rangeClosed(1, 300).mapToObj(v -> "X" + v).collect(Collectors.joining(","));
        floret.write("rows.csv", header + "\n" + "b,".repeat(299) + "a\n");
        floret.run("learn rows.csv --start deep.json -o fitted.json").succeeded();
        assertThat(floret.json("geometry fitted.json").get("positions").number())
                .isEqualTo(300);
        assertThat(floret.run("ceg -", tosses(301)).failed(1)).contains("300 edges deep");
        assertThat(floret.run("ceg -", tosses(50_000)).failed(1)).contains("past a limit");
    }

    @Test
    void verdictsNeedNoPositiveProbabilities() {
        floret.run("learn " + Floret.TITANIC + " --search none -o full.json").succeeded();
        Json geometry = floret.json("geometry full.json");
        assertThat(geometry.get("verdicts").get("regular").bool()).isTrue();
        assertThat(geometry.get("psi").isNull()).isTrue();
        assertThat(geometry.get("notes").items())
                .singleElement()
                .satisfies(note -> assertThat(note.text()).contains("'Child' has probability 0 in stage 'Age:"));
        assertThat(floret.run("geometry full.json --parameters").failed(1)).contains("has probability 0");
        assertThat(floret.run("geometry -", tosses(2)).succeeded()).startsWith("A curved exponential family");
    }

    @Test
    void aNetworkTooLargeForItsGraphIsJudgedByItsArcs() {
        String blocks = IntStream.range(0, 80)
                .mapToObj(v -> "variable V" + v + " { type discrete [ 2 ] { a, b }; }\n")
                .collect(Collectors.joining());
        String tables = IntStream.range(0, 40)
                .mapToObj(v -> "probability ( V" + v + " ) { table 0.5, 0.5; }\n")
                .collect(Collectors.joining());
        String children = IntStream.range(0, 40)
                .mapToObj(v -> "probability ( V" + (v + 40) + " | V" + v + " ) { (a) 0.1, 0.9; (b) 0.7, 0.3; }\n")
                .collect(Collectors.joining());
        floret.write("wide.bif", "network wide { }\n" + blocks + tables + children);
        Json geometry = floret.json("geometry wide.bif");
        assertThat(geometry.get("dimension").number()).isEqualTo(120);
        assertThat(geometry.get("verdicts").get("regular").bool()).isTrue();
        assertThat(geometry.get("verdicts").get("simple").bool()).isFalse();
        assertThat(geometry.get("network").get("simpleOrder").items()).hasSize(80);
    }

    @Test
    void theMapsBackGiveEdgeProbabilities() {
        Json geometry =
                floret.json("geometry " + COLLIDER + " --from-eta 0,0,0,0,0,0,0 --from-leaves .1,.1,.1,.1,.1,.1,.1,.3");
        assertThat(geometry.get("psiFromEta").number()).isCloseTo(Math.log(8), within(1e-15));
        assertThat(geometry.get("fromLeaves")
                        .items()
                        .get(0)
                        .get("probabilities")
                        .get("0")
                        .number())
                .isCloseTo(0.4, within(1e-15));
        assertThat(floret.run("geometry " + COLLIDER + " --from-eta 1,2").failed(1))
                .contains("7 natural parameters");
    }

    @ParameterizedTest
    @CsvSource({"geometry", "geometry --arities 1", "geometry [A] --formulas", "geometry [A", "geometry a.json --list"})
    void badUsageIsRefused(String line) {
        assertThat(floret.run(line).failed(2)).isNotEmpty();
    }

    private static String tosses(int depth) {
        return tree(
                "{'stage':'s','edges':[{'label':'a'},{'label':'b','to':".repeat(depth) + "null" + "}]}".repeat(depth));
    }

    private static String tree(String vertex) {
        return ("{'tree':" + vertex + "}").replace('\'', '"');
    }

    private static String example(String name) {
        return Floret.quote(Floret.ROOT.resolve("examples/" + name));
    }
}
