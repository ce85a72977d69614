package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
    @TempDir
    Path folder;

    private static String example(String name) {
        return Floret.quote(Floret.ROOT.resolve("examples/" + name));
    }

    /** The words of one section, without its markup. */
    private static String section(String html, String id) {
        int start = html.indexOf("<section id=\"" + id + "\">");
        return html.substring(start, html.indexOf("</section>", start))
                .replaceAll("<[^>]*>", " ")
                .replace("&#x3D;", "=")
                .replace("&#39;", "'")
                .replaceAll("\\s+", " ");
    }

    @Test
    void holdsTheAccountTheFitTheStagesAndTheVerdict() {
        Floret floret = new Floret(folder);
        floret.write("groups.csv", "Group,Health,Freq\na,ok,20\nb,ok,19\nb,ill,1\n");
        assertThat(floret.run("learn groups.csv --search none --report out.html")
                        .succeeded())
                .contains("Open ", "out.html");
        String html = floret.read("out.html");
        assertThat(section(html, "data")).contains("40 observations", "Read 3 rows", "Health ill (1) ok (39)");
        // By hand: the saturated model, and one stage for Health, which is also the best network.
        assertThat(section(html, "fit"))
                .contains(
                        "This model 3 −31.70 69.39 74.46",
                        "Bayesian network 2 −32.40 68.80 72.18 −2.28",
                        "Independence 2 −32.40 68.80 72.18 −2.28");
        assertThat(section(html, "stages")).contains("Group = a n = 20 ill 0 0 to 0.161", "95% Wilson");
        assertThat(section(html, "geometry")).contains("regular exponential family of dimension 3");
        assertThat(html)
                .contains("<figure id=\"ceg\"", "<figure id=\"tree\"", "<figure id=\"bars\"", "<figure id=\"dag\"")
                .doesNotContain("Not drawn", folder.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "titanic.csv",
                "titanic.csv --impossible Class=Crew,Age=Child",
                "smoking.csv --gaps drop",
                "smoking.csv --gaps level"
            })
    void independenceIsTheSameFromTheModelAlone(String table) {
        Floret floret = new Floret(folder);
        String[] parts = (table + " ").split(" ", 2);
        floret.run("learn " + example(parts[0]) + " " + parts[1] + " -o model.json --report learnt.html")
                .succeeded();
        String learnt = section(floret.read("learnt.html"), "fit");
        String alone = section(floret.run("report model.json -o -").succeeded(), "fit");
        String given = section(
                floret.run("report model.json -o - --data " + example(parts[0]) + " " + parts[1])
                        .succeeded(),
                "fit");
        assertThat(given).isEqualTo(learnt);
        assertThat(alone).contains("--data", learnt.substring(learnt.indexOf("Independence"), learnt.indexOf("Lower")));
    }

    @Test
    void titanicHasItsPublishedIndependenceFit() {
        // R's loglin on the Titanic table: six parameters, and this log-likelihood.
        String html = new Floret(folder)
                .run("learn " + Floret.TITANIC + " --report -")
                .succeeded();
        assertThat(section(html, "fit")).contains("Independence 6 −5773.35");
        assertThat(html)
                .startsWith("<!doctype html>")
                .endsWith("</html>\n")
                .isEqualTo(new Floret(folder)
                        .run("learn " + Floret.TITANIC + " --threads 1 --report -")
                        .succeeded());
    }

    @Test
    void accountsForGapsAndSkips() {
        String html = new Floret(folder)
                .run("learn " + example("smoking.csv") + " --report -")
                .succeeded();
        assertThat(section(html, "data"))
                .contains("'Brand' does not apply to 426 observations", "(not recorded) (27)", "by EM");
        assertThat(section(html, "variables")).contains("Smokes = no n = 426. Brand does not apply here.");
        assertThat(section(html, "fit")).contains("Bayesian network", "Independence");
    }

    @Test
    void aRareRiskIsNotRoundedAway() {
        Floret floret = new Floret(folder);
        floret.write("rare.csv", "Health,Freq\nok,4999\nill,1\n");
        String html = floret.run("learn rare.csv --search none --report -").succeeded();
        assertThat(section(html, "stages")).contains("ill 0.0002 ", "ok 0.9998 ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"resit.json", "collider.json", "sprinkler.bif"})
    void reportsModelsThatHaveNoData(String name) {
        String html = new Floret(folder)
                .run("report " + example(name) + " --title 'Tom & Ann' -o -")
                .succeeded();
        assertThat(html).contains("<h1>Tom &amp; Ann</h1>", "<figure id=\"ceg\"");
        assertThat(section(html, "fit")).contains("no record of a fit");
        assertThat(section(html, "geometry")).contains("exponential family");
        String stage = html.substring(html.indexOf("<li data-stage=") + "<li ".length())
                .split(" style")[0];
        assertThat(html.substring(0, html.indexOf("<section id=\"stages\">"))).contains(stage);
    }

    @Test
    void givesTheFitOfAHandWrittenTree() {
        String html = new Floret(folder)
                .run("learn " + example("resit.csv") + " --start " + example("resit.json") + " --report -")
                .succeeded();
        assertThat(section(html, "data")).contains("Fitted to 100 observations");
        // By hand: 81 ln 0.675 + 39 ln 0.325 + 10 ln(1/3) + 20 ln(2/3).
        assertThat(section(html, "fit")).contains("This model 2 −94.77");
        assertThat(section(html, "stages")).contains("first met at the root n = ");
    }

    @Test
    void refusesBeforeItWritesAnything() {
        Floret floret = new Floret(folder);
        floret.write("a.csv", "A,B\nx,y\nx,z\nw,z\n");
        floret.write("b.csv", "A,B\nx,y\nw,z\n");
        assertThat(floret.run("learn a.csv --report a.csv").failed(2)).contains("would replace the input");
        assertThat(floret.run("learn a.csv --report same -o same").failed(2)).contains("different names");
        floret.run("learn a.csv -o a.json").succeeded();
        assertThat(floret.run("report a.json --data b.csv -o a.html").failed(1)).contains("rows differ");
        assertThat(folder.resolve("a.html")).doesNotExist();
    }
}
