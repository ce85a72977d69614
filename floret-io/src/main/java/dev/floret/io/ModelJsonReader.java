package dev.floret.io;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Memory;
import dev.floret.data.check.Names;
import dev.floret.io.json.Json;
import dev.floret.model.Coding;
import dev.floret.model.Context;
import dev.floret.model.Estimator;
import dev.floret.model.Fit;
import dev.floret.model.Provenance;
import dev.floret.model.Settings;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.cells.Cells;
import dev.floret.model.cells.Configurations;
import dev.floret.model.cells.DecisionTree;
import dev.floret.model.cells.Total;
import dev.floret.model.cells.TotalSplit;
import dev.floret.model.tree.Branching;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.Priors;
import dev.floret.model.tree.StageMap;
import dev.floret.support.Bits;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Rebuilds a model from its document, checking every part. */
final class ModelJsonReader {
    private static final double TOTAL_TOLERANCE = 1e-6;
    private static final int BYTES_PER_CELLS = 600;

    private final List<Cells> cells = new ArrayList<>();
    // A few numbers in a file can stand for large tables.
    private final Memory memory = new Memory("the model");
    private EventTree tree;

    private ModelJsonReader(List<Variable> variables) {
        this.tree = EventTree.of(variables);
    }

    static StagedTree read(Json document) {
        if (!document.isObject()
                || document.find("format")
                        .filter(f -> f.isText() && f.text().equals(ModelJsonWriter.FORMAT))
                        .isEmpty()) {
            throw new FloretException("it is not a Floret model file");
        }
        int version = document.get("version").index(1, Integer.MAX_VALUE);
        if (version > ModelJsonWriter.VERSION) {
            throw new FloretException("it has format version " + version + ", so it needs a later release of Floret");
        }
        List<Variable> variables = document.get("variables").items().stream()
                .map(ModelJsonReader::variable)
                .toList();
        List<Stratum> strata = new ModelJsonReader(variables).strata(document);
        Optional<Fit> fit = document.find("fit").map(ModelJsonReader::fit);
        fit.ifPresent(known -> strata.forEach(stratum -> requireTotal(stratum, known)));
        fit.ifPresent(ModelJsonReader::requirePriors);
        StagedTree model = fit.map(known -> StagedTree.of(strata, known)).orElseGet(() -> StagedTree.of(strata));
        return model.withSharedStages(document.find("shared").map(Json::items).orElse(List.of()).stream()
                .map(group ->
                        group.items().stream().map(part -> stage(part, model)).toList())
                .toList());
    }

    private static Stage stage(Json json, StagedTree model) {
        List<Json> parts = sized(json, json.items(), 2);
        List<Stage> stages = model.stages(parts.get(0).text());
        return stages.get(parts.get(1).index(0, stages.size()));
    }

    static Variable variable(Json json) {
        List<String> levels =
                json.get("levels").items().stream().map(Json::text).toList();
        return new Variable(
                json.get("name").text(),
                levels,
                json.get("skippable").bool(),
                json.find("ordinal").map(Json::bool).orElse(false));
    }

    private static Fit fit(Json json) {
        Json estimator = json.get("estimator");
        return new Fit(
                json.get("n").number(),
                json.get("logLik").number(),
                json.get("dataHash").text(),
                new Estimator(
                        constant(estimator.get("kind"), Estimator.Kind.values()),
                        estimator.get("parameter").number()),
                json.find("em").map(ModelJsonReader::em),
                json.find("logMarginal").stream().mapToDouble(Json::number).findFirst(),
                json.find("coding").map(CodingJson::read).orElse(Coding.PLAIN),
                provenance(json));
    }

    private static Provenance provenance(Json json) {
        return new Provenance(
                json.get("orderSearch").text(),
                json.get("start").text(),
                json.get("search").text(),
                json.get("score").text(),
                json.find("target").map(Json::text),
                json.get("seed").longValue(),
                json.get("optimal").bool(),
                json.find("settings").map(ModelJsonReader::settings).orElse(Settings.NONE),
                json.find("edits").map(Json::items).orElse(List.of()).stream()
                        .map(Json::text)
                        .toList());
    }

    private static Settings settings(Json json) {
        Map<String, Object> values = new HashMap<>();
        json.fields()
                .forEach((name, value) -> values.put(
                        name,
                        value.isText()
                                ? value.text()
                                : value.items().stream()
                                        .map(item -> item.isText() ? item.text() : settings(item))
                                        .toList()));
        return new Settings(values);
    }

    private static Fit.Em em(Json json) {
        return new Fit.Em(
                json.get("round").index(1, Integer.MAX_VALUE),
                json.get("iterations").index(0, Integer.MAX_VALUE),
                json.get("exact").bool());
    }

    /** Intervals and scores read these, and should not be the first to find them damaged. */
    private static void requirePriors(Fit fit) {
        Priors.in(fit.provenance().settings());
        if (fit.estimator().kind() == Estimator.Kind.BDEU && fit.estimator().parameter() == 0) {
            throw new FloretException("the parameter of a bdeu estimator must be above 0");
        }
    }

    private static void requireTotal(Stratum stratum, Fit fit) {
        double expected = fit.sampleSize();
        double total = IntStream.range(0, stratum.map().size())
                .mapToDouble(stratum::sampleSize)
                .sum();
        // Values that were not recorded are not counted.
        double least = fit.em().isPresent() ? 0 : expected * (1 - TOTAL_TOLERANCE);
        if (!(total >= least && total <= expected * (1 + TOTAL_TOLERANCE) && expected > 0)) {
            throw new FloretException(
                    "the counts of " + Names.quote(stratum.map().variable().name()) + " sum to " + total
                            + ", but the model was fitted to " + expected + " observations");
        }
    }

    private List<Stratum> strata(Json document) {
        for (Json json : document.get("cells").items()) {
            cells.add(json.find("splits").isPresent() ? decisionTree(json) : configurations(json));
        }
        List<Json> strata = document.get("strata").items();
        if (!strata.stream().map(json -> json.get("variable").text()).toList().equals(tree.names())) {
            throw document.get("strata").error("must have one entry for each variable, in order");
        }
        for (int v = 0; v < tree.size(); v++) {
            Optional<Json> possible = strata.get(v).find("possible");
            if (possible.isPresent()) {
                tree = tree.with(v, branching(possible.get(), tree.variable(v).arity()));
            }
        }
        return IntStream.range(0, tree.size())
                .mapToObj(v -> stratum(v, strata.get(v)))
                .toList();
    }

    private Cells configurations(Json json) {
        if (json.fields().isEmpty()) {
            return Configurations.NONE;
        }
        if (!(cellsAt(json.get("extends")) instanceof Configurations prefix)) {
            throw json.error("extends a decision tree");
        }
        int variable = tree.indexOf(json.get("variable").text());
        int arity = tree.variable(variable).arity();
        memory.take(BYTES_PER_CELLS + prefix.space().bitLength() / 8.0);
        BitSet keys = new BitSet();
        for (int key : json.get("keys").indices(0, prefix.keyRange(arity))) {
            if (key < keys.length()) {
                throw json.get("keys").error("is not in ascending order");
            }
            memory.take((key + 1.0 - keys.length()) / 4);
            keys.set(key);
        }
        return prefix.extend(variable, arity, keys);
    }

    private DecisionTree decisionTree(Json json) {
        List<Total> totals = json.find("totals").map(Json::items).orElse(List.of()).stream()
                .map(this::total)
                .toList();
        return DecisionTree.of(json.get("splits").items().stream()
                .map(split -> split(split, totals))
                .toList());
    }

    private Total total(Json json) {
        return Total.of(
                json.get("items").items().stream().map(this::item).toList(),
                json.get("logOddsPerPoint").numbers());
    }

    private Total.Item item(Json json) {
        List<Json> parts = json.items();
        if (parts.size() % 2 == 0) {
            throw json.error("needs its points, and then each variable with its outcomes");
        }
        Map<Integer, BitSet> conditions = new HashMap<>();
        for (int i = 1; i < parts.size(); i += 2) {
            int variable = tree.indexOf(parts.get(i).text());
            int arity = tree.variable(variable).arity();
            memory.take((double) Integer.BYTES * arity);
            if (conditions.put(variable, Bits.of(parts.get(i + 1).indices(0, arity))) != null) {
                throw json.error("names " + Names.quote(parts.get(i).text()) + " twice");
            }
        }
        return new Total.Item(
                Context.of(tree.variables(), conditions), parts.get(0).index(-Total.MAX_POINTS, Total.MAX_POINTS + 1));
    }

    private DecisionTree.Split split(Json json, List<Total> totals) {
        List<Json> parts = sized(json, json.items(), 3);
        int node = parts.get(0).index(0, Integer.MAX_VALUE);
        if (!parts.get(1).isText()) {
            return new TotalSplit(
                    node,
                    totals.get(parts.get(1).index(0, totals.size())),
                    parts.get(2).indices(-Total.MAX_POINTS, Total.MAX_POINTS + 1));
        }
        int variable = tree.indexOf(parts.get(1).text());
        int arity = tree.variable(variable).arity();
        List<Integer> branches =
                Arrays.stream(parts.get(2).indices(0, arity)).boxed().toList();
        return new DecisionTree.LevelSplit(node, variable, sized(parts.get(2), branches, arity));
    }

    private Branching branching(Json json, int arity) {
        memory.take(json.get("florets").items().size() * (arity / 4.0));
        List<BitSet> florets = json.get("florets").items().stream()
                .map(floret -> Bits.of(floret.indices(0, arity)))
                .toList();
        return Branching.of(
                cellsAt(json.get("cells")),
                Arrays.stream(json.get("floretOfCell").indices(0, florets.size()))
                        .mapToObj(florets::get)
                        .toList(),
                florets.get(json.get("otherwise").index(0, florets.size())));
    }

    private Stratum stratum(int variable, Json json) {
        Cells division = cellsAt(json.get("cells"));
        int arity = tree.variable(variable).arity();
        if (division.totals().stream().anyMatch(total -> total.logOddsPerPoint().length != arity)) {
            throw json.error("has a total whose logOddsPerPoint needs " + arity + " numbers, one for each level");
        }
        int[] labels = json.get("stageOfCell").indices(StageMap.UNOBSERVED, division.size());
        StageMap map = StageMap.of(
                tree, variable, division, labels, constant(json.get("unstored"), StageMap.Unstored.values()));
        if (!Arrays.equals(map.labels(), labels)) {
            throw json.get("stageOfCell").error("does not number the stages in the order of their first cells");
        }
        if ((long) map.size() * map.variable().arity() >= Integer.MAX_VALUE) {
            throw json.error("has more than " + Integer.MAX_VALUE + " probabilities, the limit");
        }
        memory.take((double) Double.BYTES * map.size() * map.variable().arity());
        Stratum counted =
                json.find("probabilities").isEmpty() && json.find("counts").isEmpty()
                        ? Stratum.declared(map)
                        : Stratum.of(map, byStage(json.get("counts"), map), byStage(json.get("probabilities"), map));
        Stratum stratum = json.find("people").isPresent() ? withSample(counted, json) : counted;
        return json.find("names")
                .map(names -> sized(names, names.items(), map.size()))
                .map(names ->
                        stratum.withNames(stage -> Optional.of(names.get(stage).text())))
                .orElse(stratum);
    }

    private static Stratum withSample(Stratum stratum, Json json) {
        double[] sizes = byStage(json.get("effectiveSizes"), stratum.map());
        int arity = stratum.map().variable().arity();
        return stratum.withSample(json.get("people").numbers(), (stage, outcome) -> sizes[stage * arity + outcome]);
    }

    private static double[] byStage(Json json, StageMap map) {
        int arity = map.variable().arity();
        List<Json> stages = sized(json, json.items(), map.size());
        DoubleBuffer rows = DoubleBuffer.allocate(map.size() * arity);
        for (Json stage : stages) {
            double[] row = stage.numbers();
            if (row.length != arity) {
                throw stage.error("needs " + arity + " numbers, one for each level");
            }
            rows.put(row);
        }
        return rows.array();
    }

    private Cells cellsAt(Json index) {
        return cells.get(index.index(0, cells.size()));
    }

    private static <T> List<T> sized(Json json, List<T> items, int size) {
        if (items.size() != size) {
            throw json.error("has " + items.size() + " entries, but needs " + size);
        }
        return items;
    }

    private static <E extends Enum<E>> E constant(Json json, E[] constants) {
        List<String> words = Arrays.stream(constants).map(Names::word).toList();
        if (!words.contains(json.text())) {
            throw json.error("is not one of " + Names.list(words));
        }
        return constants[words.indexOf(json.text())];
    }
}
