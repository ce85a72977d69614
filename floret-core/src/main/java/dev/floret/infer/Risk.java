package dev.floret.infer;

import dev.floret.model.StagedTree;
import java.util.function.ToDoubleFunction;

/**
 * A question for any model: the probability of an event, given evidence, after an intervention.
 *
 * <pre>{@code
 * Risk risk = Risk.of(Event.of("Survived", "Yes")).given(Event.of("Class", "3rd")).under(Intervention.of("Age", "Child"));
 * }</pre>
 */
public record Risk(Event event, Event evidence, Intervention intervention) implements ToDoubleFunction<StagedTree> {
    public static Risk of(Event event) {
        return new Risk(event, Event.ALWAYS, Intervention.NONE);
    }

    public Risk given(Event more) {
        return new Risk(event, evidence.and(more), intervention);
    }

    public Risk under(Intervention set) {
        return new Risk(event, evidence, set);
    }

    @Override
    public double applyAsDouble(StagedTree model) {
        return intervention.query(model).given(evidence).answer(event).probability();
    }
}
