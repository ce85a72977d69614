package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.io.json.Json;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Crosses the features of learn in pairs, and the verbs with the kinds of model. -Dfloret.seed draws other cases. */
class CrossTest {
    private static final long SEED = Long.getLong("floret.seed", 1);

    /** Choices that are refused together, or that make no sense on these tables. */
    private static final List<List<Pattern>> CLASHES = Stream.of(
                    "--search none + --scope",
                    "--search ahc + --score aic|--lambda",
                    "--search csbhc + saved (auto|bn)|--start \\[|bif",
                    "--search (simplebhc|hc,auto) + --search-order (greedy|best)",
                    "--prior + --search .*(auto|bn|simplebhc)|--score aic|--lambda|--search-order|--order|saved|bif|written|--start \\[",
                    "saved|written + --impossible|--only-observed|--apart",
                    "saved|written|bif|--start \\[ + --search-order|--order",
                    "written + --gaps level|--scope|--bin|--cut|--ordinal|--recode|--missing|--forbid",
                    "bif + --bin|--levels|--cut|raw",
                    "--forbid|--max-parents + --search (?!auto|bn)|--scope|--prior",
                    "--where + --impossible",
                    "--recode|--missing + --bin|--cut|raw",
                    "--apart E + --order",
                    "gate left out + written|bif|--start \\[|--impossible|--apart E|--prior|--order")
            .map(rule -> Stream.of(rule.split(" \\+ ")).map(Pattern::compile).toList())
            .toList();

    private static Floret floret;

    @BeforeAll
    static void takeFolder(@TempDir Path folder) {
        floret = new Floret(folder);
    }

    static Stream<CrossCase> pairs() {
        List<List<String>> cases =
                Pairwise.cover(CrossCase.FEATURES, (one, other) -> clash(one, other) || clash(other, one), SEED);
        return IntStream.range(0, cases.size()).mapToObj(i -> new CrossCase(cases.get(i), SEED + i));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void anyTwoFeaturesGiveASoundModel(CrossCase crossed) {
        CrossChecks checks = learn(crossed);
        checks.fit();
        checks.diagnose();
        checks.askTheRows();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--search auto; nested; --gaps em; --weight N",
                "--search bn; gate left out; --gaps level; --count N; --bin D=3",
                "--search auto; raw; logic; --gaps em; --weight N --strata S --cluster K; --where A!=j",
                "--search bhc; gate left out; --gaps em; --ordinal D; --missing D=0",
                "--search ahc; --prior A=I,B=yes:4; --across-variables; --skipped n/a; --impossible A=j,B=yes"
            })
    void theVerbsAgreeOnALearntModel(String choices) {
        learn(of(choices)).all().values().forEach(Runnable::run);
    }

    /** Many small effects, which only points can follow, with a gap or a skip here and there. */
    @ParameterizedTest
    @ValueSource(strings = {"--drop N,K", "--weight N --cluster K --ordinal X0"})
    void theVerbsAgreeOnAModelWithPoints(String reading) {
        Random random = new Random(SEED);
        StringBuilder table = new StringBuilder("X0,X1,X2,X3,X4,X5,X6,Y,N,K");
        for (int row = 0; row < 2_000; row++) {
            int[] x = IntStream.range(0, 7)
                    .map(v -> random.nextInt(v == 0 ? 4 : 2))
                    .toArray();
            boolean y = random.nextDouble()
                    < 1 / (1 + Math.exp(3 - 0.7 * Arrays.stream(x).sum()));
            table.append("\n" + x[0] + "," + x[1] + "," + (x[1] == 0 ? "" : x[2]) + "," + (row % 100 == 0 ? "" : x[3]));
            table.append("," + x[4] + "," + x[5] + "," + x[6] + "," + y + "," + (1 + row % 3) + "," + row % 50);
        }
        floret.write("t.csv", table.toString());
        assertThat(floret.run("learn t.csv -o m.json " + reading).succeeded()).contains("points");
        new CrossChecks(floret, "m.json", "t.csv " + reading, SEED)
                .all()
                .values()
                .forEach(Runnable::run);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sprinkler.bif", "resit.json"})
    void theVerbsAgreeOnAModelWithoutData(String example) {
        String model = Floret.ROOT.resolve("examples").resolve(example).toString();
        floret.write(example, floret.read(model));
        floret.run("sample " + example + " -n 200 -o t.csv --force").succeeded();
        new CrossChecks(floret, example, "t.csv", SEED).all().values().forEach(Runnable::run);
    }

    @ParameterizedTest
    @ValueSource(strings = {"A;x;y;x", "A,B;x,p"})
    void theVerbsAgreeOnATinyTable(String lines) {
        floret.write("t.csv", lines.replace(';', '\n'));
        floret.run("learn t.csv -o m.json").succeeded();
        new CrossChecks(floret, "m.json", "t.csv", SEED).all().values().forEach(Runnable::run);
    }

    @ParameterizedTest
    @CsvSource({
        "tr-TR, --search auto; --count N; logic; --gaps em",
        "de-DE, --search kmeans; --weight N; --bin D=3; --search-order greedy",
        "ar-EG, --search bhcr; --count N; --lambda 0.5; --gaps level"
    })
    void localeThreadsAndTheLayoutOfRowsChangeNothing(String locale, String choices) {
        CrossCase crossed = of(choices);
        String options = crossed.setUp(floret);
        List<String> expected = outputs(options + " --threads 1");
        floret.write("t.csv", crossed.table(1));
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(locale));
        try {
            assertThat(outputs(options + " --threads 3")).isEqualTo(expected);
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void whatCannotGoTogetherIsRefusedWithItsReason() {
        Map.of(
                        "--search bhc; written; --gaps level", "has no level for the gaps in 'A'",
                        "--search bhc; written; --only-observed", "has a tree of its own",
                        "--search auto; --prior A=I,B=yes:4", "priors on edges need",
                        "--search bhc; bif; --search-order best", "has its own order",
                        "--search simplebhc; --search-order best", "does not treat each variable on its own")
                .forEach((choices, reason) -> {
                    Floret.Result result =
                            floret.run("learn t.csv" + of(choices).setUp(floret));
                    assertThat(result.code()).isPositive();
                    assertThat(result.failed(result.code())).contains(reason);
                });
    }

    @Test
    void newRowsFallIntoTheBinsOfTheModel() {
        floret.write("old.csv", "X\n1\n2\n3\n4\n");
        floret.write("new.csv", "X\n0.5\n7\n8\n9\n");
        floret.run("learn old.csv --bin X=2 --search none -o m.json").succeeded();
        for (String line :
                List.of("learn new.csv --start m.json --search none --bin X=2", "edit m.json --refit --data new.csv")) {
            floret.run(line + " -o new.json").succeeded();
            assertThat(floret.json("prob new.json 'X=up to 2'")
                            .get("probability")
                            .number())
                    .isEqualTo(0.25);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"saved auto", "--start [A][B|A][C|A][D|C][E|D]"})
    void bnLeavesASkipAfterItsGateWhateverTheStart(String start) {
        learn(of("--search bn; nested; " + start)).fit();
        assertThat(floret.json("show m.json").get("order").items())
                .map(Json::text)
                .containsSubsequence("A", "C", "E");
    }

    @Test
    void anEditKeepsThePriorsOnEdges() {
        floret.write("t.csv", "A,B\nx,p\nx,q\ny,q\n");
        floret.run("learn t.csv --search none --prior A=x,B=p:4 -o m.json").succeeded();
        floret.run("edit m.json --join B 1 2 --data t.csv -o joined.json").succeeded();
        // The other edges of B have BDeu's 2 / 4 each.
        assertThat(floret.json("prob joined.json B=p").get("probability").number())
                .isCloseTo((1 + 4 + 0.5) / (3 + 4 + 3 * 0.5), within(1e-12));
    }

    /** Each of these once gave a model that could not be opened, or that had a stage with no situation. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "--search bj; --score bdeu; --gaps level; --weight N; --only-observed; --levels B=yes,no,maybe; --unobserved keep; --scope C,D # 106",
                "--search auto; --score bdeu; --weight N; nested; --impossible A=j,B=yes; --levels B=yes,no,maybe # 4049",
                "--search hc,auto; saved bn # 10147"
            })
    void rareShapesGiveASoundModel(String choices, long seed) {
        learn(new CrossCase(of(choices).choices(), seed)).fit();
    }

    private static boolean clash(String one, String other) {
        return CLASHES.stream()
                .anyMatch(rule -> rule.get(0).matcher(one).lookingAt()
                        && rule.get(1).matcher(other).lookingAt());
    }

    private static CrossCase of(String choices) {
        return new CrossCase(List.of(choices.split("; ")), 1);
    }

    private static CrossChecks learn(CrossCase crossed) {
        floret.run("learn t.csv -o m.json" + crossed.setUp(floret)).succeeded();
        return new CrossChecks(floret, "m.json", "t.csv" + crossed.reading(), crossed.seed());
    }

    private static List<String> outputs(String options) {
        return Stream.of(
                        "learn t.csv -o m.json" + options,
                        "bootstrap t.csv --replicates 3" + options,
                        "convert m.json -",
                        "show m.json",
                        "prob m.json C --given A=I",
                        "plot m.json -o -")
                .map(line -> floret.run(line).succeeded())
                .toList();
    }
}
