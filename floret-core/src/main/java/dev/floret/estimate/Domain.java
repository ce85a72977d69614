package dev.floret.estimate;

import dev.floret.data.Dataset;
import dev.floret.data.check.Names;
import dev.floret.infer.Event;
import dev.floret.learn.design.Auxiliaries;
import dev.floret.model.Coding;
import dev.floret.model.Context;
import dev.floret.model.tree.EventTree;
import dev.floret.support.Bits;
import dev.floret.support.Vectors;
import dev.floret.survey.Respondents;
import dev.floret.survey.Share;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The people who meet some evidence, and which of some exclusive events each had. Gaps are taken as missing at random
 * given the other columns. Those who record the evidence are weighted up to stand for those who do not, one variable
 * after another, and so are those who have not dropped out before. A gap in the event is filled by a prediction m, which the recorded values y correct:
 * m + (y − m) / P(recorded) (Robins, Rotnitzky and Zhao 1994).
 */
final class Domain {
    private final Dataset data;
    private final Coding coding;
    private final EventTree tree;
    private final Respondents everyone;
    private final double[] factors;
    private final IntPredicate hasEvidence;
    private final IntPredicate meets;
    private final IntPredicate answers;
    // The place of the row's event in the list, or the length of the list for none of them.
    private final int[] eventOfRow;
    private final Respondents members;
    // For each row, its part in each event; empty if every member's event is known.
    private final double[][] filled;

    Domain(Dataset data, Coding coding, Event evidence, List<Event> events) {
        this.data = data;
        this.coding = coding;
        this.tree = EventTree.of(data.variables());
        this.everyone = data.respondents();
        this.factors = new double[data.distinctRows()];
        BitSet given = evidence.variables(tree);
        BitSet asked = new BitSet();
        events.forEach(event -> asked.or(event.variables(tree)));
        this.hasEvidence = records(given);
        this.answers = records(asked);

        this.meets = hasEvidence.and(happens(evidence));

        Arrays.fill(factors, 1);
        weighUp(steps(given, asked));
        Arrays.setAll(factors, row -> meets.test(row) ? factors[row] : 0);
        this.members = everyone.moved(row -> row, row -> factors[row]);

        List<IntPredicate> tests = events.stream().map(this::happens).toList();
        this.eventOfRow = new int[factors.length];
        IntStream.range(0, factors.length)
                .filter(meets.and(answers))
                .forEach(row -> eventOfRow[row] = IntStream.range(0, tests.size())
                        .filter(event -> tests.get(event).test(row))
                        .findFirst()
                        .orElse(tests.size()));
        this.filled =
                Arrays.stream(rows()).allMatch(answers) || isEmpty() ? new double[0][] : fill(asked, tests.size());
    }

    /** Whether nobody is known to meet the evidence and has a known event. */
    boolean isEmpty() {
        return Arrays.stream(rows()).noneMatch(answers);
    }

    /** Kish's effective number of those people. */
    double effectiveSize() {
        return members.effectiveSize(group -> answers.test(members.row(group)));
    }

    Share share(int event) {
        return Share.of(members, group -> {
            int row = members.row(group);
            return filled.length > 0 ? filled[row][event] : eventOfRow[row] == event ? 1 : 0;
        });
    }

    Proportion.Count count(int event) {
        IntPredicate counted = group -> meets.test(everyone.row(group)) && answers.test(everyone.row(group));
        IntPredicate hadIt = counted.and(group -> eventOfRow[everyone.row(group)] == event);
        return new Proportion.Count(
                everyone.people(hadIt),
                everyone.people(counted),
                everyone.total(hadIt) / everyone.total(counted),
                everyone.people(group -> {
                    int row = everyone.row(group);
                    return !hasEvidence.test(row) || (meets.test(row) && !answers.test(row));
                }));
    }

    /** The variables with gaps among the evidence, the gates, and the earlier ones whose gap always hides the answer. */
    private BitSet steps(BitSet given, BitSet asked) {
        BitSet steps = (BitSet) given.clone();
        IntPredicate known = hasEvidence.and(answers);
        for (int v = Math.max(given.length(), asked.length()) - 1; v >= 0; v--) {
            int variable = v;
            if (!asked.get(v)
                    && IntStream.range(0, factors.length)
                            .noneMatch(known.and(row -> data.outcome(row, variable) == Dataset.NOT_RECORDED))) {
                steps.set(v);
            }
            if ((steps.get(v) || asked.get(v)) && data.notRecorded(v) > 0) {
                gates(v).forEach(steps::set);
            }
        }
        return withGaps(steps);
    }

    private void weighUp(BitSet steps) {
        for (int v : steps.stream().toArray()) {
            BitSet only = Bits.of(v);
            BitSet barred = (BitSet) steps.clone();
            barred.clear(0, v);
            barred.or(followUpsFrom(v));
            double[] inverses = inverseChances(new Auxiliaries(data, rowsAsked(only), barred, records(only)), only);
            Arrays.setAll(factors, row -> factors[row] * inverses[row]);
        }
    }

    /** Whether a later question is skipped or blank may merely repeat whether its gate was recorded. */
    private BitSet followUpsFrom(int variable) {
        BitSet followUps = new BitSet();
        IntStream.range(variable, tree.size())
                .filter(v -> tree.variable(v).skippable())
                .forEach(followUps::set);
        return withGaps(followUps);
    }

    private double[] inverseChances(Auxiliaries others, BitSet variables) {
        int[] gappy = variables.stream().toArray();
        double[] shares = Arrays.stream(gappy)
                .mapToDouble(v -> data.shareRefusedUnseenBy(v, tree.names()))
                .toArray();
        int most = Vectors.argmax(shares);
        return others.inverseChances(gappy[most], shares[most]);
    }

    private IntStream gates(int variable) {
        return coding.skips().stream()
                .filter(skip -> skip.variable().equals(tree.names().get(variable)))
                .flatMap(skip -> skip.where().stream())
                .flatMap(context -> context.keySet().stream())
                .mapToInt(gate -> Names.find(gate, tree.names()))
                .filter(gate -> gate >= 0);
    }

    /** Those whom a gate sends past some variables cannot have a gap in them. */
    private int[] rowsAsked(BitSet variables) {
        if (variables.stream().anyMatch(v -> gates(v).findAny().isEmpty())) {
            return rows();
        }
        return Arrays.stream(rows())
                .filter(row ->
                        !variables.stream().allMatch(v -> tree.variable(v).isSkip(data.outcome(row, v))))
                .toArray();
    }

    private double[][] fill(BitSet asked, int events) {
        BitSet gappy = withGaps(asked);
        BitSet barred = followUpsFrom(gappy.nextSetBit(0));
        barred.or(gappy);
        Auxiliaries others = new Auxiliaries(data, rowsAsked(gappy), barred, answers);
        double[] inverses = inverseChances(others, gappy);
        IntFunction<double[]> predicted = others.predictions(events + 1, row -> eventOfRow[row]);
        double[][] parts = new double[factors.length][];
        for (int row : rows()) {
            double[] chances = predicted.apply(row);
            parts[row] = IntStream.range(0, events)
                    .mapToDouble(event ->
                            chances[event] + inverses[row] * ((eventOfRow[row] == event ? 1 : 0) - chances[event]))
                    .toArray();
        }
        return parts;
    }

    private int[] rows() {
        return IntStream.range(0, factors.length)
                .filter(row -> factors[row] > 0)
                .toArray();
    }

    private BitSet withGaps(BitSet variables) {
        BitSet gappy = new BitSet();
        variables.stream().filter(v -> data.notRecorded(v) > 0).forEach(gappy::set);
        return gappy;
    }

    private IntPredicate records(BitSet variables) {
        int[] gappy = withGaps(variables).stream().toArray();
        return row -> Arrays.stream(gappy).noneMatch(v -> data.outcome(row, v) == Dataset.NOT_RECORDED);
    }

    private IntPredicate happens(Event event) {
        List<Context> contexts = event.contexts(tree);
        return row -> {
            int[] outcomes = data.row(row);
            return contexts.stream().anyMatch(context -> context.contains(outcomes));
        };
    }
}
