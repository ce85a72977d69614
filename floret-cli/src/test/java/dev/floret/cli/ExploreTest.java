package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExploreTest {
    private static final String TITANIC =
            Floret.ROOT.resolve("examples/titanic.csv").toString();
    private static final String TWO_GROUPS = "Group,Health,Freq\na,ok,20\nb,ok,19\nb,ill,1\n";

    @TempDir
    Path folder;

    /** Binary variables, each mostly like the one before. */
    static String chain(int variables) {
        Random random = new Random(3);
        StringBuilder table = new StringBuilder(
                IntStream.range(0, variables).mapToObj(v -> "V" + v).collect(Collectors.joining(",")));
        for (int row = 0; row < 500; row++) {
            int value = 0;
            for (int v = 0; v < variables; v++) {
                value = random.nextInt(10) == 0 || v == 0 ? random.nextInt(2) : value;
                table.append(v == 0 ? "\n" : ",").append(value);
            }
        }
        return table.toString();
    }

    private static String section(Json update, String id) {
        return update.get("sections").get(id).text();
    }

    private Json current(Exploring page) throws IOException {
        Floret floret = new Floret(folder);
        floret.write("current.json", page.get("download/model.json").body());
        return floret.json("show current.json");
    }

    @Test
    void answersOnlyItsOwnPage() throws Exception {
        try (Exploring page = new Exploring(folder, TITANIC);
                Exploring other = new Exploring(folder, TITANIC)) {
            String own = "Host: " + page.host();
            String act = "POST " + page.address.getPath() + "act";
            String undo = "{\"action\": \"undo\"}";
            assertThat(page.address.toString()).matches("http://127\\.0\\.0\\.1:\\d+/\\p{XDigit}{32}/");
            assertThat(page.get("").status()).isEqualTo(200);
            assertThat(page.send(act, own + "\r\nOrigin: http://" + page.host(), undo)
                            .status())
                    .isEqualTo(200);

            assertThat(page.send("GET /", own, "").status()).isEqualTo(403);
            assertThat(page.send("GET /download/model.json", own, "").status()).isEqualTo(403);
            assertThat(page.send("GET " + other.address.getPath(), own, "").status())
                    .isEqualTo(403);
            assertThat(page.send(act, own + "\r\nOrigin: http://" + other.host(), undo)
                            .status())
                    .isEqualTo(403);
            assertThat(page.send(act, own + "\r\nOrigin: null", undo).status()).isEqualTo(403);
            assertThat(page.send(act, "Host: rebound.invalid", undo).status()).isEqualTo(403);
            assertThat(page.get("act").status()).isEqualTo(404);
            assertThat(page.get("download/../pom.xml").status()).isEqualTo(404);
            assertThat(page.send(act, own, "{").json().get("error").text()).doesNotContain("internal");
            assertThat(new Floret(folder)
                            .run("explore " + Floret.TITANIC + " --port " + page.address.getPort())
                            .failed(1))
                    .contains("cannot listen on port");
        }
    }

    @Test
    void evidenceGivesTheSharesInTheTable() throws Exception {
        try (Exploring page = new Exploring(folder, TITANIC, "--search", "none")) {
            // Of 711 survivors in 2,201, 203 were in first class; of those and the 118 in second, 203 + 118 = 321.
            String survivors = section(page.act("give", "variable", "Survived", "level", "Yes"), "evidence");
            assertThat(survivors).contains("probability 0.323", "<b>0.286</b>");
            // Of those 203, 141 were female.
            assertThat(section(page.act("give", "variable", "Class", "level", "1st"), "graph"))
                    .contains("<title>Sex = Female: 0.6946</title>", "<title>Class = Crew: 0</title>");
            String either = section(page.act("give", "variable", "Class", "level", "2nd", "beside", true), "evidence");
            assertThat(either).contains("(1st or 2nd)", "<b>0.632</b>");
            String crew = section(page.act("give", "variable", "Class", "level", "Crew"), "evidence");
            assertThat(crew).doesNotContain("1st or");

            assertThat(page.act("give", "variable", "Age", "level", "Child")
                            .get("error")
                            .text())
                    .contains("probability 0");
            assertThat(page.get("").body()).contains("Class &#x3D; Crew and Survived &#x3D; Yes</b>");
            assertThat(section(page.act("forget"), "evidence")).doesNotContain("Given");
        }
    }

    @Test
    void joinsSplitsAndUndoes() throws Exception {
        new Floret(folder).write("groups.csv", TWO_GROUPS);
        try (Exploring page = new Exploring(folder, "groups.csv", "--search", "none")) {
            assertThat(section(page.act("choose", "stage", "Health:1"), "tools"))
                    .contains("stage 2 (ill: 0.05, ok: 0.95)", "cannot be split");
            // By hand, the BIC is 74.45902 apart and 72.18208 joined.
            Json joined = page.act("join", "stage", "Health:1", "other", "2");
            assertThat(section(joined, "score")).contains("72.18", "class=\"better\"", "−2.28");
            assertThat(current(page).get("bic").number()).isCloseTo(72.18208, within(1e-5));

            assertThat(section(page.act("split", "stage", "Health:1", "where", "5:Group=b"), "score"))
                    .contains("74.46", "+2.28");
            page.act("undo");
            assertThat(section(page.act("undo"), "steps")).contains("74.46", "data-action=\"undo\" disabled");
            assertThat(section(page.act("redo"), "score")).contains("72.18");
            assertThat(page.act("join", "stage", "Health:2", "other", "1")
                            .get("error")
                            .text())
                    .contains("no longer has");
            assertThat(page.get("download/report.html").body())
                    .contains("72.18")
                    .doesNotContain("id=\"panel\"");
        }
    }

    @Test
    void searchesAgainAndDropsEvidenceThatBecomesImpossible() throws Exception {
        new Floret(folder).write("groups.csv", TWO_GROUPS);
        try (Exploring page = new Exploring(folder, "groups.csv", "--search", "bhc")) {
            page.act("give", "variable", "Group", "level", "a");
            page.act("give", "variable", "Health", "level", "ill");
            assertThat(page.act("search", "search", "none").get("searching").bool())
                    .isTrue();
            Json done = page.finish();
            assertThat(section(done, "score")).contains("74.46", "searching by none");
            assertThat(section(done, "evidence")).doesNotContain("Given");
            assertThat(done.get("notice").text()).contains("probability 0", "cleared");

            page.act("search", "search", "hc", "refine", "on");
            assertThat(section(page.finish(), "score")).contains("72.18", "refining by hc");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "none --start ruled.json"})
    void searchesKeepTheTreeOfASavedModel(String search) throws Exception {
        Floret floret = new Floret(folder);
        floret.run("learn " + Floret.TITANIC + " --impossible Class=Crew,Age=Child --search none -o ruled.json")
                .succeeded();
        floret.run("learn " + Floret.TITANIC + " -o saved.json --search " + search)
                .succeeded();
        String saved = search.equals("none") ? "ruled.json" : "saved.json";
        try (Exploring page = new Exploring(folder, TITANIC, "--model", saved)) {
            for (Object[] fields : new Object[][] {
                {"search", "auto"}, {"search", "bhc"}, {"search", "bn"}, {"search", "hc", "refine", "on"}
            }) {
                page.act("search", fields);
                assertThat(page.finish().get("notice").text()).isEmpty();
                page.act("give", "variable", "Class", "level", "Crew");
                assertThat(page.act("give", "variable", "Age", "level", "Child")
                                .get("error")
                                .text())
                        .contains("probability 0");
                page.act("forget");
            }
        }
    }

    @Test
    void searchesKeepTheirOptionsOrSayWhyNot() throws Exception {
        new Floret(folder).write("groups.csv", TWO_GROUPS);
        try (Exploring page = new Exploring(folder, "groups.csv", "--apart", "Health:Group")) {
            page.act("search", "search", "bhc");
            assertThat(section(page.finish(), "score")).contains("74.46");
            assertThat(page.act("search", "search", "bhc", "refine", "on")
                            .get("error")
                            .text())
                    .contains("cannot keep situations apart");
        }
        try (Exploring page = new Exploring(folder, "groups.csv", "--search", "hclust", "--k", "2")) {
            page.act("search", "search", "hclust");
            assertThat(section(page.finish(), "score")).contains("74.46");
        }
        try (Exploring page = new Exploring(folder, "groups.csv", "--search", "ahc", "--prior", "Health=ill:2")) {
            page.act("search", "search", "auto");
            assertThat(page.finish().get("notice").text()).contains("unchanged", "priors");
        }
    }

    @Test
    void aPageGetsWhatItLacksAndMayNotEditFromBehind() throws Exception {
        new Floret(folder).write("groups.csv", TWO_GROUPS);
        try (Exploring page = new Exploring(folder, "groups.csv", "--search", "none")) {
            Json chosen = page.act("choose", "stage", "Health:1", "seen", 0);
            assertThat(chosen.get("sections").fields()).containsOnlyKeys("tools");
            Json joined = page.act("join", "stage", "Health:1", "other", "2", "seen", 1);
            assertThat(joined.get("details").number()).isEqualTo(1);
            assertThat(section(page.act("details"), "fit")).doesNotContain("74.46");

            assertThat(page.act("undo", "seen", 1).get("error").text()).contains("another tab");
            assertThat(section(page.act("progress", "seen", 1), "score")).contains("72.18");
        }
    }

    @Test
    void aCancelledSearchChangesNothing() throws Exception {
        try (Exploring page = new Exploring(folder, TITANIC)) {
            String before = page.get("download/model.json").body();
            page.act("search", "search", "hc");
            assertThat(page.act("undo").get("error").text()).contains("a search is running");
            assertThat(page.act("cancel").get("searching").bool()).isFalse();
            assertThat(page.act("progress").get("sections").fields()).doesNotContainKey("progress");
            assertThat(page.get("download/model.json").body()).isEqualTo(before);
        }
    }

    @Test
    void opensASavedModelWithItsOwnRowsAlone() throws Exception {
        Floret floret = new Floret(folder);
        String smoking = Floret.ROOT.resolve("examples/smoking.csv").toString();
        floret.run("learn '" + smoking + "' --search bhc -o saved.json").succeeded();
        try (Exploring page = new Exploring(folder, smoking, "--model", "saved.json")) {
            assertThat(page.get("download/model.json").body()).isEqualTo(floret.read("saved.json"));
            assertThat(section(page.act("give", "variable", "Brand", "level", "(does not apply)"), "evidence"))
                    .contains("Given");
            page.act("search", "search", "none");
            assertThat(section(page.finish(), "score")).contains("searching by none");
        }
        try (Exploring page = new Exploring(folder, smoking)) {
            // Brand is skipped just for those who do not smoke.
            assertThat(section(page.act("choose", "stage", "Cough:3"), "tools"))
                    .contains("Sex &#x3D; male")
                    .doesNotContain("Smokes");
        }
        assertThat(floret.run("explore '" + smoking + "' --model saved.json --gaps drop")
                        .failed(1))
                .contains("rows differ");
    }

    @Test
    void aWideModelIsShownAroundOneVariable() throws Exception {
        new Floret(folder).write("chain.csv", chain(60));
        try (Exploring page = new Exploring(folder, "chain.csv")) {
            Json focused = page.act("focus", "variable", "V50");
            assertThat(section(focused, "evidence")).contains("<h3>V49</h3>", "<h3>V50</h3>", "variables are left out");
            assertThat(section(focused, "graph")).contains("data-variable=\"V50\"");
            for (String name : new String[] {"ceg.svg", "tree.pdf", "bars.png", "dag.dot"}) {
                assertThat(page.get("download/" + name).body().substring(0, 400).toLowerCase(Locale.ROOT))
                        .contains(name.endsWith("dot") ? "digraph" : name.substring(name.length() - 3));
            }
        }
    }
}
