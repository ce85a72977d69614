package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class PlotCommandTest {
    private static final String STROKE =
            Floret.ROOT.resolve("examples/stroke.json").toString();
    private static final List<String> KINDS = List.of("ceg", "tree", "bars", "dag");

    private Floret floret;

    @BeforeEach
    void learn(@TempDir Path folder) {
        floret = new Floret(folder);
        floret.run("learn " + Floret.TITANIC + " --search bhc -o t.json").succeeded();
        floret.run("learn " + Floret.TITANIC + " --search none -o full.json").succeeded();
    }

    @Test
    void aVariableOfManyLevelsDoesNotCrowdOutOtherPoints() {
        StringBuilder table = new StringBuilder("Site,Sex,Y,Freq\n");
        for (int cell = 0; cell < 80; cell++) {
            long ill = Math.round(200 / (1 + Math.exp(2 - 0.1 * (cell / 2) - 0.4 * (cell % 2))));
            String context = "site " + cell / 2 + "," + "fm".charAt(cell % 2);
            table.append(context + ",no," + (200 - ill) + "\n" + context + ",yes," + ill + "\n");
        }
        floret.write("sites.csv", table.toString());
        floret.run("learn sites.csv -o sites.json").succeeded();
        floret.run("plot sites.json --kind points -o sites.svg").succeeded();
        assertThat(floret.read("sites.svg")).contains("Sex = ", "Site = ");
    }

    @Test
    void drawsProbabilitiesGivenEvidence() {
        // Of the 711 survivors, 212 were crew, and 20 of those female.
        assertThat(floret.run("plot full.json --given Survived=Yes -o -").succeeded())
                .contains("<title>Class = Crew: 0.2982</title>", "<title>Sex = Female: 0.09434</title>")
                .doesNotContain("(885)");
        assertThat(floret.run("plot full.json --given Class=Crew --given Age=Child -o -")
                        .failed(1))
                .contains("probability 0");
        assertThat(floret.run("plot full.json --given Age=Child --kind bars -o -")
                        .failed(2))
                .contains("evidence");
    }

    @Test
    void aVariableWithManyParentsIsStillDrawn() {
        floret.run("random --variables 10 --join 0.99 -o wide.json").succeeded();
        assertThat(floret.run("plot wide.json --kind tree --variable X10 -o -").succeeded())
                .contains("likeliest", "data-variable=\"X10\"");
    }

    @Test
    void aStageKeepsItsColourWhenOthersAreJoined() {
        floret.run("edit full.json --join Sex 1 2 -o joined.json").succeeded();
        Pattern edge = Pattern.compile("stroke=\"(#\\w+)\"[^>]*data-stage=\"Sex:4\"");
        assertThat(Stream.of("full", "joined")
                        .map(name -> floret.run("plot " + name + ".json -o -").succeeded())
                        .map(svg -> edge.matcher(svg)
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .group(1))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void theGraphHasEveryPositionAndEdgeOfTheVerbCeg() {
        List<Json> edges = floret.json("ceg t.json").get("edges").items();
        PlotSvg svg = PlotSvg.of(floret, "t.json --unfold");
        assertThat(svg.edges().stream().map(edge -> edge.getAttribute("data-level")))
                .containsExactlyInAnyOrderElementsOf(
                        edges.stream().map(edge -> edge.get("label").text()).toList());
        assertThat(svg.edges().stream().map(edge -> edge.getAttribute("d"))).doesNotHaveDuplicates();
        assertThat(svg.nodes().stream()
                        .map(node -> node.getAttribute("data-position") + node.getAttribute("data-stage")))
                .containsExactlyInAnyOrderElementsOf(floret.json("ceg t.json").get("positions").items().stream()
                        .map(position -> position.get("name").text()
                                + position.get("stage").text())
                        .toList());
        assertThat(svg.texts()).containsSubsequence("Class", "Sex", "Age", "Survived");
    }

    @Test
    void edgesAreAsWideAsTheirFlow() {
        Element crew = PlotSvg.of(floret, "t.json --edge-width 100").edges().stream()
                .filter(edge -> edge.getAttribute("data-level").equals("Crew"))
                .findFirst()
                .orElseThrow();
        assertThat(PlotSvg.number(crew, "stroke-width")).isCloseTo(0.6 + 100 * 885 / 2201.0, within(0.01));
    }

    @Test
    void aStageHasOneColourInEveryPictureAndUsersCanSetIt() {
        Map<String, Set<String>> colours = new TreeMap<>();
        for (String view :
                List.of("", "--kind tree", "--kind bars", "--variable Survived", "--from Class=3rd", "--paths 3")) {
            for (Element node :
                    PlotSvg.of(floret, "t.json --colour Survived:2=123 " + view).nodes()) {
                colours.computeIfAbsent(node.getAttribute("data-stage"), stage -> new HashSet<>())
                        .add(node.getAttribute("fill"));
            }
        }
        assertThat(colours.values()).allMatch(fills -> fills.size() == 1);
        assertThat(colours.get("Survived:2")).containsExactly("#112233");
        assertThat(PlotSvg.of(floret, "full.json --variable Survived --unfold").nodes().stream()
                        .map(node -> node.getAttribute("fill")))
                .hasSize(15)
                .doesNotHaveDuplicates();
    }

    @Test
    void unobservedBranchesAreFoldedUnlessAskedFor() {
        PlotSvg folded = PlotSvg.of(floret, "full.json --kind tree");
        assertThat(folded.levelsOf("Survived")).hasSize(28);
        assertThat(folded.words()).contains("unobserved situation is folded");
        assertThat(PlotSvg.of(floret, "full.json --kind tree --unfold").levelsOf("Survived"))
                .hasSize(32);
        PlotSvg graph = PlotSvg.of(floret, "full.json");
        assertThat(graph.levelsOf("Age")).hasSize(14);
        assertThat(graph.words()).contains("Edges of probability 0");
    }

    @Test
    void aCountThatIsNotAnEdgesOwnIsMarked() {
        // First and second class share a stage of Sex, with 145 + 106 women. The crew, with 23, has its own.
        assertThat(PlotSvg.of(floret, "t.json").texts())
                .contains("(Σ251)", "(23)")
                .doesNotContain("(251)");
        // All that reach one position of Survived are 170 survivors, but they come by several branches.
        assertThat(PlotSvg.of(floret, "t.json").texts()).contains("(170)");
        for (String part : List.of("--kind tree", "--from Class=2nd")) {
            assertThat(PlotSvg.of(floret, "t.json " + part).texts())
                    .contains("(Σ170)")
                    .doesNotContain("(170)");
        }
        assertThat(PlotSvg.of(floret, "full.json").words()).doesNotContain("Σ", "smoothed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ceg", "bars"})
    void theCaptionOwnsUpToSmoothing(String kind) {
        floret.run("learn " + Floret.TITANIC + " --search none --lambda 1 -o m.json")
                .succeeded();
        assertThat(PlotSvg.of(floret, "m.json --kind " + kind).words()).contains("smoothed");
    }

    @Test
    void aLargeTreeHasTheLastEdgesOfEachStageOnce() {
        floret.run("random --variables 7 --max-parents 0 -o m.json").succeeded();
        PlotSvg brief = PlotSvg.of(floret, "m.json --kind tree");
        assertThat(brief.nodes()).hasSize(127);
        assertThat(brief.levelsOf("X7")).hasSize(2);
        assertThat(brief.words()).contains("only one of its nodes").doesNotContain("P(path)");
        assertThat(floret.run("plot m.json --kind tree --unfold -o -").err()).contains("to fit a page");
        assertThat(PlotSvg.of(floret, "m.json --kind tree --unfold").levelsOf("X7"))
                .hasSize(128);
    }

    @Test
    void longNamesAreWrappedWhole() {
        String question = "How often in the last twelve months did you see a doctor";
        String answer = "Less than once a month but more than once a year";
        learn(question + ",B\n" + answer + ",x\nNever,y\n");
        for (String kind : KINDS) {
            PlotSvg svg = PlotSvg.of(floret, "m.json --kind " + kind);
            svg.assertLegible();
            assertThat(svg.words()).contains(question).contains(kind.equals("dag") ? "B" : answer);
            assertThat(svg.texts()).doesNotContain(question, answer);
        }
    }

    @Test
    void theBarsOfManyLevelsAreScaledUp() {
        learn(IntStream.range(0, 50)
                .mapToObj(level -> level + ",100\n")
                .collect(Collectors.joining("", "A,Freq\n", "")));
        PlotSvg svg = PlotSvg.of(floret, "m.json --kind bars");
        svg.assertLegible();
        assertThat(svg.words()).contains("but for 0.05 under A");
        assertThat(PlotSvg.outline(svg.edges().get(1)).getBounds2D().getWidth())
                .isCloseTo(
                        0.02
                                / 0.05
                                * PlotSvg.outline(svg.edges().get(0))
                                        .getBounds2D()
                                        .getWidth(),
                        within(0.02));
    }

    @Test
    void aSubtreeShowsTheProbabilitiesGivenItsPath() {
        PlotSvg svg = PlotSvg.of(floret, "full.json --kind tree --from Class=3rd,Sex=Male --digits 4");
        // Of the 510 men and boys in third class, 13 were boys who survived.
        assertThat(svg.texts()).contains("0.02549").doesNotContain("Class", "Sex");
    }

    @Test
    void aRareRiskNeverReadsAsZero() {
        learn("G,Y,Freq\na,ill,1\na,ok,4999\n");
        for (String kind : List.of("ceg", "tree", "bars")) {
            assertThat(PlotSvg.of(floret, "m.json --hide counts --kind " + kind).texts())
                    .contains("0.0002", "0.9998");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ceg", "tree"})
    void positionsCanBeOrderedByRisk(String kind) {
        learn("G,Y,Freq\na,ill,50\na,ok,50\nb,ill,10\nb,ok,90\nc,ill,90\nc,ok,10\n");
        assertThat(PlotSvg.of(floret, "m.json --kind " + kind).levelsOf("G")).containsExactly("a", "b", "c");
        PlotSvg svg = PlotSvg.of(floret, "m.json --risk Y=ill --kind " + kind);
        assertThat(svg.levelsOf("G")).containsExactly("c", "a", "b");
        assertThat(svg.nodes().stream()
                        .sorted(Comparator.comparingDouble(
                                node -> PlotSvg.outline(node).getBounds2D().getY()))
                        .map(node -> node.getAttribute("data-stage")))
                .containsSubsequence("Y:3", "Y:1", "Y:2");
    }

    @Test
    void aWhiskerSpansWilsonsInterval() {
        learn("G,Y,Freq\na,ok,20\nb,ok,19\nb,ill,1\n");
        List<Rectangle2D> marks = PlotSvg.of(floret, "m.json --kind bars").edges().stream()
                .filter(mark -> (mark.getAttribute("data-stage") + mark.getAttribute("data-level")).equals("Y:1ill"))
                .map(mark -> PlotSvg.outline(mark).getBounds2D())
                .toList();
        assertThat(marks.get(2).getWidth() / marks.get(0).getWidth()).isCloseTo(0.161125, within(0.001));
    }

    @Test
    void differencesMarkJustTheSituationsWhoseStagesChanged() {
        learn("G,Y,Freq\na,ill,50\na,ok,50\nb,ill,51\nb,ok,49\nc,ill,99\nc,ok,1\n");
        floret.run("learn d.csv --search bhc -o joined.json").succeeded();
        assertThat(PlotSvg.of(floret, "m.json --other joined.json").all("path").stream()
                        .map(path -> path.getAttribute("data-other-stage"))
                        .filter(stage -> !stage.isEmpty()))
                .containsExactly("Y:1", "Y:1");
        assertThat(floret.run("plot m.json --other t.json -o x.svg").failed(1)).contains("event trees differ");

        floret.run("learn d.csv --search none --order Y,G -o reversed.json").succeeded();
        assertThat(PlotSvg.of(floret, "m.json --kind dag --other reversed.json").all("title").stream()
                        .map(Element::getTextContent))
                .contains("G to Y: first", "Y to G: second");
    }

    @Test
    void whatIsTooLargeGivesWayToAPartThatSaysSo() {
        Floret.Result result = floret.run("plot t.json --limit 5 -o -");
        assertThat(result.err()).contains("limit of 5 nodes", "Only Survived is drawn");
        assertThat(PlotSvg.of(result.succeeded()).words()).contains("Only Survived is drawn");
        assertThat(PlotSvg.of(floret, "t.json --kind bars --limit 3 --variable Survived")
                        .words())
                .contains("only the 3");
        assertThat(PlotSvg.of(floret, "t.json --kind dag --limit 2").words()).contains("leaves out 2 variables");
        // The 670 men of the crew and 387 of third class who died, of 2,201.
        assertThat(PlotSvg.of(floret, "full.json --paths 2").words()).contains("2 paths, with probability 0.48");
        assertThat(floret.run("plot t.json --unfold -o -").err()).isEmpty();
    }

    @Test
    void aModelOfManyVariablesShowsOneOverItsParentsInFull() {
        String header = IntStream.range(0, 20).mapToObj(v -> "X" + v).collect(Collectors.joining(","));
        floret.write("d.csv", header + "\n" + ("a,".repeat(19) + "a\n" + "b,".repeat(19) + "b\n").repeat(50));
        floret.run("learn d.csv --search bn -o m.json").succeeded();
        Floret.Result result = floret.run("plot m.json -o -");
        assertThat(result.err())
                .contains("20 variables are too many", "summed out")
                .doesNotContain("likeliest");
        PlotSvg.of(result.succeeded()).assertLegible();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ceg", "tree", "bars"})
    void aStageThatSpansVariablesHasOneName(String kind) {
        floret.write("d.csv", "A,B,Freq\nx,x,25\nx,y,25\ny,x,25\ny,y,25\n");
        floret.run("learn d.csv --search ahc --across-variables -o m.json").succeeded();
        PlotSvg svg = PlotSvg.of(floret, "m.json --kind " + kind);
        assertThat(svg.nodes()).allMatch(node -> node.getAttribute("data-stage").equals("A:1"));
        assertThat(svg.texts()).contains("A:1").doesNotContain("1");
    }

    @Test
    void aHandWrittenTreeKeepsItsStages() {
        for (String kind : List.of("ceg", "tree")) {
            PlotSvg svg =
                    PlotSvg.of(floret, Floret.quote(Floret.ROOT.resolve("examples/resit.json")) + " --kind " + kind);
            assertThat(svg.nodes().stream().map(node -> node.getAttribute("data-stage")))
                    .containsExactly("exam", "choice", "exam");
            svg.assertLegible();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "--font-size 20 --node-size 4",
                "--font-size 4 --node-size 40 --edge-width 40 --digits 9 --title T"
            })
    void noLabelsOverlapOnTheTitanic(String style) {
        for (String kind : KINDS) {
            PlotSvg.of(floret, "t.json --kind " + kind + " " + style).assertLegible();
        }
        for (String view : List.of("--risk Survived=No --positions", "--other full.json", "--depth 2", "--paths 7")) {
            PlotSvg.of(floret, "t.json " + view + " " + style).assertLegible();
            PlotSvg.of(floret, "t.json --kind tree " + view + " " + style).assertLegible();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void noLabelsOverlapOnRandomModels(int seed) {
        Random random = new Random(seed);
        int[] arities = random.ints(3, 1, 7).toArray();
        int[] lengths = random.ints(3, 1, 70).toArray();
        StringBuilder table = new StringBuilder("A," + "W".repeat(lengths[0]) + ",C c c c c\n");
        for (int row = 0; row < 80; row++) {
            for (int v = 0; v < 3; v++) {
                int level = random.nextInt(1 + random.nextInt(arities[v]));
                table.append("M".repeat(1 + lengths[v] * level / 5)).append(v < 2 ? "," : "\n");
            }
        }
        floret.write("d.csv", table.toString());
        floret.run("learn d.csv -o m.json --search " + (seed % 2 == 0 ? "bhc" : "none"))
                .succeeded();
        KINDS.forEach(kind -> PlotSvg.of(floret, "m.json --kind " + kind).assertLegible());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -o x.jpg                       | 2 | cannot tell the format
            -o x.svg --kind tre            | 2 | tree
            -o - --format png              | 2 | needs a file
            -o x.svg --kind dag --paths 3  | 2 | does not go with
            -o x.svg --level 0.9           | 2 | only with --kind bars
            -o x.svg --palette red         | 2 | is no colour
            -o x.svg --font-size NaN       | 2 | from 1 to 200
            -o x.svg --depth 0             | 2 | 1 or more
            -o x.svg --colour Sex:9=fff    | 1 | Sex:1
            -o x.svg --risk Survived=Yse   | 1 | Yes
            -o x.svg --from Sex=Male       | 1 | needs a level of
            -o x.svg --font t.json         | 1 | TrueType
            -o x.png --dpi 2400            | 1 | lower the dpi
            -o missing/x.svg               | 1 | no folder
            """)
    void badOptionsGetOneLineAndNoFile(String options, int code, String message) {
        assertThat(floret.run("plot t.json " + options).failed(code)).contains(message);
        assertThat(floret.folder().toFile().list()).containsExactlyInAnyOrder("t.json", "full.json");
    }

    @Test
    void pointsAreDrawnLegiblyInEveryFormat() {
        PlotSvg.of(floret, STROKE + " --kind points").assertLegible();
        Path twoTotals = Floret.ROOT.resolve("floret-io/src/test/resources/dev/floret/io/version-2/totals.json");
        PlotSvg.of(floret, twoTotals + " --kind points").assertLegible();
        for (String format : List.of("png", "pdf", "dot", "tikz")) {
            floret.run("plot " + STROKE + " --kind points -o p." + format).succeeded();
        }
        assertThat(floret.read("p.tikz")).contains("8 or more", "+4");
        assertThat(floret.run("plot t.json --kind points -o x.svg").failed(1))
                .contains("no variable of this model has points");
    }

    /** Run with -Dfloret.redraw to bring the pictures up to date. */
    @Test
    void thePicturesInTheDocsAreCurrent() throws IOException {
        Path docs = Floret.ROOT.resolve("docs");
        String page = Files.readString(docs.resolve("reference/pictures.md"));
        page.lines()
                .filter(line -> line.startsWith("$ floret "))
                .map(line -> line.substring("$ floret ".length()).replace("examples/titanic.csv", Floret.TITANIC))
                .map(command -> command.replace("examples/stroke.json", STROKE))
                .forEach(command -> floret.run(command).succeeded());
        List<String> names = Pattern.compile("\\(\\.\\./pictures/(.*?)\\)")
                .matcher(page)
                .results()
                .map(link -> link.group(1))
                .toList();
        for (String name : names) {
            Path kept = docs.resolve("pictures").resolve(name);
            if (Boolean.getBoolean("floret.redraw")) {
                Files.writeString(kept, floret.read(name));
            }
            assertThat(Files.readString(kept).equals(floret.read(name)))
                    .as("%s is current; -Dfloret.redraw draws it again", kept)
                    .isTrue();
        }
        assertThat(docs.resolve("pictures").toFile().list()).containsExactlyInAnyOrderElementsOf(names);
    }

    private void learn(String table) {
        floret.write("d.csv", table);
        floret.run("learn d.csv --search none -o m.json").succeeded();
    }
}
