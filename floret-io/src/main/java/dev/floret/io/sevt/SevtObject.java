package dev.floret.io.sevt;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.io.frame.Column;
import dev.floret.io.frame.DataFrame;
import dev.floret.model.Coding;
import dev.floret.model.Estimator;
import dev.floret.model.Fit;
import dev.floret.model.Provenance;
import dev.floret.model.Settings;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.cells.Configurations;
import dev.floret.model.tree.EventTree;
import dev.floret.model.tree.StageMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a model of a {@code sevt} object, with the same stages, probabilities and counts. */
public final class SevtObject {
    private SevtObject() {}

    /**
     * The model that a sevt holds.
     *
     * @param edges for each variable, a row for each edge, with the first variable changing slowest. The columns are
     *     the factor "level", the "stage" (a gap if it is the unobserved one) and, if known, "probability" and "count".
     * @param lambda what was added to each count
     */
    public static StagedTree model(List<String> names, List<DataFrame> edges, double lambda, @Nullable String target) {
        EventTree tree = EventTree.of(IntStream.range(0, names.size())
                .mapToObj(v ->
                        Variable.of(names.get(v), edges.get(v).column("level").levels()))
                .toList());
        List<Stratum> strata = new ArrayList<>();
        Configurations situations = Configurations.NONE;
        for (int v = 0; v < tree.size(); v++) {
            strata.add(stratum(tree, v, situations, edges.get(v)));
            situations = situations.extendFully(v, tree.variable(v).arity());
        }
        StagedTree model = StagedTree.of(strata);
        DataFrame paths = edges.get(edges.size() - 1);
        if (!paths.names().containsAll(List.of("probability", "count"))) {
            return model;
        }
        return model.withFit(new Fit(
                model.stratum(0).sampleSize(0),
                model.logLikelihoodOfCounts(),
                rows(tree, situations, paths.column("count").toNumbers()).fingerprint(),
                Estimator.lambda(lambda),
                Optional.empty(),
                OptionalDouble.empty(),
                Coding.PLAIN,
                new Provenance(
                        Provenance.GIVEN_ORDER,
                        "sevt",
                        Provenance.NO_SEARCH,
                        "bic",
                        Optional.ofNullable(target),
                        1,
                        false,
                        Settings.NONE,
                        List.of())));
    }

    private static Stratum stratum(EventTree tree, int variable, Configurations situations, DataFrame edges) {
        int arity = tree.variable(variable).arity();
        if (edges.rows() != situations.keyRange(arity)) {
            throw new FloretException(
                    "each situation of " + Names.quote(tree.names().get(variable)) + " needs a stage");
        }
        Column stages = edges.column("stage");
        int[] codes = stages.codes();
        String[] given = stages.levels();
        int[] labels = IntStream.range(0, situations.size())
                .map(situation -> codes[situation * arity])
                .toArray();
        StageMap map = StageMap.of(tree, variable, situations, labels, StageMap.Unstored.POOLED);
        int[] labelOfStage = new int[map.size()];
        IntStream.range(0, labels.length).forEach(cell -> labelOfStage[map.stageOfCell(cell)] = labels[cell]);
        Stratum stratum = edges.names().contains("probability") ? numbered(map, edges) : Stratum.declared(map);
        return stratum.withNames(
                stage -> map.isUnobserved(stage) ? Optional.empty() : Optional.of(given[labelOfStage[stage]]));
    }

    /** stagedtrees has no probabilities for a stage without data, so it gets the variable's overall shares. */
    private static Stratum numbered(StageMap map, DataFrame edges) {
        int arity = map.variable().arity();
        double[] given = edges.column("probability").toNumbers();
        double[] counted =
                edges.names().contains("count") ? edges.column("count").toNumbers() : new double[given.length];
        double[] counts = new double[map.size() * arity];
        double[] probabilities = new double[counts.length];
        double[] overall = new double[arity];
        IntStream.range(0, counted.length).forEach(edge -> overall[edge % arity] += counted[edge]);
        double total = Arrays.stream(overall).sum();
        Arrays.setAll(overall, level -> total > 0 ? overall[level] / total : 1.0 / arity);
        for (int edge = 0; edge < given.length; edge++) {
            int at = map.stageOfCell(edge / arity) * arity + edge % arity;
            counts[at] += counted[edge];
            probabilities[at] = Double.isNaN(given[edge]) ? overall[edge % arity] : given[edge];
        }
        return Stratum.of(map, counts, probabilities);
    }

    private static Dataset rows(EventTree tree, Configurations paths, double[] counts) {
        return Dataset.of(
                tree.variables(),
                table -> IntStream.range(0, counts.length)
                        .filter(path -> counts[path] > 0)
                        .forEach(path -> table.accept(paths.outcomes(path), counts[path])));
    }
}
