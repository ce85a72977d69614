package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a report says first. */
class ReportOutcomeTest extends ReportInBrowser {
    private static String example(String name) {
        return Floret.quote(Floret.ROOT.resolve("examples/" + name));
    }

    private static String twoDecimals(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    @Test
    void leadsWithTheLastVariable() {
        learn(Floret.TITANIC + " --search none");
        assertThat(browser.text(".lede")).startsWith("Survived depends on Sex, Class and Age");
        assertThat(measure("#findings", "it.getBoundingClientRect().bottom / innerHeight"))
                .isLessThan(1);
        // From the table: 14 of the 168 men in second class survived, and all 11 boys there.
        assertThat(browser.text("#findings"))
                .contains("Survived = Yes runs from 0.083 (Class = 2nd and Sex = Male and Age = Adult; n = 168; ")
                // As R's prop.test(14, 168, correct = FALSE) has it.
                .contains("95% interval 0.05 to 0.14) to 1 (")
                .contains("Age = Child; n = 1", "in stages of 10 or more")
                .contains("By BIC, a Bayesian network beats the tree", "The model passes");
        assertThat(each("#variables summary", "it.textContent"))
                .contains("Class 1 stage depends on no earlier variable", "Sex 4 stages depends on Class");
        browser.assertQuiet(address);
    }

    @Test
    void leadsWithTheTargetOrWithWhatIsAskedFor() {
        learn(Floret.TITANIC + " --search bhc --target Sex -o model.json");
        assertThat(browser.text(".lede")).startsWith("Sex is predicted by ").contains("Survived");
        assertThat(browser.text("#stages h2")).isEqualTo("Stages of Sex");
        open("report model.json --outcome Age -o report.html");
        assertThat(browser.text(".lede")).startsWith("Age depends on ").doesNotContain("Survived");
        assertThat(browser.text("#findings")).contains("Without its table");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "smoking.csv",
                "smoking.csv --gaps drop",
                "smoking.csv --gaps level",
                "smoking.csv --no-skip-logic",
                "smoking.csv --order Sex,Smokes,Brand,Cough",
                "smoking.csv --order Sex,Brand,Cough",
                "titanic.csv --impossible Class=Crew,Age=Child",
                "titanic.csv --only-observed",
                "titanic.csv --max-parents 1 --lambda 1"
            })
    void theNetworkIsThatOfTheCommand(String options) {
        String[] parts = (options + " ").split(" ", 2);
        String table = example(parts[0]) + " " + parts[1];
        double tree = floret.json("learn " + table).get("bic").number();
        double network =
                floret.json("learn " + table + " --search bn").get("bic").number();
        learn(table);
        assertThat(browser.text("#findings"))
                .contains(twoDecimals(tree) + " for the tree and " + twoDecimals(network) + " for the network")
                .contains(
                        Math.abs(tree - network) < 2
                                ? "equally well"
                                : tree < network ? "BIC, the tree beats" : "network beats");
        assertThat(browser.text("#fit tbody tr:nth-child(2)")).contains("Bayesian network", twoDecimals(network));
    }

    @Test
    void neitherModelWinsOnNoise() {
        floret.write("coins.csv", "A,B,Freq\nh,h,250\nh,t,250\nt,h,250\nt,t,250\n");
        learn("coins.csv");
        assertThat(browser.text("#findings"))
                .contains("On held-out rows, the tree and a Bayesian network do about equally");
    }

    @Test
    void anEditedModelKeepsItsNetwork() {
        String table = example("smoking.csv");
        double network =
                floret.json("learn " + table + " --search bn").get("bic").number();
        floret.run("learn " + table + " -o model.json").succeeded();
        floret.run("edit model.json --join Cough 1 2 --data " + table + " -o edited.json")
                .succeeded();
        open("report edited.json --data " + table + " -o report.html");
        assertThat(browser.text("#findings"))
                .contains(twoDecimals(network) + " for the network", "On held-out rows, and without the edits, ");
    }

    @Test
    void theLeadTellsOfTheLevelThatVariesMostAndOfWhatHasNoLink() {
        floret.write("grades.csv", """
                Coin,Group,Grade,Freq
                h,x,a,80
                h,x,b,10
                h,x,c,10
                h,y,a,20
                h,y,b,68
                h,y,c,12
                t,x,a,80
                t,x,b,10
                t,x,c,10
                t,y,a,20
                t,y,b,68
                t,y,c,12
                """);
        learn("grades.csv --search bhc");
        assertThat(browser.text("#findings"))
                .contains("Grade depends on Group.", "need not be an effect", "no direct link from Coin,")
                .contains("Grade = a runs from 0.2 (Group = y; n = 200", "to 0.8 (Group = x; n = 200");
    }

    @Test
    void theLeadSaysWhereAModelMissesAndWhatBicOverlooks() {
        floret.write(
                "pair.csv",
                "A,B,C,Freq\nh,h,x,90\nh,t,x,10\nt,h,x,10\nt,t,x,90\nh,h,y,90\nt,t,y,90\nh,t,y,10\nt,h,y,10\n");
        learn("pair.csv --search none --start indep");
        assertThat(browser.text("#findings")).contains("does not fit", "The misfit is in B.");
        learn(Floret.TITANIC + " --search bhc");
        assertThat(browser.text("#findings"))
                .contains("the tree beats", "charges nothing for the choice of its stages");
    }

    @Test
    void aModelTooLargeForAVerdictGetsNoAdviceInJava() {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder(
                IntStream.rangeClosed(1, 30).mapToObj(v -> "Q" + v).collect(Collectors.joining(",", "", "\n")));
        for (int row = 0; row < 500; row++) {
            double trait = random.nextDouble();
            table.append(random.doubles(30)
                    .mapToObj(draw -> draw < trait ? "yes" : "no")
                    .collect(Collectors.joining(",", "", "\n")));
        }
        floret.write("scale.csv", table.toString());
        learn("scale.csv");
        assertThat(browser.text("#geometry li")).isEqualTo("There is no verdict: the chain event graph is too large.");
    }

    @Test
    void certaintyIsAboutAllOfTheOutcomesParents() {
        learn(Floret.TITANIC);
        assertThat(browser.text("#certainty")).contains("Survived: 14 situations");
        learn(grid(3, 3, 3, 2) + " --search none");
        assertThat(browser.text("#certainty")).contains("floret posterior").doesNotContain("Number of stages");
    }

    @Test
    void anEffectHasItsPlace() {
        // The risk is 0.1 higher with T in both groups, though the crude difference is 0.34.
        floret.write("trial.csv", """
                Group,T,Ill,Freq
                a,no,no,720
                a,no,yes,80
                a,yes,no,160
                a,yes,yes,40
                b,no,no,100
                b,no,yes,100
                b,yes,no,320
                b,yes,yes,480
                """);
        floret.run("learn trial.csv -o model.json").succeeded();
        open("report model.json --data trial.csv --treatment T -o report.html");
        assertThat(browser.text("#findings"))
                .contains(
                        "Adjusted for Group, T = yes rather than no changes the risk that Ill = yes by +0.1 (95% interval");
        assertThat(browser.text("#effect")).contains("0.1000", "0.3400").doesNotContain("adjustingFor");
        assertThat(browser.one("#forest svg").isDisplayed()).isTrue();

        open("report model.json --data trial.csv --treatment T --outcome Ill=no --adjust none -o report.html");
        assertThat(browser.text("#findings")).contains("With no adjustment", "Ill = no by −0.34");
        assertThat(floret.run("report model.json --treatment T -o x.html").failed(2))
                .contains("needs --data");
    }

    @Test
    void pointsChecksAndCertaintyHaveTheirPlaces() {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("A,B,C,D,E,F,G,H,Ill\n");
        for (int row = 0; row < 4000; row++) {
            int[] causes = random.ints(8, 0, 2).toArray();
            Arrays.stream(causes).forEach(cause -> table.append(cause == 1 ? "yes," : "no,"));
            double risk = 1 / (1 + Math.exp(3.2 - 0.8 * Arrays.stream(causes).sum()));
            table.append(random.nextDouble() < risk ? "yes\n" : "no\n");
        }
        floret.write("risk.csv", table.toString());
        learn("risk.csv");
        assertThat(browser.text(".lede")).startsWith("Ill depends on 8 variables");
        // A network needs 256 parameters for what eight weights say.
        assertThat(browser.text("#findings")).contains("On held-out rows, the tree beats a Bayesian network");
        assertThat(each("#stages .parents button", "it.textContent"))
                .containsExactlyInAnyOrder("A", "B", "C", "D", "E", "F", "G", "H");
        assertThat(browser.text("#points")).contains("Points for Ill", "A = yes", "H = yes");
        assertThat(each("nav a", "it.textContent")).contains("Points", "Checks", "Certainty");
        assertThat(each("nav a", "document.querySelector(it.hash + ' h2') !== null"))
                .containsOnly("true");
    }

    @Test
    void aPanelLeadsWithItsMeasure() {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("w1,w2,w3,w4\n");
        for (int person = 0; person < 400; person++) {
            boolean ill = random.nextBoolean();
            for (int wave = 1; wave <= 4; wave++) {
                ill ^= random.nextDouble() < 0.1;
                table.append(ill ? "ill" : "well").append(wave < 4 ? ',' : '\n');
            }
        }
        floret.write("waves.csv", table.toString());
        learn("waves.csv --waves Health=w1..w4");
        assertThat(browser.text(".lede")).isEqualTo("At each wave, Health depends on Health[t-1].");
        assertThat(browser.text("#findings"))
                .containsPattern("The share with Health = \\w+ went from 0.[45]\\d* at \\w*1 to");
        assertThat(browser.text("#checks")).contains("The model passes");
        assertThat(browser.text("#outcome")).contains("What drives Health");
        assertThat(browser.all("#waves svg")).hasSize(2);
        click("#stages li .swatch");
        assertThat(browser.all("#stages .lit")).hasSize(1);
        browser.assertQuiet(address);
    }

    @Test
    void theFolderOfTheTableStaysPrivate() throws Exception {
        Path table = Files.createDirectories(folder.resolve("secret")).resolve("tea.csv");
        Files.writeString(table, "Thé,Goût\nvert,sucré\nnoir,amer\nvert,amer\n", Charset.forName("windows-1252"));
        learn(Floret.quote(table) + " -o model.json");
        assertThat(browser.text("#data")).contains("tea.csv: read as windows-1252");
        assertThat(floret.read("report.html")).doesNotContain("secret");
        assertThat(floret.run("report model.json -o - --data " + Floret.quote(table))
                        .succeeded())
                .doesNotContain("secret");
    }
}
