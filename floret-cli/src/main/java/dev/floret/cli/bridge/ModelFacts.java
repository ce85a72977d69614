package dev.floret.cli.bridge;

import dev.floret.data.Variable;
import dev.floret.io.ModelSource;
import dev.floret.io.json.Fields;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.panel.PanelModel;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The "levels" of a model's variables and, if it was fitted, its "n" and the figures {@link #OF_FIT}. */
final class ModelFacts {
    /** Named as the methods of a {@link StagedTree} are. */
    static final Set<String> OF_FIT = Set.of("logLikelihood", "df", "aic", "bic");

    private ModelFacts() {}

    static Fields of(ModelSource source) {
        return source.panel().map(ModelFacts::of).orElseGet(() -> of(source.model()));
    }

    private static Fields of(StagedTree model) {
        Fields facts = levels(model.variables().stream());
        return model.fit()
                .map(fit -> withFit(
                        facts, fit.sampleSize(), fit.logLikelihood(), model.df().doubleValue()))
                .orElse(facts);
    }

    /** The likelihood is that of the first wave and of the stages' counts, without any factors for each wave's hazard. */
    private static Fields of(PanelModel model) {
        List<Stratum> steps = model.transitions().stream()
                .flatMap(measure -> IntStream.range(0, measure.parts().size()).mapToObj(measure::stratum))
                .toList();
        double logLik = steps.stream().mapToDouble(Stratum::logLikelihood).sum();
        double df = steps.stream()
                .mapToDouble(step -> step.map().df().doubleValue())
                .sum();
        StagedTree baseline = model.baseline();
        Fields facts = levels(Stream.concat(
                model.timeline().columns(model.timeline().waves().size()).stream(),
                steps.stream().map(step -> step.map().variable())));
        return withFit(
                facts,
                model.people(),
                baseline.logLikelihood() + logLik,
                baseline.df().doubleValue() + df);
    }

    private static Fields withFit(Fields facts, double n, double logLik, double df) {
        return facts.with("n", n, "logLikelihood", logLik, "df", df)
                .with("aic", -2 * logLik + 2 * df, "bic", -2 * logLik + df * Math.log(n));
    }

    private static Fields levels(Stream<Variable> variables) {
        Fields levels = new Fields();
        variables.forEach(variable -> levels.put(variable.name(), variable.levels()));
        return Fields.of("levels", levels);
    }
}
