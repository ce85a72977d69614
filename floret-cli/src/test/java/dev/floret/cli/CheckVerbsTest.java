package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckVerbsTest {
    private Floret floret;

    @BeforeEach
    void open(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    @Test
    void independenceMissesTheTitanicsWomenAndTheReportSaysSo() {
        floret.run("learn " + Floret.TITANIC + " --search none --start indep -o m.json --report m.html")
                .succeeded();
        Json check = floret.json("check m.json " + Floret.TITANIC);
        assertThat(check.get("passes").bool()).isFalse();
        assertThat(check.get("ownRows").bool()).isTrue();
        Json worst = check.get("margins").get("ranked").items().get(0);
        assertThat(worst.get("given").get("Sex").text()).isEqualTo("Female");
        assertThat(worst.get("observed").number()).isCloseTo(344.0 / 470, within(1e-12));
        assertThat(worst.get("expected").number()).isCloseTo(711.0 / 2201, within(0.001));
        assertThat(floret.read("m.html"))
                .contains("Checks against the table", "The model does not fit its own 2,201 observations");
    }

    @Test
    void aSurveyIsCheckedUnderItsModelsDesign() {
        String survey = Floret.quote(Floret.ROOT.resolve("examples/survey.csv"));
        floret.run("learn " + survey + " --weight weight --strata region --cluster area -o m.json")
                .succeeded();
        Json check = floret.json("check m.json " + survey);
        assertThat(check.get("ownRows").bool()).isTrue();
        assertThat(check.get("passes").bool()).isTrue();
        assertThat(floret.json("check m.json " + survey + " --weight none")
                        .get("passes")
                        .bool())
                .isFalse();
    }

    @Test
    void blanksAreReadAsTheModelReadItsOwn() {
        floret.write(
                "t.csv",
                "Smokes,Brand,Ill,Freq\nno,,no,400\nno,,yes,50\nyes,a,no,100\nyes,a,yes,60\nyes,b,no,90\nyes,b,yes,50\nyes,b,,9\n");
        floret.run("learn t.csv -o m.json").succeeded();
        Json check = floret.json("check m.json t.csv");
        assertThat(check.get("ownRows").bool()).isTrue();
        assertThat(check.get("withGaps").number()).isEqualTo(9);
        assertThat(check.get("passes").bool()).isTrue();
    }

    @Test
    void rowsOffTheTreeAreCountedAndAbsentColumnsRefused() {
        floret.write("t.csv", "A,B,Freq\na,x,40\nb,x,20\nb,y,20\n");
        floret.write("new.csv", "A,B,Freq\na,x,40\na,y,3\nb,x,20\nb,y,20\n");
        floret.write("narrow.csv", "A\na\n");
        floret.run("learn t.csv --only-observed -o m.json").succeeded();
        assertThat(floret.run("check m.json new.csv").succeeded()).contains("no path for 3 more observations");
        assertThat(floret.run("check m.json narrow.csv").failed(1)).contains("lacks", "B");
    }

    @Test
    void aTargetHasDriversEvenWhereItComesFirst() {
        floret.run("learn " + Floret.TITANIC
                        + " --order Survived,Class,Sex,Age --search none --target Survived -o m.json --report m.html")
                .succeeded();
        Json first = floret.json("drivers m.json").get("drivers").items().get(0);
        assertThat(Stream.of("predictor", "level", "from", "to")
                        .map(name -> first.get(name).text()))
                .containsExactly("Sex", "Yes", "Male", "Female");
        // The G² of Sex by Survived is 434.4688, which is 2 n times their mutual information.
        assertThat(first.get("gainAlone").number()).isCloseTo(434.4688 / 2 / 2201, within(1e-7));
        assertThat(floret.read("m.html"))
                .contains("What drives Survived", "How well it is predicted", "Predicted probability");
    }
}
