package dev.floret.spark;

import dev.floret.data.check.Names;
import dev.floret.gaps.Gaps;
import dev.floret.io.table.TableReader;
import dev.floret.learn.Learner;
import dev.floret.learn.OrderSearch;
import dev.floret.learn.SearchRequest;
import dev.floret.shape.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/** Turns params into the reader and the learner that a local run would use. */
final class Settings {
    private Settings() {}

    static void setDefaults(StagedTreeParams<?> params) {
        params.setDefault(params.predictionCol(), "prediction");
        params.setDefault(params.probabilityCol(), "probability");
        params.setDefault(params.flagsCol(), "flags");
        params.setDefault(params.seed(), 1L);
    }

    static <T> Optional<T> given(Params params, Param<T> param) {
        return params.isDefined(param) ? Optional.of(params.getOrDefault(param)) : Optional.empty();
    }

    static TableReader tokens(StagedTreeParams<?> params) {
        TableReader reader = TableReader.defaults().withSkippedTokens(list(params, params.skippedValues()));
        reader = params.isDefined(params.missingValues()) ? reader.withMissingTokens(List.of()) : reader;
        for (String code : list(params, params.missingValues())) {
            reader = reader.withMissing(code);
        }
        return reader;
    }

    static TableReader reader(LearningParams params) {
        TableReader reader = tokens(params)
                .withColumns(variables(params))
                .withoutColumns(list(params, params.dropCols()))
                .withKeptColumns(given(params, params.targetCol()).stream().toList())
                .withOrdinal(list(params, params.ordinalCols()))
                .withIgnoreCase(is(params, params.ignoreCase(), false));
        Optional<String> count = given(params, params.countCol());
        if (count.isPresent()) {
            reader = count.get().equals("none") ? reader.withoutCountColumn() : reader.withCountColumn(count.get());
        }
        reader = given(params, params.weightCol()).map(reader::withWeightColumn).orElse(reader);
        reader = given(params, params.strataCol()).map(reader::withStrataColumn).orElse(reader);
        reader = given(params, params.clusterCol())
                .map(reader::withClusterColumn)
                .orElse(reader);
        for (Map.Entry<String, String> bin : byName(params, params.bins()).entrySet()) {
            if (!bin.getValue().matches("\\d{1,9}")) {
                throw new IllegalArgumentException("bins needs a whole number, not " + Names.quote(bin.getValue()));
            }
            reader = reader.withBins(bin.getKey(), Integer.parseInt(bin.getValue()));
        }
        for (Map.Entry<String, String> cut : byName(params, params.cuts()).entrySet()) {
            reader = reader.withCuts(cut.getKey(), cut.getValue());
        }
        for (String recode : list(params, params.recodes())) {
            reader = reader.withRecode(recode);
        }
        for (String condition : list(params, params.where())) {
            reader = reader.withWhere(condition);
        }
        for (Map.Entry<String, String> column : byName(params, params.levels()).entrySet()) {
            reader = reader.withLevels(column.getKey(), column.getValue());
        }
        return reader;
    }

    static Learner learner(LearningParams params) {
        Map<String, String> arguments = byName(params, params.searchOptions());
        given(params, params.alpha()).ifPresent(alpha -> arguments.put("alpha", alpha.toString()));
        SearchRequest request = new SearchRequest(
                given(params, params.search())
                        .map(names -> List.of(names.split(",")))
                        .orElse(List.of()),
                given(params, params.score()).orElse(null),
                arguments,
                name -> name);
        Learner learner = Learner.defaults()
                .withOrder(list(params, params.inputCols()).isEmpty() ? List.of() : variables(params))
                .withSearch(request.search())
                .withSeed((Long) params.getOrDefault(params.seed()))
                .withShape(Shape.defaults()
                        .withSkipLogic(is(params, params.skipLogic(), true))
                        .withOnlyObserved(is(params, params.onlyObserved(), false)));
        learner = with(learner, given(params, params.targetCol()), Learner::withTarget);
        learner = with(learner, given(params, params.gaps()).map(Settings::gaps), Learner::withGaps);
        learner = with(learner, given(params, params.searchOrder()).map(OrderSearch::named), Learner::withOrderSearch);
        learner = with(learner, given(params, params.lambda()).map(Double.class::cast), Learner::withLambda);
        learner = with(learner, given(params, params.maxParents()).map(Integer.class::cast), Learner::withMaxParents);
        return request.withScore(learner.withForbiddenArcs(list(params, params.forbid())));
    }

    /** The columns asked for, with the target last unless it is among them. None means all. */
    static List<String> variables(LearningParams params) {
        List<String> names = new ArrayList<>(list(params, params.inputCols()));
        given(params, params.targetCol())
                .filter(target -> !names.isEmpty() && Names.find(target, names) < 0)
                .ifPresent(names::add);
        return names;
    }

    static Map<String, String> byName(Params params, StringArrayParam param) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String entry : list(params, param)) {
            int equals = entry.indexOf('=');
            if (equals < 0) {
                throw new IllegalArgumentException(param.name() + " takes NAME=VALUE, not " + Names.quote(entry));
            }
            values.put(
                    entry.substring(0, equals).strip(),
                    entry.substring(equals + 1).strip());
        }
        return values;
    }

    private static <T> Learner with(Learner learner, Optional<T> value, BiFunction<Learner, T, Learner> option) {
        return value.map(given -> option.apply(learner, given)).orElse(learner);
    }

    private static Gaps gaps(String name) {
        return Names.choice(name, List.of(Gaps.values()), Names::word, "gaps");
    }

    private static List<String> list(Params params, StringArrayParam param) {
        return given(params, param).map(values -> List.of(values)).orElse(List.of());
    }

    private static boolean is(Params params, Param<Object> param, boolean byDefault) {
        return given(params, param).orElse(byDefault).equals(true);
    }
}
