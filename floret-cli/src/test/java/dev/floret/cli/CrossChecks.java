package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.floret.data.Variable;
import dev.floret.io.ModelFiles;
import dev.floret.io.json.Json;
import dev.floret.io.json.JsonText;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts one model through the verbs, and checks their answers against sums over its paths. */
final class CrossChecks {
    private static final double CLOSE = 1e-9;
    private static final int DRAWS = 4_000;

    /** The real reasons for which a verb may refuse a model. */
    private static final Pattern REASONS = Pattern.compile(String.join(
            "|",
            "stagedtrees (needs every level after every path|has no stages that span)",
            "counts by situation need a model that was fitted to these rows, and no gaps",
            "has no two levels to compare|cannot be compared with others like them|was not recorded for anybody",
            "so it cannot say what precedes the treatment",
            "no finite natural parameters exist",
            "so that does not split it|has a single edge, so it cannot be split",
            "it needs nested models|neither model has more parameters",
            "learnt with a starting model that its record does not hold",
            "there are no observations to learn from",
            "the tree has a single path|has no two possible levels|a choice of levels",
            "no intervention can make .* not apply|a risk is that of one or more levels",
            "(not fitted to data, so it|hand-written tree of this shape) has no intervals",
            "some rows have gaps, so it is not known which situations were never reached",
            "is shared with another variable, so it cannot take in more",
            "would hold situations with different possible levels"));

    private final Floret floret;
    private final String file;
    private final String data;
    private final StagedTree model;
    private final List<int[]> paths = new ArrayList<>();
    private final Random random;
    private final int last;

    /** Takes a model's file, and its table with the options to read it. */
    CrossChecks(Floret floret, String file, String data, long seed) {
        this.floret = floret;
        this.file = file;
        this.data = data;
        this.model = ModelFiles.read(floret.folder().resolve(file));
        this.random = new Random(seed);
        this.last = model.order().size() - 1;
        list(new int[last + 1], 0);
    }

    Map<String, Runnable> all() {
        Map<String, Runnable> checks = new LinkedHashMap<>();
        checks.put("fit", this::fit);
        checks.put("prob", this::prob);
        checks.put("do", this::intervene);
        checks.put("predict", this::predict);
        checks.put("sample", this::sample);
        checks.put("compare", this::compare);
        checks.put("convert", this::convert);
        checks.put("describe", this::describe);
        checks.put("draw", this::draw);
        checks.put("edit", this::edit);
        checks.put("diagnose", this::diagnose);
        checks.put("rows", this::askTheRows);
        return checks;
    }

    /** The paths sum to 1, the file survives a round trip, and the table scores its log-likelihood. */
    void fit() {
        assertThat(mass(path -> true)).as("all paths").isCloseTo(1, within(CLOSE));
        assertThat(model.strata().stream()
                        .flatMap(stratum -> stratum.stages().stream())
                        .filter(stage -> stage.situationCount().signum() == 0))
                .as("stages without a situation")
                .isEmpty();
        if (model.fit().isPresent()) {
            assertThat(savedAgain()).as("saved again").isEqualTo(floret.read(file));
            Json score = floret.json("score " + file + " " + data);
            assertThat(score.get("n").number())
                    .as("n")
                    .isCloseTo(model.fit().orElseThrow().sampleSize(), within(1e-6));
            assertThat(score.get("impossible").number()).as("impossible rows").isZero();
            assertThat(score.get("meanLogLik").number() * score.get("n").number())
                    .as("score")
                    .isCloseTo(model.logLikelihood(), within(1e-6));
        }
    }

    void prob() {
        int[] seen = anyPath();
        int asked = random.nextInt(last + 1);
        int given = random.nextInt(last + 1);
        Json answer = floret.json("prob " + file + " " + term(asked, seen) + " --given " + term(given, seen));
        assertThat(answer.get("probability").number())
                .as("prob")
                .isCloseTo(
                        mass(path -> path[asked] == seen[asked] && path[given] == seen[given])
                                / mass(path -> path[given] == seen[given]),
                        within(CLOSE));
    }

    /** A treatment is set wherever the tree has an edge for it. */
    void intervene() {
        if (last == 0) {
            return;
        }
        int treated = random.nextInt(last);
        int[] seen = anyPath();
        String event = " " + file + " " + term(last, seen);
        Optional<Json> answer = json("prob" + event + " --do " + term(treated, seen));
        double expected = 0;
        for (int[] path : paths) {
            double product = path[last] == seen[last] ? 1 : 0;
            for (int v = 0; v <= last; v++) {
                var branching = model.eventTree().branching(v);
                product *= v == treated && branching.isPossible(branching.floretOf(path), seen[v])
                        ? (path[v] == seen[v] ? 1 : 0)
                        : model.stratum(v).probability(model.stratum(v).map().stageOf(path), path[v]);
            }
            expected += product;
        }
        if (answer.isPresent()) {
            assertThat(answer.get().get("probability").number()).as("do").isCloseTo(expected, within(CLOSE));
        }
        String treatment = " --treatment " + model.order().get(treated);
        boolean searched =
                model.fit().filter(fit -> fit.provenance().hasSearch()).isPresent();
        Optional<Json> outcome = (searched
                        ? Optional.<Json>empty()
                        : json("effect " + file + " " + model.order().get(last) + treatment))
                .flatMap(effect -> effect.get("potentialOutcomes").find(label(treated, seen)))
                .map(answers -> answers.get(label(last, seen)));
        attempt("effect" + event + treatment + withData());
        if (outcome.isPresent()) {
            assertThat(outcome.get().get("probability").number()).as("effect").isCloseTo(expected, within(CLOSE));
        }
    }

    void predict() {
        int target = random.nextInt(last + 1);
        int[] seen = anyPath();
        floret.write("new.csv", String.join(",", model.order()) + "\n" + row(seen) + "\n");
        String line = "predict " + file + " new.csv --target " + model.order().get(target);
        String[] cells = floret.run(line).succeeded().lines().toList().get(1).split(",");
        Predicate<int[]> agrees =
                path -> IntStream.rangeClosed(0, last).allMatch(v -> v == target || path[v] == seen[v]);
        assertThat(Double.parseDouble(cells[1 + seen[target]]))
                .as("predict")
                .isCloseTo(probability(seen) / mass(agrees), within(CLOSE));
        assertThat(floret.run("predict " + file + " " + data).succeeded()).doesNotContain("NaN", "null", "unknown");
    }

    void sample() {
        floret.run("sample " + file + " --force -o drawn.csv -n " + DRAWS).succeeded();
        floret.run("learn drawn.csv --search none -o refit.json --start " + file)
                .succeeded();
        StagedTree refit = ModelFiles.read(floret.folder().resolve("refit.json"));
        assertThat(refit.variables()).as("refit's variables").isEqualTo(model.variables());
        double distance = paths.stream()
                .mapToDouble(path -> Math.abs(probability(path) - Math.exp(refit.logProbability(path))))
                .sum();
        assertThat(distance).as("distance of the refit").isLessThan(2 * Math.sqrt((double) paths.size() / DRAWS));
    }

    void compare() {
        Json same = floret.json("compare " + file + " " + file);
        assertThat(same.get("equal").bool()).as("equal to itself").isTrue();
        assertThat(same.get("kl").number()).as("kl").isCloseTo(0, within(CLOSE));
        floret.run("random --join 1 -o flat.json --start " + file).succeeded();
        json("compare flat.json " + file + " --replicates 2 --data " + data)
                .flatMap(comparison -> comparison.find("omitted"))
                .ifPresent(omitted -> omitted.fields()
                        .values()
                        .forEach(why -> assertThat(why.text()).containsPattern(REASONS)));
        json("geometry " + file + " --other flat.json");
    }

    void convert() {
        for (String format : List.of("bif", "xmlbif")) {
            if (attempt("convert " + file + " out." + format).isPresent()) {
                StagedTree network = ModelFiles.read(floret.folder().resolve("out." + format));
                assertThat(network.order()).hasSameSizeAs(model.order());
                for (int[] path : paths) {
                    assertThat(Math.exp(network.logProbability(path)))
                            .as(format)
                            .isCloseTo(probability(path), within(CLOSE));
                }
            }
        }
        attempt("convert " + file + " out.csv");
        attempt("convert " + file + " out.R");
        attempt("convert " + file + " out.R" + withData());
    }

    void describe() {
        floret.json("show " + file)
                .find("paths")
                .ifPresent(count -> assertThat(count.number()).as("paths").isEqualTo(paths.size()));
        for (String verb : List.of(
                "show %s",
                "show %s --paths",
                "show %s --interval credible",
                "graph %s",
                "ceg %s",
                "ceg %s --json",
                "geometry %s",
                "geometry %s --parameters --fisher --json")) {
            attempt(verb.formatted(file));
        }
        attempt("graph " + file + " " + model.order().get(last) + " -o small.json");
        attempt("ceg " + file + " --given " + term(last, anyPath()));
    }

    /** The last variable's entropy where it applies is that of the paths. */
    void diagnose() {
        json("check " + file + " " + data)
                .ifPresent(check -> assertThat(check.get("offTree").number())
                        .as("off the tree")
                        .isZero());
        Variable variable = model.variables().get(last);
        double applies = mass(path -> !variable.isSkip(path[last]));
        double entropy = IntStream.range(0, variable.levels().size())
                .mapToDouble(level -> mass(path -> path[last] == level) / applies)
                .map(share -> share > 0 ? -share * Math.log(share) : 0)
                .sum();
        json("drivers " + file + " " + variable.name())
                .filter(drivers -> drivers.get("draws").number() == 0)
                .ifPresent(drivers -> assertThat(drivers.get("entropy").number())
                        .as("entropy")
                        .isCloseTo(entropy, within(CLOSE)));
        attempt("order " + file);
    }

    /** The table's own answers lie in their intervals. */
    void askTheRows() {
        if (model.fit().isEmpty()) {
            return;
        }
        int[] seen = anyPath();
        Json answer = floret.json("prob " + file + " " + term(last, seen) + withData());
        assertThat(answer.get("probability").number())
                .as("the rows' answer")
                .isBetween(answer.get("lower").number(), answer.get("upper").number());
        attempt("posterior " + data + " --sweeps 20 --variable " + model.order().get(last));
    }

    void draw() {
        for (String kind : List.of("ceg", "tree", "bars", "dag")) {
            attempt("plot " + file + " -o - --kind " + kind);
        }
        attempt("plot " + file + " -o - --format dot --given " + term(last, anyPath()));
        attempt("plot " + file + " -o - --format tikz --risk " + term(last, anyPath()));
        attempt("report " + file + " -o report.html" + withData());
    }

    void edit() {
        String variable = model.order().get(last);
        int[] seen = anyPath();
        Stage stage = model.stages(variable).get(model.stratum(last).map().stageOf(seen));
        String named = variable + " " + stage.name() + " ";
        List<String> edits = new ArrayList<>(List.of(
                "--rename " + named + "new --standard-names",
                "--simplify",
                "--join-unobserved",
                "--refit",
                "--lambda 1"));
        model.stages(variable).stream()
                .filter(other -> !other.equals(stage) && other.labels().equals(stage.labels()))
                .limit(1)
                .forEach(other -> edits.add("--join " + named + other.name()));
        if (last > 0) {
            edits.add("--split " + named + term(last - 1, seen));
            edits.add("--set " + variable + " " + term(0, seen) + " new");
            if (attempt("edit " + file + " -o edited.json --subtree " + term(0, seen))
                    .isPresent()) {
                new CrossChecks(floret, "edited.json", data, 0).fit();
            }
            attempt("edit " + file + " -o edited.json --subtree " + term(0, seen) + " --refit --data " + data);
        }
        for (String edit : edits) {
            if (attempt("edit " + file + " -o edited.json " + edit + " --data " + data)
                    .isPresent()) {
                new CrossChecks(floret, "edited.json", data, 0).fit();
            }
        }
    }

    private String savedAgain() {
        StringWriter text = new StringWriter();
        try {
            ModelFiles.write(model, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private String withData() {
        return model.fit().isPresent() ? " --data " + data : "";
    }

    /** The output of a command, unless it is refused for a real reason. A NaN in JSON is an internal error. */
    private Optional<String> attempt(String line) {
        Floret.Result result = floret.run(line);
        if (result.code() != 0) {
            assertThat(result.failed(result.code())).as(line).containsPattern(REASONS);
            return Optional.empty();
        }
        assertThat(result.out()).as(line).doesNotContain("NaN");
        return Optional.of(result.out());
    }

    private Optional<Json> json(String line) {
        return attempt(line + " --json").map(text -> JsonText.read(new ByteArrayInputStream(text.getBytes(UTF_8))));
    }

    private void list(int[] path, int v) {
        if (v > last) {
            paths.add(path.clone());
            return;
        }
        var branching = model.eventTree().branching(v);
        for (int outcome : branching.outcomes(branching.floretOf(path))) {
            path[v] = outcome;
            list(path, v + 1);
        }
    }

    private double probability(int[] path) {
        return Math.exp(model.logProbability(path));
    }

    private double mass(Predicate<int[]> event) {
        return paths.stream().filter(event).mapToDouble(this::probability).sum();
    }

    private int[] anyPath() {
        List<int[]> likely =
                paths.stream().filter(path -> probability(path) > 1e-6).toList();
        return likely.get(random.nextInt(likely.size()));
    }

    private String label(int v, int[] path) {
        return model.variables().get(v).label(path[v]);
    }

    private String term(int v, int[] path) {
        return "'" + model.order().get(v) + "=" + label(v, path) + "'";
    }

    private String row(int[] path) {
        return IntStream.rangeClosed(0, last).mapToObj(v -> label(v, path)).collect(Collectors.joining(","));
    }
}
