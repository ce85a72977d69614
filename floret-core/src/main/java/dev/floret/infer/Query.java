package dev.floret.infer;

import dev.floret.data.FloretException;
import dev.floret.model.Context;
import dev.floret.model.EventTree;
import dev.floret.model.LogSpace;
import dev.floret.model.StagedTree;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Asks a model for exact probabilities, given some evidence, without listing its paths. Immutable.
 *
 * <pre>{@code
 * double p = Query.of(model).given("Class", "3rd").probability("Survived", "Yes");
 * }</pre>
 *
 * Unknown names, and evidence of probability 0, throw a {@link FloretException}.
 */
public final class Query {
    private final StagedTree model;
    private final EventTree tree;
    private final Event evidence;

    private Query(StagedTree model, Event evidence) {
        this.model = model;
        this.tree = model.eventTree();
        this.evidence = evidence;
    }

    public static Query of(StagedTree model) {
        return new Query(model, Event.ALWAYS);
    }

    /** Adds the evidence that a variable takes any one of some levels. */
    public Query given(String variable, String... levels) {
        return given(Event.of(variable, levels));
    }

    public Query given(Event event) {
        return new Query(model, evidence.and(event));
    }

    /** The probability that a variable takes any one of some levels. */
    public double probability(String variable, String... levels) {
        return answer(Event.of(variable, levels)).probability();
    }

    public Answer answer(Event event) {
        Event joint = event.and(evidence);
        BitSet named = joint.variables(tree);
        if (named.isEmpty()) {
            return new Answer(0, 0);
        }
        int last = named.length() - 1;
        Masses found = masses(joint, named, last);
        double logEvidence = evidence.variables(tree).isEmpty() ? 0 : logEvidence();
        return answer(LogSpace.sum(found.all()), LogSpace.sum(found.observed()), logEvidence);
    }

    /** The answer for each level of a variable, in order. */
    public Map<String, Answer> distribution(String variable) {
        int index = tree.indexOf(variable);
        BitSet named = evidence.variables(tree);
        named.set(index);
        Masses found = masses(evidence, named, index);
        double logEvidence = requirePossible(LogSpace.sum(found.all()));
        Map<String, Answer> answers = new LinkedHashMap<>();
        for (int outcome = 0; outcome < found.all().length; outcome++) {
            answers.put(
                    tree.variable(index).label(outcome),
                    answer(found.all()[outcome], found.observed()[outcome], logEvidence));
        }
        return Collections.unmodifiableMap(answers);
    }

    private double logEvidence() {
        BitSet named = evidence.variables(tree);
        return requirePossible(
                LogSpace.sum(masses(evidence, named, named.length() - 1).all()));
    }

    private Masses masses(Event event, BitSet named, int by) {
        Masses total = Masses.none(tree.variable(by).arity());
        for (Context context : event.contexts(tree)) {
            total = total.plus(Masses.of(model, named, context, by));
        }
        return total;
    }

    private double requirePossible(double logEvidence) {
        if (logEvidence == LogSpace.ZERO) {
            throw new FloretException("the evidence " + evidence + " has probability 0 in this model");
        }
        return logEvidence;
    }

    private static Answer answer(double logAll, double logObserved, double logEvidence) {
        double logProbability = Math.min(0, logAll - logEvidence);
        double unobservedShare = logObserved >= logAll ? 0 : -Math.expm1(logObserved - logAll);
        return new Answer(logProbability, Math.exp(logProbability) * unobservedShare);
    }
}
