package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkCommandsTest {
    private static final String SPRINKLER = Floret.quote(Floret.ROOT.resolve("examples/sprinkler.bif"));
    private static final String LEARN = "learn " + Floret.TITANIC + " --count Freq ";
    private static final double P_RAIN = 0.25 * 0.4 + 0.25 * 0.1 + 0.5 * 0.6;

    private final Floret floret;

    NetworkCommandsTest(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    @Test
    void aNetworkIsAModelInEveryFormat() {
        floret.run("convert " + SPRINKLER + " a.XMLBIF").succeeded();
        floret.run("convert a.XMLBIF b.json").succeeded();
        floret.run("convert b.json c.txt --to bif").succeeded();
        for (String model : new String[] {SPRINKLER, "a.XMLBIF", "b.json", "c.txt"}) {
            assertThat(floret.json("prob " + model + " Rain=yes")
                            .get("probability")
                            .number())
                    .isCloseTo(P_RAIN, within(1e-12));
            assertThat(floret.run("show " + model).succeeded()).contains("Grass: 4 stages");
        }
        assertThat(floret.run("convert - - --to bif", floret.read("a.XMLBIF")).succeeded())
                .isEqualTo(floret.read("c.txt"));
    }

    @Test
    void aFailedConversionLeavesNoFile() {
        floret.write("bad.bif", "variable A { type discrete [2] {x, y}; }\nprobability (A) {\n table 0.5, 0.6;\n}");
        assertThat(floret.run("convert bad.bif out.json").failed(1))
                .endsWith("bad.bif: line 3: the probabilities of 'A' sum to 1.1, not 1");
        floret.write("empty.bif", "");
        assertThat(floret.run("convert empty.bif out.json").failed(1)).contains("line 1: expected 'network'");
        assertThat(floret.run("convert " + SPRINKLER + " out.net").failed(2)).contains("cannot tell the format");
        assertThat(floret.run("convert bad.bif bad.bif").failed(2)).contains("would replace the input");
        assertThat(floret.folder()).isDirectoryNotContaining("glob:**out.*");
    }

    @Test
    void aStartMayBeAModelStringOrANetworkFile() {
        String fit = LEARN + "--search none --start ";
        Json fitted = floret.json(fit + "[Sex][Class|Sex][Age|Sex] -o net.bif");
        assertThat(fitted.get("order").items()).map(Json::text).containsExactly("Sex", "Class", "Age");
        assertThat(fitted.get("df").number()).isEqualTo(1 + 6 + 2);
        Json reordered = floret.json(fit + "net.bif --order Sex,Age,Class");
        assertThat(reordered.get("order").items()).map(Json::text).containsExactly("Sex", "Age", "Class");
        assertThat(reordered.get("bic").number()).isCloseTo(fitted.get("bic").number(), within(1e-8));
        assertThat(floret.run(fit + "net.bif --order Age,Sex,Class").failed(1))
                .contains("against the arc 'Sex' -> 'Age'");
        assertThat(floret.run(fit + "[Sex|Age][Age|Sex]").failed(2)).contains("cycle: 'Sex' -> 'Age' -> 'Sex'");
        assertThat(floret.run(fit + "[Sex][Aeg|Sex]").failed(1)).contains("Did you mean 'Age'?");
    }

    @Test
    void aSmallTreeIsSavedAsAModel() {
        assertThat(floret.json("graph " + SPRINKLER).get("modelString").text())
                .isEqualTo("[Season][Rain|Season][Sprinkler|Season][Grass|Rain:Sprinkler]");
        Json grass = floret.json("graph " + SPRINKLER + " grass -o small.json");
        assertThat(grass.get("parents").items()).map(Json::text).containsExactly("Rain", "Sprinkler");
        assertThat(grass.get("stages").items()).hasSize(4);
        assertThat(floret.json("prob small.json Rain=yes Sprinkler=on")
                        .get("probability")
                        .number())
                .isCloseTo(0.25 * 0.4 * 0.2 + 0.25 * 0.1 * 0.7, within(1e-12));
        assertThat(floret.run("graph " + SPRINKLER + " Season").succeeded()).startsWith("Season has no parents.");
        assertThat(floret.run("graph " + SPRINKLER + " -o x.json").failed(2)).contains("needs a variable");
    }
}
