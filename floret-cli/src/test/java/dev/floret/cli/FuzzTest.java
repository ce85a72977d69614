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
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    private static final List<String> HISTORIES = List.of("a,a,b,b", "a,,a,c", "b,c,,", "b,b,a,a", "a,b,b,");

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
        floret.write("raw.csv", rawTable());
        floret.write("sums.csv", tableOfSums());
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
                "learn raw.csv --weight w --cluster site --where age>=20 --recode sex:man=m --ordinal grade --missing grade=9",
                "learn sums.csv",
                "edit bhc.json --rename Survived 1 few")) {
            floret.run(command + " -o seed.json").succeeded();
            models.add(floret.read("seed.json"));
        }
        fuzzModels(models, mutations::ofJson, 60);
    }

    @Test
    void panelModels() {
        floret.write("wide.csv", widePanel());
        floret.write("long.csv", longPanel());
        List<String> models = Stream.of(
                        "wide.csv --waves s=s_1..s_4 --absorbing s=c", "long.csv --id id --time t --memory 2")
                .map(table -> floret.run("learn " + table + " -o -").succeeded())
                .toList();
        for (int round = 0; round < 60 * SCALE; round++) {
            String text = mutations.ofJson(mutations.pick(models));
            floret.write("m.json", text);
            if (judge(floret.run("show m.json"), text)) {
                Stream.of(
                                "forecast m.json",
                                "sample m.json -n 5",
                                "check m.json wide.csv",
                                "score m.json long.csv --target s",
                                "predict m.json wide.csv",
                                "prob m.json --likeliest",
                                "plot m.json -o out.svg")
                        .forEach(line -> judge(floret.run(line), text));
            }
        }
    }

    @Test
    void tables() {
        Map<String, List<String>> commands = Map.of(
                rawTable(),
                List.of(
                        "learn t.csv --weight w --strata sex --cluster site",
                        "learn t.csv --bin age=3 --where grade<9",
                        "prob t.csv job=yes --given age>=30 --drop sex",
                        "effect t.csv job=yes --treatment sex --weight w"),
                widePanel(),
                List.of("learn t.csv --waves s=s_1..s_4", "posterior t.csv --waves s=s_1..s_4 --sweeps 20"),
                longPanel(),
                List.of("learn t.csv --id id --time t", "effect t.csv --id id --time t s_4=a --treatment sex"));
        for (int round = 0; round < 90 * SCALE; round++) {
            String table = mutations.pick(List.of(rawTable(), widePanel(), longPanel()));
            String text = mutations.ofText(table);
            floret.write("t.csv", text);
            String line = mutations.pick(commands.get(table));
            judge(floret.run(line), line + "\n" + text);
        }
    }

    @Test
    void optionsOfReading() {
        floret.write("raw.csv", rawTable());
        floret.write("wide.csv", widePanel());
        List<String> lines = List.of(
                "learn raw.csv --cut age=18,45.5,65",
                "learn raw.csv --bin age=4",
                "learn raw.csv --recode grade:high=2|3",
                "learn raw.csv --where age>=30,sex!=m",
                "learn raw.csv --missing grade=9|1",
                "learn raw.csv --forbid age->job",
                "prob raw.csv job=yes --given age>=30.5,grade<3",
                "learn wide.csv --waves s=s_1..s_4",
                "learn wide.csv --waves s=s_1,s_2,s_4",
                "learn wide.csv --waves s=s_1..s_4 --absorbing s=c",
                "learn wide.csv --waves s=s_1..s_4 --forbid s[t-2]:s");
        for (int round = 0; round < 120 * SCALE; round++) {
            List<String> arguments =
                    new ArrayList<>(List.of(mutations.pick(lines).split(" ")));
            arguments.add(mutations.ofText(arguments.remove(arguments.size() - 1)));
            judge(floret.run(arguments, ""), arguments.toString());
        }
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

    /** An ID, a measurement, a design, a code for a gap, and a question for adults alone. */
    private static String rawTable() {
        Random random = new Random(1);
        return table("id,age,sex,grade,site,w,job", 80, row -> {
            double age = random.nextInt(600) / 10.0;
            return "p" + row + "," + age + (row % 2 == 0 ? ",m," : ",f,")
                    + List.of(1, 2, 3, 9).get(random.nextInt(4)) + "," + row % 5 + "," + (1 + row % 3) + ","
                    + (age < 18 || row % 9 == 0 ? "" : random.nextBoolean() ? "yes" : "no");
        });
    }

    /** The last column goes by the sum of the others, and so gets points. */
    private static String tableOfSums() {
        Random random = new Random(1);
        return table("A,B,C,D,E,F,Y", 600, row -> {
            int[] coins = random.ints(6, 0, 2).toArray();
            return Arrays.stream(coins).mapToObj(coin -> coin + ",").collect(Collectors.joining())
                    + (Arrays.stream(coins).sum() + random.nextGaussian() > 3);
        });
    }

    private static String widePanel() {
        return table(
                "sex,s_1,s_2,s_3,s_4", 24, row -> (row % 2 == 0 ? "m," : "f,") + HISTORIES.get(row % HISTORIES.size()));
    }

    private static String longPanel() {
        return table(
                "id,t,sex,s",
                96,
                row -> row / 4 + "," + (1 + row % 4) + (row / 4 % 2 == 0 ? ",m," : ",f,")
                        + HISTORIES.get(row / 4 % HISTORIES.size()).split(",", -1)[row % 4]);
    }

    private static String table(String header, int rows, IntFunction<String> row) {
        return header + IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", "\n", "\n"));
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

    /** Returns whether the input was accepted. */
    private boolean judge(Floret.Result result, String input) {
        if (result.code() == 0) {
            accepted++;
        } else {
            List<String> lines = result.err().lines().toList();
            requireClear(lines.get(lines.size() - 1), input);
        }
        return result.code() == 0;
    }

    private void requireClear(String message, String input) {
        refused++;
        if (message.lines().count() != 1 || UNCLEAR.matcher(message).find()) {
            faults.putIfAbsent(message.replaceAll("\\d+ ", "N "), input);
        }
    }
}
