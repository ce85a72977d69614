package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.io.ModelFiles;
import dev.floret.model.Network;
import dev.floret.model.StagedTree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives each parser damaged input. It must refuse that in one clear line, or make something that the verbs can use.
 * For a longer campaign, set the properties fuzz.scale and fuzz.seed.
 */
class FuzzTest {
    private static final int SCALE = Integer.getInteger("fuzz.scale", 1);
    private static final Pattern UNCLEAR =
            Pattern.compile("internal error|out of memory|Exception|: null$|For input string");
    private static final Path EXAMPLES = Floret.ROOT.resolve("examples");

    private final Mutations mutations = new Mutations(Long.getLong("fuzz.seed", 1));
    // The first input that led to each kind of fault.
    private final Map<String, String> faults = new TreeMap<>();
    private Floret floret;
    private int accepted;
    private int refused;

    @BeforeEach
    void start(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    @AfterEach
    void nothingWentWrong() {
        assertThat(faults).isEmpty();
        assertThat(accepted).as("inputs that were accepted").isPositive();
        assertThat(refused).as("inputs that were refused").isPositive();
    }

    @Test
    void modelFiles() {
        floret.write("tosses.csv", "A,B,C,n\nh,h,h,9\nh,t,h,8\nt,h,t,9\nt,t,,7\nh,h,t,6\nt,t,h,9\n");
        floret.write(
                "skips.csv", "Smokes,Brand,Ill,n\nno,,no,90\nno,,yes,10\nyes,a,no,30\nyes,a,yes,30\nyes,b,yes,40\n");
        floret.run("learn " + Floret.TITANIC + " --search bhc -o bhc.json").succeeded();
        List<String> models = new ArrayList<>(List.of(floret.read("bhc.json")));
        for (String command : List.of(
                "learn " + Floret.TITANIC + " --target Survived",
                "learn " + Floret.TITANIC
                        + " --search hclust,hc --k 2 --impossible Class=Crew,Age=Child --search-order greedy",
                "learn " + Floret.TITANIC + " --search ahc --prior Class=1st,Sex=Male:3 --apart Survived:Sex",
                "learn " + Floret.TITANIC + " --search none --start [Class][Sex|Class][Age][Survived|Sex:Age]",
                "learn tosses.csv --count n --search bhc --no-skip-logic",
                "learn tosses.csv --count n --search bhc --gaps drop --across-variables",
                "learn skips.csv --count n",
                "learn skips.csv --count n --search bhc --only-observed --missing ?",
                "edit bhc.json --rename Survived 1 few")) {
            floret.run(command + " -o seed.json").succeeded();
            models.add(floret.read("seed.json"));
        }
        fuzzModels(models, mutations::ofJson, 60);
    }

    @Test
    void writtenTrees() throws IOException {
        fuzzModels(List.of(example("collider.json"), example("resit.json")), mutations::ofJson, 30);
    }

    @Test
    void jsonText() throws IOException {
        fuzzModels(List.of(example("resit.json")), mutations::ofText, 40);
    }

    @Test
    void networkFiles() throws IOException {
        floret.run("convert " + Floret.quote(EXAMPLES.resolve("sprinkler.bif")) + " net.xml")
                .succeeded();
        fuzzModels(List.of(example("sprinkler.bif"), floret.read("net.xml")), mutations::ofText, 60);
    }

    @Test
    void modelStrings() {
        for (int round = 0; round < 2_000 * SCALE; round++) {
            String text = mutations.ofText("[A] [B|A][\"C:\"\"x\"|A:B][D|\"C:\"\"x\"]");
            try {
                Network network = Network.parse(text);
                assertThat(Network.parse(network.toString())).as(text).isEqualTo(network);
                accepted++;
            } catch (FloretException e) {
                requireClear(e.getMessage(), text);
            }
        }
    }

    @Test
    void queries() {
        floret.run("learn " + Floret.TITANIC + " -o m.json").succeeded();
        List<String> terms =
                List.of("Class=1st|2nd,Sex!=Male", "Age = Child", "Survived", "Class=Crew,Sex=Female,Age=Adult");
        List<String> commands = List.of(
                "prob m.json",
                "prob m.json Age --given",
                "prob m.json Survived --do",
                "ceg m.json --given",
                "show m.json --path",
                "edit m.json -o out.json --subtree",
                "plot m.json -o out.dot --from");
        for (int round = 0; round < 150 * SCALE; round++) {
            String text = mutations.ofText(mutations.pick(terms));
            List<String> arguments =
                    new ArrayList<>(List.of(mutations.pick(commands).split(" ")));
            arguments.add(text);
            judge(floret.run(arguments, ""), arguments.toString());
        }
    }

    @Test
    void splitFiles() {
        floret.write("t.csv", "A,B\n" + "x,u\ny,v\nx,v\n".repeat(4));
        for (int round = 0; round < 40 * SCALE; round++) {
            String text = mutations.ofJson(
                    mutations.pick(List.of("[[1, 2, 3], [4, 12]]", "{\"t\": [[5], [6, 7]], \"u\": []}")));
            floret.write("splits.json", text);
            judge(floret.run("evaluate t.csv --methods bhc --splits splits.json"), text);
        }
    }

    private static String example(String name) throws IOException {
        return Files.readString(EXAMPLES.resolve(name));
    }

    private void fuzzModels(List<String> valid, UnaryOperator<String> mutation, int rounds) {
        for (int round = 0; round < rounds * SCALE; round++) {
            String text = mutation.apply(mutations.pick(valid));
            try {
                use(ModelFiles.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "m"), text);
            } catch (FloretException e) {
                requireClear(e.getMessage(), text);
            } catch (RuntimeException e) {
                faults.putIfAbsent(
                        e + " at " + List.of(e.getStackTrace()).subList(0, Math.min(6, e.getStackTrace().length)),
                        text);
            }
        }
    }

    private void use(StagedTree model, String text) {
        List<Variable> variables = model.variables();
        List<List<String>> commands = new ArrayList<>();
        commands.add(
                List.of("prob", "-", "--", variables.get(variables.size() - 1).name()));
        for (String line : List.of(
                "show -",
                "show - --json",
                "sample - -n 20",
                "ceg -",
                "graph -",
                "plot - -o out.svg",
                "plot - --kind bars -o out.svg")) {
            commands.add(List.of(line.split(" ")));
        }
        for (List<String> command : commands) {
            Floret.Result result = floret.run(command, text);
            judge(result, text);
            if (result.code() == 2) {
                faults.putIfAbsent(command + " blames its usage: " + result.err(), text);
            }
        }
        ModelFiles.write(model, floret.folder().resolve("saved.json"));
        String saved = floret.read("saved.json");
        Floret.Result again = floret.run("convert saved.json again.json");
        if (again.code() != 0 || !floret.read("again.json").equals(saved)) {
            faults.putIfAbsent("what was saved does not come back: " + again.err(), text);
        }
    }

    private void judge(Floret.Result result, String input) {
        if (result.code() == 0) {
            accepted++;
        } else {
            List<String> lines = result.err().lines().toList();
            requireClear(lines.get(lines.size() - 1), input);
        }
    }

    private void requireClear(String message, String input) {
        refused++;
        if (message.lines().count() != 1 || UNCLEAR.matcher(message).find()) {
            faults.putIfAbsent(message.replaceAll("\\d+ ", "N "), input);
        }
    }
}
