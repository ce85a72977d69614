package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditVerbTest {
    private static final String DATA = " --data " + Floret.TITANIC;

    private Floret floret;

    @BeforeEach
    void learn(@TempDir Path folder) {
        floret = new Floret(folder);
        floret.run("learn " + Floret.TITANIC + " --search optimal -o best.json").succeeded();
    }

    @Test
    void namesSurviveTheFileAndLaterEdits() {
        floret.run("edit best.json -o a.json --rename Sex 3 crew --rename Sex 2 third --join Sex third 1")
                .succeeded();
        floret.run("edit a.json -o b.json --lambda 1 --refit" + DATA).succeeded();
        assertThat(floret.run("show b.json Sex --stage third").succeeded()).contains("3 situations");
        assertThat(floret.run("ceg b.json").succeeded()).contains("crew", "third");
        floret.run("edit b.json -o c.json --standard-names").succeeded();
        assertThat(floret.run("show c.json Sex --stage 2").succeeded()).contains("Class = Crew");
    }

    @Test
    void anEditedModelSaysSoAndIsNoLongerOptimal() {
        assertThat(floret.json("show best.json").get("optimal").bool()).isTrue();
        floret.run("edit best.json -o a.json --join Sex 1 2").succeeded();
        Json summary = floret.json("show a.json");
        assertThat(summary.get("optimal").bool()).isFalse();
        assertThat(summary.get("edits").items()).hasSize(1);
        assertThat(floret.run("show a.json").succeeded())
                .contains("edited by joining stages 1 and 2 of Sex")
                .doesNotContain("proved");
    }

    @Test
    void noSearchIsRepeatedForStagesThatWereEdited() {
        floret.run("edit best.json -o a.json --simplify" + DATA).succeeded();
        assertThat(floret.run("compare best.json a.json").succeeded())
                .contains("Nominal p")
                .doesNotContain("Calibrated p =");
    }

    /** 20 of the crew's 23 women survived. */
    @Test
    void aVariableCanBeAddedToASubtree() {
        floret.run("learn " + Floret.TITANIC + " --order Class,Sex --search none -o two.json")
                .succeeded();
        Json crew = floret.json("edit two.json -o crew.json --subtree Class=Crew --add Survived" + DATA);
        assertThat(crew.get("n").number()).isEqualTo(885);
        assertThat(floret.json("prob crew.json Survived=Yes --given Sex=Female")
                        .get("probability")
                        .number())
                .isCloseTo(20 / 23.0, within(1e-12));
    }

    @Test
    void aHugeLambdaIsRefused() {
        assertThat(floret.run("edit best.json -o a.json --lambda 1e308").failed(2))
                .contains("from 0 to 1e15");
    }

    @Test
    void aRefittedSubtreeHasItsOwnRows() {
        Json crew = floret.json("edit best.json -o crew.json --subtree Class=Crew --refit" + DATA);
        assertThat(crew.get("n").number()).isEqualTo(885);
        assertThat(floret.json("prob crew.json Sex=Female").get("probability").number())
                .isCloseTo(23 / 885.0, within(1e-12));
    }

    @Test
    void aWrittenTreeKeepsItsNames() {
        floret.write("tree.json", """
                {"tree": {"stage": "coin", "variable": "Coin", "edges": [{"label": "tails"},
                  {"label": "heads", "to": {"stage": "1", "variable": "Die", "edges": [{"label": "odd"}, {"label": "even"}]}}]}}
                """);
        floret.run("convert tree.json model.json").succeeded();
        assertThat(floret.run("show model.json Coin --stage coin").succeeded()).contains("the root");
        assertThat(floret.run("show model.json Die --stage 1").succeeded()).contains("Coin = heads");
    }

    @Test
    void aRefusalWritesNothing() {
        assertThat(floret.run("edit best.json -o a.json --join Sex 1 2 --simplify")
                        .failed(1))
                .contains("--data");
        assertThat(floret.run("edit best.json -o a.json --join Sex 1 9").failed(1))
                .contains("'9'");
        assertThat(floret.run("edit best.json -o a.json --rename Sex 1 2").failed(1))
                .contains("already has");
        assertThat(floret.run("edit best.json -o a.json --set Sex Age=Child x").failed(1))
                .contains("does not come before");
        assertThat(floret.run("edit best.json -o a.json --split Sex 1 Class=Crew")
                        .failed(1))
                .contains("no situation");
        assertThat(floret.run("edit best.json -o a.json" + DATA).failed(2)).contains("name an edit");
        assertThat(floret.folder().resolve("a.json")).doesNotExist();
    }
}
