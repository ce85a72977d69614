package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.floret.data.FloretException;
import dev.floret.io.AtomicFile;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The limits of docs/reference/limits.md, and runs that end early. */
class LimitsTest {
    private Floret floret;

    @BeforeEach
    void start(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    @Test
    void aTableMayHaveTwentyThousandColumnsAndHalfAsManyVariables() {
        assertThat(floret.run("learn - --order X1,X20000", table(20_000)).succeeded())
                .contains("X20000");
        assertThat(floret.run("learn -", table(20_001)).failed(1)).contains("more than 20000 columns");
        assertThat(floret.run("learn -", table(10_001)).failed(1)).contains("the limit is 10000");
    }

    @Test
    void rowsAndLevelsHaveALength() {
        IntFunction<String> table = length -> "A,B\nx,u\ny," + "v".repeat(length) + "\n";
        assertThat(floret.run("learn - --order A", table.apply(3_999_999)).code())
                .isZero();
        assertThat(floret.run("learn - --order A", table.apply(4_000_000)).failed(1))
                .contains("line 3", "4000000 characters");
        assertThat(floret.run("learn - --order A", table.apply(9_000_000)).failed(1))
                .contains("line 3", "4000000 characters");
        assertThat(floret.run("learn -", table.apply(10_000)).code()).isZero();
        assertThat(floret.run("learn -", table.apply(10_001)).failed(1)).contains("line 3", "10000 characters");
    }

    @Test
    void gzipIsUnpackedOnce() throws IOException {
        try (OutputStream twice = new GZIPOutputStream(
                new GZIPOutputStream(Files.newOutputStream(floret.folder().resolve("x.gz"))))) {
            twice.write("{}".getBytes(UTF_8));
        }
        assertThat(floret.run("learn x.gz").failed(1)).contains("gzipped more than once");
        assertThat(floret.run("show x.gz").failed(1)).contains("gzipped more than once");
    }

    @Test
    void aWorkbookIsMeasuredBeforeItIsRead() throws Exception {
        try (ZipArchiveOutputStream zip =
                new ZipArchiveOutputStream(floret.folder().resolve("huge.xlsx"))) {
            ZipArchiveEntry sheet = new ZipArchiveEntry("xl/worksheets/sheet1.xml");
            sheet.setMethod(ZipEntry.DEFLATED);
            sheet.setSize(5L << 30);
            sheet.setCompressedSize(2);
            sheet.setCrc(0);
            zip.addRawArchiveEntry(sheet, new ByteArrayInputStream(new byte[2]));
        }
        assertThat(floret.run("learn huge.xlsx").failed(1)).contains("unpacks to more than 4 GB");
        try (ZipOutputStream zip =
                new ZipOutputStream(Files.newOutputStream(floret.folder().resolve("texts.xlsx")))) {
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            zip.write(new byte[20 << 20]);
        }
        assertThat(refusalInASmallHeap("learn", "texts.xlsx"))
                .contains("the workbook would take more than", "FLORET_JAVA_OPTS=-Xmx8g", "CSV");
    }

    @Test
    void aSmallHeapRefusesWhatWouldFillIt() throws Exception {
        floret.write("objects.json", "[" + "{},".repeat(3_000_000) + "{}]");
        assertThat(refusalInASmallHeap("show", "objects.json")).contains("the JSON would take more than", "the limit");
    }

    @Test
    void aSmallHeapRefusesTooManyGaps() throws Exception {
        Random random = new Random(1);
        StringBuilder table =
                new StringBuilder(IntStream.range(0, 40).mapToObj(v -> "V" + v).collect(Collectors.joining(",")));
        for (int cell = 0; cell < 40 * 30_000; cell++) {
            table.append(cell % 40 == 0 ? "\n" : ",")
                    .append(List.of("a", "b", "c", "").get(random.nextInt(4)));
        }
        floret.write("gaps.csv", table.toString());
        assertThat(refusalInASmallHeap("learn", "gaps.csv", "--search=bn")).contains("rows with gaps", "the limit");
    }

    private String refusalInASmallHeap(String... arguments) throws Exception {
        List<String> launch = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        Process java = new ProcessBuilder(
                        Stream.concat(launch.stream(), Stream.of(arguments)).toList())
                .directory(floret.folder().toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(java.getInputStream().readAllBytes(), UTF_8);
        assertThat(java.waitFor()).isEqualTo(1);
        return output;
    }

    @Test
    void aQueryMayHaveThousandsOfTerms() {
        floret.run("random --variables 2000 --max-parents 1 -o m.json").succeeded();
        assertThat(floret.json("prob m.json " + joined(2_000, v -> "X" + v + "=1|2"))
                        .get("probability")
                        .number())
                .isBetween(1 - 1e-9, 1 + 1e-9);
    }

    @Test
    void aVariableMayDependOnThousandsOfOthers() {
        String network = joined(4_999, v -> "[X" + v + "]").replace(",", "") + "[X5000|"
                + joined(4_999, v -> "X" + v).replace(',', ':') + "]";
        floret.run("learn - --search none --start " + network + " -o m.json", table(5_000))
                .succeeded();
        assertThat(floret.run("sample m.json -n 1").succeeded().lines()).hasSize(2);
    }

    @Test
    void anOverwhelmingPriorLeavesAnIntervalOfOnePoint() {
        floret.run("learn " + Floret.TITANIC + " --search none --score bdeu --alpha 1e300 -o m.json")
                .succeeded();
        assertThat(floret.run("show m.json Class").succeeded()).contains("0.25 [0.25, 0.25]");
    }

    @Test
    void optionsThatSizeAJobAreBounded() {
        assertThat(floret.run("learn " + Floret.TITANIC + " --threads 4097").failed(2))
                .contains("4096");
        assertThat(floret.run("evaluate " + Floret.TITANIC + " --folds 10001").failed(2))
                .contains("10000");
    }

    @Test
    void aPanelHasBoundsOnItsMemoryItsFutureAndHowFarApartItsRecordsLie() {
        String panel = Floret.quote(Floret.ROOT.resolve("examples/relapse.csv")) + " --waves state=m1..m10";
        floret.run("learn " + panel + " --memory 16 -o m.json").succeeded();
        assertThat(floret.run("learn " + panel + " --memory 17").failed(2)).contains("0 to 16");
        assertThat(floret.run("posterior " + panel + " --memory 17").failed(2)).contains("0 to 16");
        floret.run("prob m.json m1010=dead").succeeded();
        assertThat(floret.run("prob m.json m1011=dead").failed(1)).contains("'m1011'");
        assertThat(floret.run("forecast m.json --ahead 1001").failed(2)).contains("0 to 1000");

        Random random = new Random(1);
        String visits = IntStream.range(0, 1_200)
                .mapToObj(row -> "\n" + row / 3 + "," + (1_000 * (row % 3) + random.nextInt(1_000)) + "," + row % 2)
                .collect(Collectors.joining());
        assertThat(floret.run("learn - --id id --time day --ordinal day", "id,day,s" + visits)
                        .failed(1))
                .contains("too few steps");
    }

    @Test
    void cutsAndComparisonsHaveAsManyLevelsAsAVariableMay() {
        floret.write(
                "t.csv",
                "x,T,Y"
                        + IntStream.range(0, 100)
                                .mapToObj(x -> "\n" + x + "," + x % 21 + "," + x % 2)
                                .collect(Collectors.joining()));
        floret.run("prob t.csv x>=9000 --order x --cut x=" + joined(9_999, String::valueOf))
                .succeeded();
        assertThat(floret.run("learn t.csv --cut x=" + joined(10_000, String::valueOf))
                        .err())
                .contains("10000");
        assertThat(floret.run("effect t.csv Y=1 --treatment T --adjust none --cut T=none")
                        .failed(1))
                .contains("at most 20");
    }

    @Test
    void aSmallHeapRefusesALongPanelThatWouldFillIt() throws Exception {
        floret.write(
                "long.csv",
                "id,t,s"
                        + IntStream.range(0, 240_000)
                                .mapToObj(row -> "\n" + row / 2 + "," + row % 2 + "," + row % 3)
                                .collect(Collectors.joining()));
        assertThat(refusalInASmallHeap("learn", "long.csv", "--id=id", "--time=t"))
                .contains("the panel would take more than");
    }

    @Test
    void aFailedSaveLeavesTheOldFileAndNothingElse() {
        floret.write("m.json", "old");
        assertThatThrownBy(() -> AtomicFile.write(floret.folder().resolve("m.json"), bytes -> {
                    bytes.write(new byte[1 << 20]);
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(FloretException.class)
                .hasMessageContaining("No space left");
        assertThat(floret.read("m.json")).isEqualTo("old");
        assertThat(floret.folder().toFile().list()).containsExactly("m.json");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aClosedPipeIsQuietButAFullDiskIsNot() throws Exception {
        floret.run("random --variables 3 -o m.json").succeeded();
        assertThat(sampleInto(Redirect.PIPE)).isEqualTo(new Floret.Result(0, "", ""));
        assertThat(sampleInto(Redirect.to(new File("/dev/full"))).failed(1)).contains("cannot write the output");
    }

    /** Writes more than a pipe holds, in a process of its own whose output nobody reads. */
    private Floret.Result sampleInto(Redirect output) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "sample",
                        "m.json",
                        "-n",
                        "1000000")
                .directory(floret.folder().toFile())
                .redirectOutput(output)
                .start();
        process.getInputStream().close();
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Floret.Result(process.waitFor(), "", err);
    }

    private static String table(int columns) {
        return joined(columns, v -> "X" + v) + "\n" + joined(columns, v -> "a") + "\n" + joined(columns, v -> "b")
                + "\n";
    }

    private static String joined(int count, IntFunction<String> part) {
        return IntStream.rangeClosed(1, count).mapToObj(part).collect(Collectors.joining(","));
    }
}
