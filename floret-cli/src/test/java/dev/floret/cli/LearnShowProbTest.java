package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnShowProbTest {
    private Floret floret;

    @BeforeEach
    void learnTitanic(@TempDir Path folder) {
        floret = new Floret(folder);
        floret.run("learn " + Floret.TITANIC + " --start indep --search hc -o model.json")
                .succeeded();
    }

    @Test
    void aSavedModelGivesThePublishedFigures() {
        Json model = floret.json("show model.json");
        assertThat(model.get("bic").number()).isCloseTo(10449.94, within(5e-3));
        assertThat(model.get("df").longValue()).isEqualTo(15);
        assertThat(model.get("unobservedSituations").longValue()).isEqualTo(2);
        Json answer = floret.json("prob model.json Survived=Yes --given Age=Child");
        assertThat(answer.get("probability").number()
                        - answer.get("throughUnobserved").number())
                .isCloseTo(0.4584954, within(5e-8));
    }

    @Test
    void pathProbabilitiesSumToOne() {
        List<Json> paths = floret.json("show model.json --paths").get("paths").items();
        assertThat(paths).hasSize(32);
        assertThat(paths.stream()
                        .mapToDouble(path -> path.get("probability").number())
                        .sum())
                .isCloseTo(1, within(1e-12));
    }

    @Test
    void pathsAndStagesLeadToEachOther() {
        Json found = floret.json("show model.json --path Class=Crew,Sex=Male --path age=child");
        assertThat(found.get("stage").get("name").text()).isEqualTo("unobserved");
        assertThat(floret.run("show model.json Survived --stage unobserved").succeeded())
                .contains("2 situations", "Class = Crew, Sex = Female, Age = Child");
    }

    @Test
    void countsGiveTheSameModelAsTheirRows() {
        floret.write("counts.csv", "A,B,Freq\na,x,3\na,y,1\nb,x,0\nb,y,4\n");
        String rows = "A,B\n" + "b,y\n".repeat(4) + "a,x\n".repeat(3) + "a,y\n";
        assertThat(floret.run("learn - --search none -o -", rows).succeeded())
                .isEqualTo(floret.run("learn counts.csv --search none -o -").succeeded());
        assertThat(floret.json("learn counts.csv --search none").get("df").longValue())
                .isEqualTo(3);
    }

    @Test
    void oddLevelsCanBeSavedAndAskedFor() {
        List<String> levels = List.of("(0,5]", "say \"no\"", "Zürich", "<5 & up", "a=b", "a|b", "a", "50%_$", "=1+1");
        StringBuilder table = new StringBuilder("x=y,Other\n");
        levels.forEach(level -> table.append(("\"" + level.replace("\"", "\"\"") + "\",u\n").repeat(3)));
        floret.run("learn - --search none -o odd.json", table.toString()).succeeded();
        for (String level : levels) {
            assertThat(probability("odd.json 'x=y=" + level + "'")).isCloseTo(1 / 9.0, within(1e-12));
        }
        assertThat(probability("odd.json 'x=y=(0,5]|a|b|a=b,Other=u'")).isCloseTo(3 / 9.0, within(1e-12));
        assertThat(probability("odd.json 'x=y != a'")).isCloseTo(8 / 9.0, within(1e-12));
    }

    @Test
    void aSmallRiskIsNeverShownAsNone() {
        floret.run("learn - --search none -o rare.json", "Y,Freq\nill,1\nok,4999\n")
                .succeeded();
        assertThat(floret.read("rare.json")).contains("0.0002,");
        assertThat(floret.run("show rare.json").succeeded()).contains(" 0.0002 ", " 0.9998 ");
    }

    @Test
    void badQuestionsNameTheirCause() {
        assertThat(floret.run("prob model.json Survived=Yse").failed(1)).contains("Did you mean 'Yes'");
        assertThat(floret.run("prob model.json Survived --given Sex").failed(2)).contains("VARIABLE=LEVEL");
        floret.run("learn " + Floret.TITANIC + " --search none -o full.json").succeeded();
        assertThat(floret.run("prob full.json Survived --given Class=Crew --given Age=Child")
                        .failed(1))
                .contains("probability 0");
        assertThat(floret.run("lern").failed(2)).contains("Did you mean learn");
        assertThat(floret.run("learn " + Floret.TITANIC + " --search bch").failed(2))
                .contains("'bhc'");
        assertThat(floret.run("learn " + Floret.TITANIC + " --lambda -1").failed(2))
                .contains("lambda");
    }

    @Test
    void badInputLeavesTheOutputAlone() {
        String before = floret.read("model.json");
        floret.write("ragged.csv", "A,B\na,x\nb,y\na,y,z\nb,x\n");
        floret.write("empty.csv", "A,B\n");
        floret.write("count.csv", "A,Freq\na,3\nb,-2\n");
        assertThat(floret.run("learn ragged.csv -o model.json").failed(1)).contains("ragged.csv", "line 4");
        assertThat(floret.run("learn empty.csv -o model.json").failed(1)).contains("empty.csv");
        assertThat(floret.run("learn count.csv -o model.json").failed(1)).contains("line 3", "-2");
        assertThat(floret.run("learn absent.csv -o model.json").failed(1)).contains("absent.csv");
        assertThat(floret.run("learn " + Floret.TITANIC + " --order Class,Sx -o model.json")
                        .failed(1))
                .contains("'Sex'");
        assertThat(floret.run("learn count.csv -o count.csv").failed(2)).contains("would replace the input");
        assertThat(floret.read("model.json")).isEqualTo(before);
    }

    private double probability(String question) {
        return floret.json("prob " + question).get("probability").number();
    }
}
