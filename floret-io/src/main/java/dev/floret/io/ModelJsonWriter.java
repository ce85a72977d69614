package dev.floret.io;

import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.io.json.Fields;
import dev.floret.model.Coding;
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
import dev.floret.model.tree.StageMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays a model out as the document that docs/reference/model-file.md describes. */
final class ModelJsonWriter {
    static final String FORMAT = "floret-model";
    static final int VERSION = 2;

    private final EventTree tree;
    private final List<Object> cells = new ArrayList<>();
    private final Map<Cells, Integer> indexOfCells = new HashMap<>();

    private ModelJsonWriter(EventTree tree) {
        this.tree = tree;
    }

    static Object document(StagedTree model) {
        ModelJsonWriter writer = new ModelJsonWriter(model.eventTree());
        Map<String, @Nullable Object> document = Fields.of("format", FORMAT, "version", VERSION);
        model.fit().ifPresent(fit -> document.put("fit", fit(fit)));
        document.put("variables", model.variables().stream().map(ModelJsonWriter::variable));
        document.put("cells", writer.cells);
        document.put("strata", model.strata().stream().map(writer::stratum).toList());
        if (!model.sharedStages().isEmpty()) {
            document.put(
                    "shared",
                    model.sharedStages().stream()
                            .map(group -> group.stream()
                                    .map(part -> List.of(part.variable().name(), part.index()))));
        }
        return document;
    }

    static Object variable(Variable variable) {
        Fields fields =
                Fields.of("name", variable.name(), "levels", variable.levels(), "skippable", variable.skippable());
        return variable.ordinal() ? fields.with("ordinal", true) : fields;
    }

    private static Object fit(Fit fit) {
        Map<String, @Nullable Object> json = Fields.of("n", fit.sampleSize(), "logLik", fit.logLikelihood());
        json.put("dataHash", fit.dataHash());
        json.put(
                "estimator",
                Fields.of(
                        "kind",
                        Names.word(fit.estimator().kind()),
                        "parameter",
                        fit.estimator().parameter()));
        Provenance provenance = fit.provenance();
        json.put("orderSearch", provenance.orderSearch());
        json.put("start", provenance.start());
        json.put("search", provenance.search());
        json.put("score", provenance.score());
        provenance.target().ifPresent(target -> json.put("target", target));
        json.put("seed", provenance.seed());
        json.put("optimal", provenance.optimal());
        fit.em()
                .ifPresent(em -> json.put(
                        "em", Fields.of("round", em.round(), "iterations", em.iterations(), "exact", em.exact())));
        fit.logMarginal().ifPresent(value -> json.put("logMarginal", value));
        json.put("settings", settings(provenance.settings()));
        if (!fit.coding().equals(Coding.PLAIN)) {
            json.put("coding", CodingJson.of(fit.coding()));
        }
        if (!provenance.edits().isEmpty()) {
            json.put("edits", provenance.edits());
        }
        return json;
    }

    private static Object settings(Object value) {
        if (value instanceof Settings settings) {
            Map<String, @Nullable Object> json = Fields.of();
            settings.values().forEach((name, part) -> json.put(name, settings(part)));
            return json;
        }
        return value instanceof List<?> items ? items.stream().map(ModelJsonWriter::settings) : value;
    }

    private Object stratum(Stratum stratum) {
        StageMap map = stratum.map();
        Map<String, @Nullable Object> json =
                Fields.of("variable", map.variable().name());
        Branching branching = tree.branching(map.index());
        if (branching.florets() > 1 || branching.edges(0) < map.variable().arity()) {
            json.put("possible", possible(branching));
        }
        json.put("cells", indexOf(map.cells()));
        json.put("unstored", Names.word(map.unstored()));
        json.put("stageOfCell", map.labels());
        if (stratum.hasNames()) {
            json.put("names", stratum.stages().stream().map(Stage::name));
        }
        if (stratum.hasProbabilities()) {
            json.put("counts", byStage(map, stratum::count));
            json.put("probabilities", byStage(map, stratum::probability));
        }
        if (stratum.hasDesign()) {
            json.put("people", stratum.stages().stream().map(Stage::people));
            json.put("effectiveSizes", byStage(map, stratum::effectiveSize));
        }
        return json;
    }

    private Object possible(Branching branching) {
        Map<String, @Nullable Object> json = Fields.of("cells", indexOf(branching.rule()));
        json.put("florets", IntStream.range(0, branching.florets()).mapToObj(branching::outcomes));
        json.put("floretOfCell", branching.floretsByCell());
        json.put("otherwise", branching.floretOfCell(Cells.UNSTORED));
        return json;
    }

    private static Object byStage(StageMap map, ToDoubleBiFunction<Integer, Integer> number) {
        return IntStream.range(0, map.size()).boxed().map(stage -> {
            double[] numbers = new double[map.variable().arity()];
            for (int outcome = 0; outcome < numbers.length; outcome++) {
                numbers[outcome] = number.applyAsDouble(stage, outcome);
            }
            return numbers;
        });
    }

    /** Lists some cells once, after those that they extend. */
    private int indexOf(Cells division) {
        Integer known = indexOfCells.get(division);
        if (known != null) {
            return known;
        }
        // A trie may be as deep as there are variables, which is too deep for recursion.
        Deque<Configurations> unlisted = new ArrayDeque<>();
        Optional<Configurations> prefix = division instanceof Configurations set ? set.prefix() : Optional.empty();
        for (;
                prefix.isPresent() && !indexOfCells.containsKey(prefix.get());
                prefix = prefix.get().prefix()) {
            unlisted.push(prefix.get());
        }
        unlisted.forEach(this::indexOf);
        Object json = division instanceof Configurations set ? configurations(set) : splits((DecisionTree) division);
        indexOfCells.put(division, cells.size());
        cells.add(json);
        return cells.size() - 1;
    }

    private Object configurations(Configurations set) {
        Map<String, @Nullable Object> json = Fields.of();
        set.prefix().ifPresent(prefix -> {
            json.put("extends", indexOf(prefix));
            json.put("variable", tree.names().get(set.lastVariable()));
            json.put("keys", IntStream.range(0, set.size()).map(set::key).toArray());
        });
        return json;
    }

    private Object splits(DecisionTree decisions) {
        Object splits = decisions.splits().stream().map(split -> split(split, decisions.totals()));
        return decisions.hasTotals()
                ? Fields.of("totals", decisions.totals().stream().map(this::total))
                        .with("splits", splits)
                : Fields.of("splits", splits);
    }

    private Object split(DecisionTree.Split split, List<Total> totals) {
        if (split instanceof TotalSplit byTotal) {
            return List.of(
                    split.node(),
                    totals.indexOf(byTotal.total()),
                    Arrays.stream(byTotal.cuts()).boxed().toList());
        }
        DecisionTree.LevelSplit byLevel = (DecisionTree.LevelSplit) split;
        return List.of(split.node(), tree.names().get(byLevel.variable()), byLevel.branchOfOutcome());
    }

    private Object total(Total total) {
        return Fields.of("logOddsPerPoint", total.logOddsPerPoint())
                .with("items", total.items().stream().map(this::item));
    }

    private Object item(Total.Item item) {
        List<Object> json = new ArrayList<>(List.of(item.points()));
        for (int variable : item.where().constrained()) {
            json.add(tree.names().get(variable));
            json.add(item.where().allowed(variable));
        }
        return json;
    }
}
