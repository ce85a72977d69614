package dev.floret.infer;

import java.util.Optional;

/**
 * The probability of an outcome if everyone were treated, and if everyone were a control.
 *
 * @param uncertainty absent if the model has no counts, or is entangled and the population too rare to sample
 */
public record Effect(Answer treated, Answer control, Optional<Uncertainty> uncertainty) {
    private static final double ROUNDING = 1e-12;

    /** The standard error and the interval of the {@link #difference}. They take the stages as given. */
    public record Uncertainty(double standardError, Interval interval) {}

    /** The average treatment effect, or risk difference. */
    public double difference() {
        return treated.probability() - control.probability();
    }

    /** Whether the stages allow no effect, whatever their probabilities. The interval is then 0 to 0, and says nothing of the data. */
    public boolean isRuledOut() {
        return Math.abs(difference()) < ROUNDING
                && uncertainty.filter(known -> known.standardError() < ROUNDING).isPresent();
    }

    /** The risk ratio, which is not finite if the control's risk is 0. */
    public double ratio() {
        return Math.exp(treated.logProbability() - control.logProbability());
    }
}
