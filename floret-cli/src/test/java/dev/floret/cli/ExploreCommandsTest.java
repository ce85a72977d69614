package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.io.ModelFiles;
import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import dev.floret.learn.SearchType;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the page of a model offers must work, and the commands that it shows must make its model. */
class ExploreCommandsTest {
    @TempDir
    Path folder;

    private Floret floret;

    @BeforeEach
    void copyTables() throws IOException {
        floret = new Floret(folder);
        for (String name : List.of("titanic.csv", "smoking.csv")) {
            Files.copy(Floret.ROOT.resolve("examples").resolve(name), folder.resolve(name));
        }
        floret.write("chain.csv", ExploreTest.chain(5));
    }

    private static List<String> offered(Json update, String menu) {
        String tools = update.get("sections").get("tools").text();
        return Exploring.find("name=\"" + menu + "\"(.*?)</select>", tools).stream()
                .flatMap(options -> Exploring.find("value=\"(.*?)\"", options).stream())
                .toList();
    }

    private StagedTree model(Exploring page) throws IOException {
        floret.write("shown.json", page.get("download/model.json").body());
        return ModelFiles.open(folder.resolve("shown.json")).model();
    }

    private void assertCommandsMakeTheModel(Exploring page) throws IOException {
        assertCommandsMakeTheModel(page, "model.json");
    }

    private void assertCommandsMakeTheModel(Exploring page, String file) throws IOException {
        String html = page.act("progress").get("sections").get("commands").text();
        String commands = Exploring.find("<pre>(.*)</pre>", html).get(0);
        commands.lines()
                .forEach(line -> floret.run(line.replaceFirst("^floret ", "")).succeeded());
        assertThat(withoutSettings(floret.read(file)))
                .as(commands)
                .isEqualTo(withoutSettings(page.get("download/model.json").body()));
    }

    /** A search from given stages records their order as its own, where the command leaves it to its start. */
    private static String withoutSettings(String model) {
        return model.replaceFirst("(?s)\"settings\": \\{.*?\n    }", "").replaceAll("\\s+", " ");
    }

    /** Joins, or splits, the first stage of the last variable that can be. */
    private void edit(Exploring page, String action, String menu) throws IOException {
        StagedTree model = model(page);
        String last = model.order().get(model.order().size() - 1);
        for (Stage stage : model.stages(last)) {
            String name = last + ":" + stage.name();
            List<String> values = offered(page.act("choose", "stage", name), menu);
            if (!values.isEmpty()) {
                assertThat(page.act(action, "stage", name, menu, values.get(0)).find("error"))
                        .isEmpty();
                return;
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "titanic.csv",
                "titanic.csv --search ahc --alpha 2 --order Sex,Class,Survived",
                "titanic.csv --search hclust --k 2 --lambda 0.5 --where Class!=2nd --recode Class:Upper=1st",
                "titanic.csv --search bn --max-parents 1 --score aic --impossible Class=Crew,Age=Child",
                "titanic.csv --search bhc --search-order greedy --only-observed",
                "smoking.csv --target Cough --seed 4",
                "smoking.csv --gaps drop --search bhc --drop Sex"
            })
    void theCommandsMakeTheModel(String arguments) throws Exception {
        try (Exploring page = new Exploring(folder, arguments.split(" "))) {
            assertCommandsMakeTheModel(page);
            edit(page, "join", "other");
            edit(page, "split", "where");
            assertCommandsMakeTheModel(page);
            page.act("search", "search", "hc", "refine", "on");
            assertThat(page.finish().get("notice").text()).isEmpty();
            edit(page, "join", "other");
            assertCommandsMakeTheModel(page);
            for (SearchType search : SearchType.values()) {
                page.act("search", "search", search.toString());
                page.finish();
                assertCommandsMakeTheModel(page);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--search bhc --lambda 0.5 --score aic", "--search ahc --alpha 3", "--search ahc", "--lambda 2"})
    void aSearchKeepsTheLambdaAndScoreOfASavedModel(String options) throws Exception {
        floret.run("learn titanic.csv -o saved.json " + options).succeeded();
        String kept = options.replaceFirst("--search ahc", "--score bdeu").replaceFirst("--search \\w+", "");
        Json expected = floret.json("learn titanic.csv --search hc " + kept);
        try (Exploring page = new Exploring(folder, "titanic.csv", "--model", "saved.json")) {
            edit(page, "join", "other");
            assertCommandsMakeTheModel(page);
            page.act("search", "search", "hc");
            assertThat(page.finish().get("notice").text()).isEmpty();
            StagedTree found = model(page);
            assertThat(found.logLikelihood()).isEqualTo(expected.get("logLik").number());
            assertThat(found.bic()).isEqualTo(expected.get("bic").number());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"titanic.csv --search bhc --lambda 0.5 --score aic", "smoking.csv", "ages.csv --cut Age=30,45"})
    void theCommandsRefineASavedModelAndLeaveItsFileAlone(String arguments) throws Exception {
        floret.write(
                "ages.csv",
                IntStream.range(0, 300)
                        .mapToObj(row -> 18 + row % 50 + "," + (row % 50 > row % 37 ? "ill" : "well"))
                        .collect(Collectors.joining("\n", "Age,Health\n", "\n")));
        floret.run("learn " + arguments + " -o model.json").succeeded();
        String saved = floret.read("model.json");
        try (Exploring page = new Exploring(folder, arguments.split(" ")[0], "--model", "model.json")) {
            edit(page, "join", "other");
            page.act("search", "search", "hc", "refine", "on");
            assertThat(page.finish().get("notice").text()).isEmpty();
            assertCommandsMakeTheModel(page, "edited.json");
            assertThat(floret.read("model.json")).isEqualTo(saved);
        }
    }

    /** The page asks its model with the rows, and leaves out the options that a model records. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "--cut age=30,50 --missing y1=9 --recode y2:1=2 --where age>=25",
                "--bin age=3 --missing 9 --gaps drop --weight w --ordinal y2",
                "--missing 9 --gaps level --drop id,age,w",
                "--skipped 9 --count w --order y1,y2,y3",
                "--waves y=y1..y3 --missing y=9 --recode y:1=2 --cut age=40 --drop id,w --where age>=25",
                "--waves y=y1..y3 --missing 9 --absorbing none --weight w --drop id,age"
            })
    void questionsAreAskedOfTheSameRows(String options) throws Exception {
        Random random = new Random(7);
        StringBuilder table = new StringBuilder("id,age,w,y1,y2,y3\n");
        for (int person = 0; person < 300; person++) {
            table.append(person + "," + (20 + random.nextInt(5000) / 100.0) + "," + (1 + person % 3));
            random.ints(3, 0, 7)
                    .forEach(draw ->
                            table.append("," + List.of(0, 0, 0, 1, 1, 2, 9).get(draw)));
            table.append("\n");
        }
        floret.write("t.csv", table.toString());
        String reading = "t.csv " + options;
        String counts = "(The table has [^<\n]*)";
        List<String> expected = Exploring.find(
                counts, floret.run("prob " + reading + " y2=1 --given y1=0").succeeded());
        try (Exploring page = new Exploring(folder, reading.split(" "))) {
            Fields fields = Fields.of("subject", List.of("y2=1"), "--given", List.of("y1=0"));
            page.act("ask", "view", "QUESTIONS", "verb", "prob", "fields", fields);
            String answer = page.finish("view", "QUESTIONS")
                    .get("sections")
                    .get("answers")
                    .text();
            assertThat(Exploring.find(counts, answer)).as(answer).isNotEmpty().isEqualTo(expected);
        }
    }

    /** A stage's own paths tell which levels divide it. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "titanic.csv --only-observed",
                "titanic.csv --only-observed --search bhc",
                "titanic.csv --impossible Class=Crew,Age=Child --search bn",
                "smoking.csv --gaps drop",
                "chain.csv --only-observed --search bhc",
                "chain.csv --across-variables"
            })
    void offersEachSplitThatDividesAndOnlyWhatSucceeds(String arguments) throws Exception {
        try (Exploring page = new Exploring(folder, arguments.split(" "))) {
            StagedTree model = model(page);
            List<Stage> stages = model.order().stream()
                    .flatMap(variable -> model.stages(variable).stream())
                    .toList();
            for (Stage stage : stages) {
                String name = stage.variable().name() + ":" + stage.name();
                Json chosen = page.act("choose", "stage", name);
                assertThat(offered(chosen, "where")).as(name).containsExactlyInAnyOrderElementsOf(dividing(stage));
                assertThat(chosen.get("sections").get("tools").text().contains("holds one situation"))
                        .isEqualTo(stage.paths().count() == 1 && stage.labels().size() > 1);
                for (Map.Entry<String, String> tool :
                        Map.of("join", "other", "split", "where").entrySet()) {
                    for (String value : offered(chosen, tool.getValue())) {
                        Json done = page.act(tool.getKey(), "stage", name, tool.getValue(), value);
                        assertThat(done.find("error").map(Json::text)).isEmpty();
                        page.act("undo");
                    }
                }
            }
        }
    }

    private static Set<String> dividing(Stage stage) {
        List<Set<String>> paths = stage.paths()
                .map(path -> path.entrySet().stream()
                        .map(step -> step.getKey().length() + ":" + step.getKey() + "=" + step.getValue())
                        .collect(Collectors.toSet()))
                .toList();
        Set<String> levels = new HashSet<>();
        paths.forEach(levels::addAll);
        levels.removeIf(level -> stage.labels().size() == 1 || paths.stream().allMatch(path -> path.contains(level)));
        return levels;
    }

    @Test
    void offersSplitsOfABandOfPointsThatSucceed() throws Exception {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("A,B,C,D,E,F,G,H,Y\n");
        for (int row = 0; row < 3000; row++) {
            int[] causes = random.ints(8, 0, 2).toArray();
            IntStream.of(causes).forEach(cause -> table.append(cause).append(','));
            table.append(random.nextGaussian() < (IntStream.of(causes).sum() - 4) / 3.0 ? "yes\n" : "no\n");
        }
        floret.write("sum.csv", table.toString());
        try (Exploring page = new Exploring(folder, "sum.csv")) {
            assertThat(model(page).stratum(8).hasPoints()).isTrue();
            List<String> splits = offered(page.act("choose", "stage", "Y:2"), "where");
            assertThat(splits).isNotEmpty();
            for (String split : splits) {
                assertThat(page.act("split", "stage", "Y:2", "where", split).find("error"))
                        .isEmpty();
                page.act("undo");
            }
        }
    }

    @Test
    void aStageThatIsTooLargeToListIsNotOffered() throws Exception {
        floret.write("wide.csv", ExploreTest.chain(26));
        try (Exploring page = new Exploring(folder, "wide.csv", "--search", "none")) {
            Json chosen = page.act("choose", "stage", "V25:unobserved");
            assertThat(offered(chosen, "other")).isEmpty();
            assertThat(offered(chosen, "where")).isEmpty();
            assertThat(page.act("join", "stage", "V25:unobserved", "other", "1")
                            .get("error")
                            .text())
                    .contains("the limit");
        }
    }
}
