package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.infer.Query;
import dev.floret.infer.Scorer;
import dev.floret.io.json.Json;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.Search;
import dev.floret.model.StagedTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Skips are found on the whole table, and every verb reads a blank as the learner did. */
class SkipLogicTest {
    private static final String SMOKERS = "Smokes,Brand,Freq\nno,,60\nyes,p,30\nyes,q,10\n";

    private final Floret floret;

    SkipLogicTest(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    @Test
    void aGateDecidesSkipsWhereverItStandsAndEvenIfLeftOut() {
        floret.write("t.csv", SMOKERS);
        floret.write("late.csv", "Brand,Smokes,Freq\n,no,60\np,yes,30\nq,yes,10\n");
        for (String file : List.of("t.csv", "late.csv")) {
            for (String options : List.of(
                    "",
                    "--order Brand",
                    "--drop Smokes",
                    "--order Brand,Smokes",
                    "--order Smokes,Brand",
                    "--start [Brand]",
                    "--order Brand --no-skip-logic --impossible Smokes=no,Brand=p|q",
                    "--order Brand,Smokes --no-skip-logic --impossible Smokes=no,Brand=p|q")) {
                floret.json("learn " + file + " --search none -o m.json " + options);
                assertThat(probability("Brand=p")).as(options).isCloseTo(0.3, within(1e-9));
            }
        }
        assertThat(floret.run("learn - --order Brand --search none -o m.json", SMOKERS)
                        .err())
                .contains("blank just where Smokes = no", "an edge with a probability");
        assertThat(probability("Brand=p")).isCloseTo(0.3, within(1e-9));
        floret.json("learn t.csv --order Brand --no-skip-logic --search none -o m.json");
        assertThat(probability("Brand=p")).isCloseTo(0.75, within(1e-6));
    }

    @Test
    void refusalsStayGapsAndTheAnswerIsAlsoGivenWhereItApplies() {
        floret.write("t.csv", SMOKERS + "yes,,10\n,,5\n");
        floret.json("learn t.csv --search none -o m.json");
        Json answer = floret.json("prob m.json Brand=p");
        assertThat(answer.get("probability").number()).isCloseTo(50.0 / 110 * 0.75, within(1e-6));
        assertThat(answer.get("whereItApplies").get("share").number()).isCloseTo(50.0 / 110, within(1e-6));
        assertThat(answer.get("whereItApplies").get("probability").number()).isCloseTo(0.75, within(1e-6));
        assertThat(floret.run("prob m.json Brand").succeeded())
                .contains("Brand does not apply where Smokes = no", "p 0.75, q 0.25");
        assertThat(floret.json("prob m.json Brand=p --given Smokes=yes").find("whereItApplies"))
                .isEmpty();
        floret.json("learn t.csv --search none --drop Smokes -o m.json");
        assertThat(probability("Brand=p")).isCloseTo(50.0 / 110 * 0.75, within(1e-6));
    }

    @Test
    void aStrayAnswerIsCountedAndSetAsideInEveryTable() {
        for (String skip : List.of("", "-")) {
            floret.write("t.csv", SMOKERS.replace("no,,", "no," + skip + ",") + "no,p,1\n");
            String learn = "learn t.csv --search none -o m.json" + (skip.isEmpty() ? "" : " --skipped -");
            assertThat(floret.run(learn).err()).contains("set aside 1 stray answer");
            assertThat(probability("Brand=p")).isCloseTo(30.0 / 101, within(1e-9));
            floret.write("new.csv", "Smokes,Brand\nno,q\nyes," + skip + "\n");
            assertThat(floret.json("score m.json new.csv").get("meanLogLik").number())
                    .isCloseTo((Math.log(61.0 / 101) + Math.log(40.0 / 101)) / 2, within(1e-9));
        }
    }

    @Test
    void twoRowsMakeNoRule() {
        floret.write("t.csv", "A,B,Freq\na,-,40\na,x,60\nb,-,5\nb,x,95\nc,-,2\n");
        floret.write("new.csv", "A,B\nc,x\n");
        floret.json("learn t.csv --skipped - -o m.json");
        assertThat(floret.json("score m.json new.csv").get("meanLogLik").number())
                .isFinite();
    }

    @Test
    void weightsPlayNoPartInFindingARule() {
        String asked = "yes,p,1\n".repeat(30) + "yes,q,1\n".repeat(10);
        floret.write("heavy.csv", "Smokes,Brand,W\n" + asked + "no,,1\n".repeat(60) + "no,p,500\n");
        assertThat(floret.run("learn heavy.csv --weight W").err()).contains("set aside 1 stray answer");
        floret.write("few.csv", "Smokes,Brand,W\n" + asked.repeat(50) + "no,,15\n".repeat(2));
        assertThat(floret.run("learn few.csv --weight W").err()).doesNotContain("does not apply");
    }

    /** The one death of the third wave looks like a dropout by itself. */
    @Test
    void aCohortThatIsBlankAfterDeathOrDropoutGivesKaplanMeiersEstimate() {
        floret.write("t.csv", """
                q1,q2,q3,q4,Freq
                dead,,,,20
                alive,,,,10
                alive,dead,,,14
                alive,alive,,,6
                alive,alive,dead,,1
                alive,alive,alive,,9
                alive,alive,alive,dead,10
                alive,alive,alive,alive,30
                """);
        assertThat(floret.run("learn t.csv --search none -o m.json").err())
                .contains("from 'q1' to 'q4', a row is blank after dead");
        assertThat(probability("q4=alive")).isCloseTo(0.8 * 56 / 70 * 49 / 50 * 30 / 40, within(1e-6));
        floret.json("learn t.csv -o m.json");
        for (String wave : List.of("q1", "q2", "q3")) {
            assertThat(probability("q4=alive --given " + wave + "=dead")).isZero();
        }
        assertThat(floret.run("prob m.json q4=dead").succeeded()).contains("not even q4 = dead");
    }

    @Test
    void theLibraryFindsThemToo() {
        floret.write("t.csv", SMOKERS);
        Path file = floret.folder().resolve("t.csv");
        Dataset whole = TableReader.defaults().dataset(file);
        Learner saturated = Learner.defaults().withSearch(Search.none());
        for (StagedTree model : List.of(
                saturated.withOrder("Brand").learn(whole),
                saturated.withColumns(List.of("Brand")).learn(whole),
                saturated.learn(
                        TableReader.defaults().withoutColumns(List.of("Smokes")).dataset(file)))) {
            assertThat(Query.of(model).probability("Brand", "p")).isCloseTo(0.3, within(1e-9));
        }
        StagedTree model = saturated.withOrder("Brand").learn(whole);
        double expected = 0.6 * Math.log(0.6) + 0.3 * Math.log(0.3) + 0.1 * Math.log(0.1);
        assertThat(Scorer.of(model).score(whole).meanLogLik()).isCloseTo(expected, within(1e-9));
        assertThat(Scorer.of(model).score(whole.select(List.of("Brand"))).meanLogLik())
                .isCloseTo(expected, within(1e-9));
    }

    @Test
    void nestedGatesInAnyOrder() {
        floret.write("t.csv", "Why,Quit,Smoked,Freq\n,,no,50\n,no,yes,30\ncost,yes,yes,15\nhealth,yes,yes,5\n");
        for (String order : List.of("Why", "Why,Quit", "Quit,Why", "Smoked,Why", "Why,Quit,Smoked")) {
            floret.json("learn t.csv --search none -o m.json --order " + order);
            assertThat(probability("Why=cost")).as(order).isCloseTo(0.15, within(1e-9));
        }
    }

    /** The cut between the bins is not the age at which the question stops, and each age has few men. */
    @Test
    void ageIsAGateEvenIfItIsBinned() {
        floret.write(
                "t.csv",
                "Age,Sex,Pregnant,Freq"
                        + IntStream.range(20, 80)
                                .mapToObj(age -> "\n" + age + ",M,,4\n" + age
                                        + (age < 44 ? ",F,yes,4\n" + age + ",F,no,12" : ",F,,16"))
                                .collect(Collectors.joining()));
        for (String options : List.of("", "--bin Age=2", "--bin Age=2 --drop Sex", "--order Pregnant")) {
            Json fit = floret.json("learn t.csv --search none -o m.json " + options);
            assertThat(probability("Pregnant=yes")).as(options).isCloseTo(24 * 4 / 1200.0, within(1e-9));
            assertThat(floret.json("score m.json t.csv").get("meanLogLik").number())
                    .isCloseTo(fit.get("logLik").number() / 1200, within(1e-9));
        }
    }

    @Test
    void aLargeTableKeepsOnlyTheColumnsThatCouldBeGates() {
        String noise = ",x".repeat(500);
        floret.write(
                "t.csv",
                "Id,Smokes,Brand"
                        + IntStream.range(0, 500).mapToObj(i -> ",N" + i).collect(Collectors.joining())
                        + IntStream.range(0, 10_000)
                                .mapToObj(i -> "\n" + i + (i % 2 == 1 ? ",yes,p" : i % 200 == 0 ? ",no,p" : ",no,")
                                        + (i % 3 == 0 ? noise : noise.replace('x', 'y')))
                                .collect(Collectors.joining()));
        Dataset whole = TableReader.defaults()
                .withColumns(List.of("Brand"))
                .read(floret.folder().resolve("t.csv"))
                .whole();
        assertThat(Variable.names(whole.variables())).containsExactly("Smokes", "Brand");
    }

    @Test
    void scoreRepeatsTheLikelihoodOfLearn() {
        String logic = "";
        String impossible = "--no-skip-logic --impossible Smokes=no,Brand=p|q";
        for (boolean answeredAnyway : new boolean[] {false, true}) {
            for (String way : List.of(logic, impossible, "--skipped n/a", "--skipped ''")) {
                floret.write("t.csv", survey(way.contains("n/a") ? "n/a" : "", answeredAnyway));
                for (String columns : List.of("", "--drop Smokes", "--order Brand,Age,Cough,Smokes")) {
                    for (String gaps : List.of("em", "level", "drop")) {
                        String options = String.join(" ", way, columns, "--gaps", gaps);
                        Json fit = floret.json("learn t.csv --bin Age=2 --missing unknown --ignore-case --count none"
                                + " --weight W -o m.json " + options);
                        Json score = floret.json(
                                "score m.json t.csv --weight W --gaps " + (gaps.equals("drop") ? gaps : "em"));
                        assertThat(score.get("unknown").number()).as(options).isZero();
                        assertThat(score.get("meanLogLik").number()
                                        * score.get("n").number())
                                .as(options)
                                .isCloseTo(fit.get("logLik").number(), within(1e-6));
                    }
                }
            }
        }
    }

    @Test
    void predictReadsABlankAsASkipWithoutLookingAtTheTarget() {
        floret.write("t.csv", "Smokes,Brand,Cough,Freq\nno,,no,54\nno,,yes,6\nyes,p,no,10\nyes,p,yes,30\n");
        floret.json("learn t.csv --drop Smokes --search none -o m.json");
        assertThat(floret.run("predict m.json - --target Cough", "Smokes,Brand\nno,\nyes,\n")
                        .succeeded()
                        .lines()
                        .skip(1)
                        .map(line -> Double.valueOf(line.split(",")[2])))
                .satisfiesExactly(
                        skipped -> assertThat(skipped).isCloseTo(0.1, within(1e-9)),
                        notRecorded -> assertThat(notRecorded).isCloseTo(0.36, within(1e-9)));
        floret.json("learn t.csv --search none -o m.json");
        assertThat(floret.run("predict m.json - --target Smokes", "Smokes,Brand,Cough\nno,,no\nyes,,no\n,,no\n")
                        .succeeded()
                        .lines()
                        .skip(1))
                .hasSize(3)
                .containsOnly("no,1,0,");
    }

    /** With the skips spelt out and the gaps filled in by hand, the same splits must give the same figures. */
    @Test
    void everyWayOfSplittingKeepsTheSkipsOfTheWholeTable() {
        String table = survey("", true).replaceAll("(?i)unknown", "");
        floret.write("t.csv", table);
        floret.write("spelt.csv", table.replaceAll("(?m)^([^,]*,[^,]*,[^,]*),,", "$1,n/a,"));
        floret.write("s.json", "[[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30]]");
        for (String gaps : List.of("em", "level", "drop")) {
            for (String order : List.of("Smokes,Brand,Cough", "Brand,Cough")) {
                for (String split : List.of("--folds 3", "--splits s.json", "--test FILE")) {
                    String line = "evaluate FILE --weight W --ignore-case --methods full,naive-bayes --order " + order
                            + " --gaps " + gaps + " " + split;
                    assertThat(heldOut(line.replace("FILE", "t.csv")))
                            .as(line)
                            .containsExactly(
                                    heldOut(line.replace("FILE", "spelt.csv") + " --skipped n/a"), within(1e-9));
                }
            }
        }
    }

    @Test
    void aFoldOrAResampleWithFewRowsInAContextKeepsItsSkip() {
        floret.write("t.csv", "Smokes,Brand,Freq\nno,,10\nyes,p,30\nyes,q,10\n");
        assertThat(floret.json("evaluate t.csv --methods full --folds 2")
                        .get("methods")
                        .items()
                        .get(0)
                        .get("df")
                        .number())
                .isEqualTo(2);
        floret.json("bootstrap t.csv --drop Smokes --search none --replicates 20 -o m.json");
        assertThat(probability("Brand=p")).isCloseTo(0.6, within(1e-9));
        assertThat(floret.json("score m.json t.csv").get("meanLogLik").number())
                .isCloseTo(0.6 * Math.log(0.6) + 0.4 * Math.log(0.2), within(1e-9));
    }

    /** Only smokers are asked for their brand, and some rows lack Smokes or Cough. */
    private static String survey(String skip, boolean answeredAnyway) {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>(List.of("Age,Cough,Smokes,Brand,W"));
        for (int row = 0; row < 200; row++) {
            boolean smokes = random.nextInt(5) < 2;
            boolean refuses = random.nextInt(10) == 0;
            String brand = refuses && !answeredAnyway ? "" : smokes ? random.nextBoolean() ? "p" : "q" : skip;
            String cough = random.nextInt(10) == 0 ? "UNKNOWN" : random.nextInt(4) < (smokes ? 3 : 1) ? "yes" : "no";
            rows.add(String.join(
                    ",",
                    row % 17 == 0 ? "" : String.valueOf(18 + random.nextInt(60)),
                    cough,
                    refuses ? "" : smokes ? "yes" : row % 7 == 0 ? "No" : "no",
                    brand,
                    "1." + random.nextInt(5)));
        }
        return String.join("\n", rows);
    }

    private double[] heldOut(String line) {
        return floret.json(line).get("methods").items().stream()
                .mapToDouble(method -> method.get("meanLogLik").number())
                .toArray();
    }

    private double probability(String question) {
        return floret.json("prob m.json " + question).get("probability").number();
    }
}
