package dev.floret.panel;

import dev.floret.data.Variable;
import dev.floret.infer.Intervention;
import dev.floret.infer.Likelihood;
import dev.floret.model.Context;
import dev.floret.model.tree.EventTree;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a question takes for granted besides its evidence.
 *
 * @param settings by column, the outcome that is set from outside wherever an absorbing level leaves a choice
 * @param likelihoods by column, how likely some uncertain evidence is under each outcome; at most 1
 */
record Premises(Map<Integer, Integer> settings, Map<Integer, double[]> likelihoods) {
    static final Premises NONE = new Premises(Map.of(), Map.of());

    Premises with(Intervention intervention, EventTree tree) {
        return new Premises(intervention.outcomes(tree), likelihoods);
    }

    Premises with(Likelihood likelihood, EventTree tree) {
        int column = tree.indexOf(likelihood.variable());
        Variable variable = tree.variable(column);
        double highest = Collections.max(likelihood.ofLevel().values());
        double[] factors = new double[variable.arity()];
        likelihood.ofLevel().forEach((level, value) -> factors[variable.outcome(level)] = value / highest);
        Map<Integer, double[]> all = new HashMap<>(likelihoods);
        all.merge(
                column,
                factors,
                (earlier, later) -> IntStream.range(0, later.length)
                        .mapToDouble(outcome -> earlier[outcome] * later[outcome])
                        .toArray());
        return new Premises(settings, all);
    }

    /** The column after the last of which these or a context tell anything. */
    int end(Context context) {
        return IntStream.concat(
                                Arrays.stream(context.constrained()),
                                likelihoods.keySet().stream().mapToInt(Integer::intValue))
                        .max()
                        .orElse(-1)
                + 1;
    }

    /** Turns the probabilities of a column's outcomes into the weights of its steps. */
    void apply(int column, int forced, double[] probabilities) {
        if (settings.isEmpty() && likelihoods.isEmpty()) {
            return;
        }
        Integer set = settings.get(column);
        if (set != null && forced == Recall.FREE) {
            Arrays.setAll(probabilities, outcome -> outcome == set ? 1 : 0);
        }
        double[] factors = likelihoods.getOrDefault(column, new double[0]);
        for (int outcome = 0; outcome < factors.length; outcome++) {
            probabilities[outcome] *= factors[outcome];
        }
    }
}
