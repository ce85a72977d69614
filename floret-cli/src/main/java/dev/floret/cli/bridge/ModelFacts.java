package dev.floret.cli.bridge;

import dev.floret.data.Variable;
import dev.floret.io.ModelSource;
import dev.floret.io.json.Fields;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.panel.PanelModel;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The "levels" of a model's variables and, if it was fitted, its "n", "logLik" and "df". */
final class ModelFacts {
    private ModelFacts() {}

    static Fields of(ModelSource source) {
        return source.panel().map(ModelFacts::of).orElseGet(() -> of(source.model()));
    }

    private static Fields of(StagedTree model) {
        Fields facts = levels(model.variables().stream());
        model.fit()
                .ifPresent(fit -> facts.with("n", fit.sampleSize(), "logLik", fit.logLikelihood(), "df", model.df()));
        return facts;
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
        return levels(Stream.concat(
                        model.timeline().columns(model.timeline().waves().size()).stream(),
                        steps.stream().map(step -> step.map().variable())))
                .with("n", model.people(), "logLik", baseline.logLikelihood() + logLik)
                .with("df", baseline.df().doubleValue() + df);
    }

    private static Fields levels(Stream<Variable> variables) {
        Fields levels = new Fields();
        variables.forEach(variable -> levels.put(variable.name(), variable.levels()));
        return Fields.of("levels", levels);
    }
}
