package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterventionVerbsTest {
    private static final double CREW = 885 / 2201.0;

    private Floret floret;

    @BeforeEach
    void learn(@TempDir Path folder) {
        floret = new Floret(folder);
        floret.run("learn " + Floret.TITANIC + " --search none -o full.json").succeeded();
    }

    @Test
    void makingEveryoneAChildSumsToOneAndOwnsUpToTheCrew() {
        Json answer = floret.json("prob full.json Survived --do Age=Child");
        assertThat(answer.get("distribution").fields().values().stream()
                        .mapToDouble(level -> level.get("probability").number())
                        .sum())
                .isCloseTo(1, within(1e-12));
        assertThat(neverSeen(answer)).isCloseTo(CREW, within(1e-12));
        assertThat(floret.run("prob full.json Survived --do Age=Child").succeeded())
                .contains("40% of the population is in contexts that never had Age = Child");
        assertThat(neverSeen(floret.json("prob full.json Survived --do Age=Child --given Class=Crew|3rd")))
                .isCloseTo(885 / (885 + 706.0), within(1e-12));
    }

    @Test
    void theRowsShowWhatAPooledStageHides() {
        floret.run("learn " + Floret.TITANIC + " --search none --start indep -o indep.json")
                .succeeded();
        String question = "prob indep.json Survived=Yes --do Age=Child";
        assertThat(neverSeen(floret.json(question))).isZero();
        assertThat(floret.run(question).succeeded()).contains("--data");
        assertThat(neverSeen(floret.json(question + " --data " + Floret.TITANIC)))
                .isCloseTo(CREW, within(1e-12));
    }

    @Test
    void refusesWhatHasNoCausalMeaning() {
        floret.write("crossed.json", """
                {"tree": {"stage": "r", "variable": "R", "edges": [
                  {"label": "0", "to": {"stage": "a", "variable": "A", "edges": [{"label": "0"},
                    {"label": "1", "to": {"stage": "b", "variable": "B", "edges": [{"label": "0"}, {"label": "1"}]}}]}},
                  {"label": "1", "to": {"stage": "b", "variable": "B", "edges": [{"label": "0"},
                    {"label": "1", "to": {"stage": "a", "variable": "A", "edges": [{"label": "0"}, {"label": "1"}]}}]}}]}}
                """);
        assertThat(floret.run("prob crossed.json B --do A=1").failed(1)).contains("different orders");
        assertThat(floret.run("prob full.json Survived --do Age=Child|Adult").failed(2))
                .contains("exactly one level");
        assertThat(floret.run("effect full.json Sex=Male --treatment Age").failed(1))
                .contains("must come after");
        assertThat(floret.run("effect full.json Survived=Yes --treatment Age --level 95")
                        .failed(2))
                .contains("0.95");
    }

    @Test
    void anEffectSaysWhenWeightingLeavesTheGroupsUnlike() {
        StringBuilder apart = new StringBuilder("Old,T,Y,Freq\n");
        for (String outcome : new String[] {"yes", "no"}) {
            apart.append("no,0,%1$s,500\nno,1,%1$s,1\nyes,0,%1$s,1\nyes,1,%1$s,500\n".formatted(outcome));
        }
        floret.write("apart.csv", apart.toString());
        floret.write("alike.csv", apart.toString().replace(",1\n", ",300\n"));
        assertThat(floret.run("effect apart.csv Y=yes --treatment T").succeeded())
                .contains("differ much in Old");
        assertThat(floret.run("effect alike.csv Y=yes --treatment T").succeeded())
                .doesNotContain("differ much");
    }

    @Test
    void evidenceWithoutALevelSaysHowToCompareGroups() {
        assertThat(floret.run("prob full.json Survived --given Sex").failed(2)).contains("once for each level");
    }

    private static double neverSeen(Json answer) {
        return answer.get("positivity").items().get(0).get("neverSeen").number();
    }
}
