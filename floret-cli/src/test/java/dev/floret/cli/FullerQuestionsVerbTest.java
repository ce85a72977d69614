package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FullerQuestionsVerbTest {
    @TempDir
    Path folder;

    Floret floret;

    @BeforeEach
    void learnTheSaturatedModel() {
        floret = new Floret(folder);
        floret.write(
                "t.csv",
                "G,H,Y,Freq\na,u,y,50\na,u,n,30\na,v,y,20\na,v,n,80\nb,u,y,70\nb,u,n,30\nb,v,y,10\nb,v,n,110\n");
        floret.run("learn t.csv --search none -o t.json").succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.json", "t.csv"})
    void aModelAndItsRowsAnswerAsTheCountsDo(String source) {
        assertThat(probability(floret.json("prob " + source + " Y=y --given 'G=a or H=u'")))
                .isCloseTo(140.0 / 280, within(0.002));
        assertThat(floret.json("prob " + source + " G Y --given H=u")
                        .get("answers")
                        .items())
                .extracting(answer -> answer.get("variable").text())
                .containsExactly("G", "Y");
        assertThat(probability(floret.json("prob " + source + " G Y --joint --given H=u")
                        .get("distribution")
                        .get("G = b and Y = y")))
                .isCloseTo(70.0 / 180, within(0.002));
    }

    @Test
    void likelihoodsAndTheLikeliestRowAreAsByHand() {
        assertThat(probability(floret.json("prob t.json Y=y --likelihood H=u:0.9,v:0.3")))
                .isCloseTo((0.9 * 120 + 0.3 * 30) / (0.9 * 180 + 0.3 * 220), within(1e-12));
        Json row = floret.json("prob t.json --likeliest --given Y=y");
        assertThat(row.get("likeliest").get("G").text()
                        + row.get("likeliest").get("H").text())
                .isEqualTo("bu");
        assertThat(probability(row)).isCloseTo(70.0 / 150, within(1e-12));
    }

    @Test
    void whatMakesNoQuestionIsRefused() {
        assertThat(floret.run("prob t.json").failed(2)).contains("give an event or a variable");
        assertThat(floret.run("prob t.json Y --likeliest").failed(2)).contains("--given");
        assertThat(floret.run("prob t.json G Y=y --joint").failed(2)).contains("bare");
        assertThat(floret.run("prob t.json Y --do 'G=a or H=u'").failed(2)).contains("'or'");
        assertThat(floret.run("learn t.csv --search bhc --forbid G:Y").failed(2))
                .contains("auto");
    }

    private static double probability(Json answer) {
        return answer.get("probability").number();
    }
}
