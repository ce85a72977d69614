package dev.floret.cli;

import static dev.floret.cli.Floret.TITANIC;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a newcomer tries, and what a sceptic checks. */
class FirstStepsTest {
    private final Floret floret;

    FirstStepsTest(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    @Test
    void helpIsAlsoAVerb() {
        assertThat(floret.run("help").succeeded()).contains("Verbs:");
        assertThat(floret.run("help learn").succeeded()).contains("Usage: floret learn");
    }

    @Test
    void aTableIsNotTakenForADamagedModel() {
        assertThat(floret.run("show " + TITANIC).failed(1)).contains("a table must be learnt from first");
    }

    @Test
    void aNetworkMayBeGzipped() throws IOException {
        Path file = floret.folder().resolve("net.bif.gz");
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(file))) {
            Files.copy(Floret.ROOT.resolve("examples/sprinkler.bif"), packed);
        }
        assertThat(floret.run("prob net.bif.gz Season=winter").succeeded()).contains("= 0.5");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 100));
        assertThat(floret.run("show net.bif.gz").failed(1)).contains("net.bif.gz");
    }

    @Test
    void columnsOutsideTheStartAreNamed() {
        assertThat(floret.run("learn " + TITANIC + " --start [Class][Sex|Class]")
                        .err())
                .contains("left out 'Age', 'Survived' (not in the start)");
        assertThat(floret.run("learn " + TITANIC).err()).doesNotContain("left out");
    }

    @Test
    void aProofSaysWhatItLeavesOut() {
        String learn = "learn " + TITANIC + " --search optimal";
        assertThat(floret.run(learn).succeeded()).contains("scores better with the unobserved situations kept apart.");
        assertThat(floret.run(learn + " --unobserved keep").succeeded()).contains("scores better.");
    }

    @Test
    void anOverwhelmingPriorGivesTheUniformLikelihood() {
        // 2,201 ln(1/32)
        assertThat(floret.run("learn " + TITANIC + " --search bhc --score bdeu --alpha 1e18")
                        .succeeded())
                .contains("log marginal likelihood -7628.085");
    }

    @Test
    void naturalParametersMustBeFiniteAndAsManyAsTheTreeHas() {
        String geometry = "geometry " + Floret.quote(Floret.ROOT.resolve("examples/collider.json")) + " --from-eta ";
        assertThat(floret.run(geometry + "1,2").failed(1)).endsWith("7 natural parameters, not 2");
        assertThat(floret.run(geometry + "1,2,3,4,5,6,NaN").failed(1)).endsWith("need finite numbers");
    }
}
