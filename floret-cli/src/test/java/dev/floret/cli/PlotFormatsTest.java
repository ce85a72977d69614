package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Font;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each format holds awkward text as text, and the programs that read it accept it. */
class PlotFormatsTest {
    private static final List<String> LEVELS = List.of(
            "(0,5]", "say \"no\"", "Zürich", "<5 & up", "a=b", "50%_$", "</script>", "=1+1", "\\N{#}^~", "&lt;--");

    private Floret floret;

    @BeforeEach
    void learn(@TempDir Path folder) {
        floret = new Floret(folder);
        floret.write(
                "d.csv",
                LEVELS.stream()
                        .map(level -> "\"" + level.replace("\"", "\"\"") + "\"," + level.length() % 2 + "\n")
                        .collect(Collectors.joining("", "A&<_,B\n", "")));
        floret.run("learn d.csv --search none -o m.json").succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ceg", "tree", "bars"})
    void svgAndPdfShowLevelsAsText(String kind) throws IOException {
        PlotSvg svg = PlotSvg.of(floret, "m.json --kind " + kind);
        assertThat(svg.texts()).containsAll(LEVELS);
        assertThat(svg.edges().stream().map(edge -> edge.getAttribute("data-level")))
                .containsAll(LEVELS);
        floret.run("plot m.json -o m.pdf --kind " + kind).succeeded();
        try (PDDocument pdf = Loader.loadPDF(file("m.pdf").toFile())) {
            assertThat(new PDFTextStripper().getText(pdf)).contains(LEVELS);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ceg", "tree", "bars", "dag"})
    void graphvizReadsTheDot(String kind) throws Exception {
        assumeInstalled("dot");
        floret.run("plot m.json -o m.dot --kind " + kind).succeeded();
        assertThat(execute("dot", "-Tsvg", "-om.svg", "m.dot")).isEmpty();
        // Without its document type, the parser has nothing to fetch.
        String words = PlotSvg.of(floret.read("m.svg").replaceFirst("(?s)<!DOCTYPE.*?>", ""))
                .words();
        assertThat(words).contains("A&<_").contains(kind.equals("dag") ? List.of("B") : LEVELS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ceg", "bars"})
    void latexCompilesTheTikz(String kind) throws Exception {
        assumeInstalled("pdflatex");
        floret.run("plot m.json -o m.tex --kind " + kind).succeeded();
        floret.run("plot m.json -o m.tikz --kind " + kind).succeeded();
        assertThat(floret.read("m.tex")).contains(floret.read("m.tikz"));
        execute("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "m.tex");
        try (PDDocument pdf = Loader.loadPDF(file("m.pdf").toFile())) {
            assertThat(pdf.getNumberOfPages()).isOne();
            assertThat(new PDFTextStripper().getText(pdf)).contains(LEVELS);
        }
    }

    @Test
    void latexCompilesGreekAndCyrillic() throws Exception {
        assumeInstalled("pdflatex");
        floret.write("d.csv", "Ηλικία\nМосква\nŁódź ≥ 1\nĦamrun\n");
        floret.run("learn d.csv -o m.json").succeeded();
        floret.run("plot m.json -o m.tex").succeeded();
        assertThat(execute("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "m.tex"))
                .contains("1 page");
    }

    @Test
    void latexCompilesTheFormulasOfGeometryWithinTheMargins() throws Exception {
        assumeInstalled("pdflatex");
        floret.run("learn d.csv --search bhc --lambda 1 -o m.json").succeeded();
        String formulas = floret.run("geometry m.json --latex --formulas --constraints --polynomials --parameters")
                .succeeded();
        floret.write("g.tex", "\\documentclass{article}\\begin{document}\n" + formulas + "\n\\end{document}\n");
        assertThat(execute("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "g.tex"))
                .contains("Output written")
                .doesNotContain("Overfull");
    }

    @Test
    void aPngHasTheSizeAndColoursAskedFor() throws IOException {
        floret.run("plot m.json -o m.png --width 127 --dpi 100 --palette ff0000")
                .succeeded();
        BufferedImage image = ImageIO.read(file("m.png").toFile());
        assertThat(image.getWidth()).isBetween(500, 501);
        assertThat(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                .contains(0xffff0000, 0xffffffff);
    }

    @ParameterizedTest
    @ValueSource(strings = {"svg", "png", "pdf", "dot", "tikz"})
    void anotherProcessWithNoFontsOrDisplayWritesTheSameBytes(String format) throws Exception {
        floret.run("plot m.json --dpi 50 -o here." + format).succeeded();
        String loaded = runAlone("plot", "m.json", "--dpi", "50", "-o", "there." + format);
        assertThat(file("there." + format)).hasSameBinaryContentAs(file("here." + format));
        assertThat(loaded).doesNotContain("SunFontManager", "FileSystemFontProvider", "XToolkit");
    }

    static boolean hasFontFor(String text) {
        return new Font(Font.SANS_SERIF, Font.PLAIN, 1).canDisplayUpTo(text) < 0;
    }

    @Test
    void lettersThatTheFontLacksComeFromAnInstalledOne() throws Exception {
        assumeTrue(hasFontFor("一川"), "no Chinese font is installed");
        // One stroke across, and three down.
        Rectangle2D across =
                dev.floret.draw.scene.Font.standard().outline("一", 5, 20, 10).getBounds2D();
        Rectangle2D down =
                dev.floret.draw.scene.Font.standard().outline("川", 5, 20, 10).getBounds2D();
        assertThat(across.getWidth()).isGreaterThan(3 * across.getHeight());
        assertThat(down.getHeight()).isGreaterThan(7);
        assertThat(new Rectangle2D.Double(5, 10, 10, 12).contains(across.createUnion(down)))
                .isTrue();

        floret.write("d.csv", "A\n東京\nParis\n");
        floret.run("learn d.csv -o m.json").succeeded();
        for (String format : List.of("png", "pdf", "tikz")) {
            floret.run("plot m.json -o m." + format).succeeded();
        }
    }

    @Test
    void lettersThatNoFontHasAreKeptInSvgAndRefusedElsewhere() {
        // Unicode has assigned nothing here.
        String unknown = Character.toString(0x50000);
        floret.write("d.csv", "A\n" + unknown + "\nParis\n");
        floret.run("learn d.csv -o m.json").succeeded();
        assertThat(PlotSvg.of(floret, "m.json").texts()).contains(unknown);
        assertThat(floret.run("plot m.json -o m.pdf").failed(1)).contains("no font on this machine");
        assertThat(file("m.pdf")).doesNotExist();
    }

    @Test
    void otherVerbsLoadNothingThatDraws() throws Exception {
        for (String loaded : List.of(runAlone("show", "m.json"), runAlone("--help"))) {
            assertThat(loaded)
                    .contains("dev.floret.cli.Main")
                    .doesNotContain("dev.floret.draw", "org.apache.pdfbox", "java.awt");
        }
    }

    /** Runs the command in a JVM of its own, which lists the classes that it loads. */
    private String runAlone(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-XX:TieredStopAtLevel=1",
                "-Duser.language=tr",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        return execute(command.toArray(String[]::new));
    }

    private String execute(String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(floret.folder().toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private static void assumeInstalled(String program) {
        boolean found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
        if (!found) {
            System.err.println("Skipped a test of pictures, since " + program + " is not installed.");
        }
        assumeTrue(found, program + " is not installed");
    }

    private Path file(String name) {
        return floret.folder().resolve(name);
    }
}
