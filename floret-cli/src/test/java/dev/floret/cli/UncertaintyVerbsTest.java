package dev.floret.cli;

import static dev.floret.cli.Floret.TITANIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.compare.Comparison;
import dev.floret.data.Dataset;
import dev.floret.io.ModelFiles;
import dev.floret.io.json.Json;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.model.StagedTree;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UncertaintyVerbsTest {
    private static final String GROUPS = "G,Y,Freq\na,ill,60\na,ok,40\nb,ill,20\nb,ok,80\n";

    private final Floret floret;

    UncertaintyVerbsTest(@TempDir Path folder) {
        floret = new Floret(folder);
        floret.write("groups.csv", GROUPS);
        floret.run("learn " + TITANIC + " --start indep --search none -o indep.json")
                .succeeded();
    }

    @Test
    void showGivesIntervalsUnlessToldNotTo() {
        floret.run("learn - --search none -o rare.json", "G,Y,Freq\na,ok,20\nb,ok,19\nb,ill,1\n")
                .succeeded();
        assertThat(floret.json("show rare.json --path G=a")
                        .get("stage")
                        .get("intervals")
                        .get("ill")
                        .numbers())
                .containsExactly(new double[] {0, 0.161125}, within(1e-6));
        assertThat(floret.run("show rare.json").succeeded()).contains("0 [0, 0.161]");
        assertThat(floret.run("show rare.json --interval none").succeeded()).doesNotContain("[");
        assertThat(floret.run("show rare.json --interval wilsno").failed(2)).contains("wilson");
        assertThat(floret.run("show rare.json --level 95").failed(2)).contains("0.95");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "--search none",
                "--search bhc --score aic",
                "--search ahc --alpha 7",
                "--search bhcr --seed 5",
                "--search bhcr,hc --max-iter 3 --lambda 2",
                "--search bj --distance totvar --threshold 0.2 --scope Age,Survived",
                "--search hclust --linkage ward.D2 --k 2,Survived=4 --distance hellinger",
                "--search kmeans --k 3 --restarts 2",
                "--search hc --start indep",
                "--search auto,bhc",
                "--max-parents 1",
                "--search bhc --unobserved keep --lambda 0.5",
                "--search ahc --prior Class=Crew,Sex=Male:50 --apart Survived:Sex",
                "--search bhc --search-order best --first Class --tier Sex --last Survived",
                "--search bhc --start [Class][Sex|Class][Age][Survived|Class:Sex]"
            })
    void compareRepeatsTheRecordedSearch(String options) {
        floret.run("learn " + TITANIC + " -o large.json " + options).succeeded();
        StagedTree large = ModelFiles.read(floret.folder().resolve("large.json"));
        Dataset data = TableReader.defaults().dataset(Floret.ROOT.resolve("examples/titanic.csv"));
        StagedTree again = Learner.of(large).learn(data);
        assertThat(again.fit()).isEqualTo(large.fit());
        assertThat(Comparison.of(again, large).isEqual()).isTrue();
        Json found = floret.json("compare indep.json large.json --replicates 9");
        assertThat(found.get("omitted").fields()).isEmpty();
        assertThat(found.get("pCalibrated").number()).isEqualTo(0.1);
    }

    @Test
    void aSearchThatCannotBeRepeatedGivesNoCalibratedP() {
        floret.run("learn " + TITANIC + " --start indep.json --search hc -o started.json")
                .succeeded();
        assertThat(floret.run("compare indep.json started.json").succeeded())
                .contains("No calibrated p-value", "another model as its start", "Nominal p");
    }

    @Test
    void modelsOfDifferentDataGetNoScores() {
        floret.run("learn groups.csv -o one.json").succeeded();
        floret.run("learn - -o other.json", GROUPS.replace("60", "20")).succeeded();
        assertThat(floret.run("compare one.json other.json").failed(1)).contains("different data", "--data");
        assertThat(floret.json("compare one.json other.json --no-scores")
                        .get("hamming")
                        .number())
                .isEqualTo(1);
        Json refitted = floret.json("compare other.json one.json --data groups.csv --replicates 9");
        assertThat(refitted.get("smaller").text()).isEqualTo("first");
        assertThat(floret.run("compare one.json indep.json").failed(1)).contains("different variables");
    }

    /** The normal interval for the difference of 0.6 and 0.2 in groups of 100 is 0.4 give or take 0.124. */
    @Test
    void bootstrapContrastsTwoRisks() {
        String bootstrap = "bootstrap groups.csv --search none --query Y=ill ";
        Json risk = floret.json(bootstrap + "--given G=a --versus G=b")
                .get("queries")
                .items()
                .get(0);
        assertThat(risk.get("riskRatio").get("estimate").number()).isCloseTo(3, within(1e-12));
        assertThat(risk.get("riskDifference").get("lower").number()).isCloseTo(0.276, within(0.02));
        assertThat(risk.get("riskDifference").get("upper").number()).isCloseTo(0.524, within(0.02));
        Json effect = floret.json(bootstrap + "--do G=a --versus G=b --threads 3")
                .get("queries")
                .items()
                .get(0);
        assertThat(effect.get("riskDifference").get("lower").number())
                .isCloseTo(risk.get("riskDifference").get("lower").number(), within(1e-12));
        assertThat(floret.run(bootstrap + "--versus G=b").failed(2)).contains("--given");
        assertThat(floret.run(bootstrap + "--replicates 0").failed(2)).contains("replicates");
    }

    @Test
    void theConsensusKeepsImpossibleEdgesOut() {
        floret.run("bootstrap " + TITANIC + " --impossible Class=Crew,Age=Child --search bhc --replicates 5 -o c.json")
                .succeeded();
        assertThat(floret.json("show c.json").get("paths").number()).isEqualTo(28);
    }

    @Test
    void bootstrapKeepsSkipsAndGaps() {
        floret.write(
                "smoke.csv",
                "Smokes,Brand,Ill,Freq\nno,n/a,n,90\nno,n/a,y,10\nyes,p,y,40\nyes,q,y,40\nyes,p,n,10\nyes,q,n,10\nyes,?,y,5\n");
        Json found = floret.json(
                "bootstrap smoke.csv --skipped n/a --missing ? --search bhc --replicates 20 -o consensus.json");
        assertThat(found.get("coStaging").items().get(1).get("situations").items())
                .hasSize(1);
        assertThat(floret.json("show consensus.json").get("paths").number()).isEqualTo(6);
        assertThat(floret.run("show consensus.json Ill").succeeded()).contains("Ill: 2 stages");
    }
}
