package dev.floret.infer;

import dev.floret.data.Variable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The distribution of a target in one row, and its likeliest level. Immutable. */
public final class Prediction {
    // Sums that are equal on paper can differ in their last digits.
    private static final double TIE = 1e-12;

    private final Variable target;
    private final double[] probabilities;
    private final boolean impossible;
    private final double standardError;
    private final List<String> unknown;

    Prediction(
            Variable target, double[] probabilities, boolean impossible, double standardError, List<String> unknown) {
        this.target = target;
        this.probabilities = probabilities;
        this.impossible = impossible;
        this.standardError = standardError;
        this.unknown = unknown;
    }

    /** The likeliest level. Of levels that tie to 12 decimals, it is the first in the model's order. */
    public String level() {
        return target.label(outcome());
    }

    /** The {@linkplain Variable outcome} of the {@link #level}. */
    public int outcome() {
        int best = 0;
        for (int outcome = 1; outcome < probabilities.length; outcome++) {
            best = probabilities[outcome] > probabilities[best] + TIE ? outcome : best;
        }
        return best;
    }

    public double probability(String level) {
        return probabilities[target.outcome(level)];
    }

    public double probabilityOfOutcome(int outcome) {
        return probabilities[outcome];
    }

    /** The probability of each level, in order. */
    public Map<String, Double> probabilities() {
        Map<String, Double> byLevel = new LinkedHashMap<>();
        for (int outcome = 0; outcome < probabilities.length; outcome++) {
            byLevel.put(target.label(outcome), probabilities[outcome]);
        }
        return Collections.unmodifiableMap(byLevel);
    }

    /** Whether the model gives the predictors probability 0, so that these figures come from a smoothed one. */
    public boolean isImpossible() {
        return impossible;
    }

    /** Whether the gaps in the row were too many to sum out exactly. */
    public boolean isSampled() {
        return standardError > 0;
    }

    /** The largest standard error of the probabilities: 0 if they are exact. */
    public double standardError() {
        return standardError;
    }

    /** The variables that were taken as not recorded because the model does not know their levels. */
    public List<String> unknown() {
        return unknown;
    }

    @Override
    public String toString() {
        return target.name() + " = " + level() + " " + probabilities();
    }

    Prediction withUnknown(List<String> variables) {
        return new Prediction(target, probabilities, impossible, standardError, variables);
    }
}
