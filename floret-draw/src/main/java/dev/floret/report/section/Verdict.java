package dev.floret.report.section;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.geometry.Geometry;
import dev.floret.geometry.NetworkGeometry;
import dev.floret.geometry.Verdicts;
import dev.floret.io.Decimals;
import dev.floret.model.ChainEventGraph;
import dev.floret.model.TooLargeException;
import dev.floret.model.WrittenTree;
import java.util.ArrayList;
import java.util.List;

/**
 * What kind of exponential family a model is.
 *
 * @param family "regular" or "curved"; empty if that is not known
 */
record Verdict(String family, String dimension, List<String> reasons) {
    private static final int MOST_POSITIONS = 100_000;

    static Verdict of(Subject subject) {
        try {
            return of(Geometry.of(subject.written()
                    .map(WrittenTree::graph)
                    .orElseGet(() -> ChainEventGraph.of(subject.model(), MOST_POSITIONS))));
        } catch (FloretException e) {
            return NetworkGeometry.arcsBehind(subject.model())
                    .map(NetworkGeometry::of)
                    .map(arcs -> of(arcs, Decimals.count(subject.model().df())))
                    .orElseGet(() -> none(e));
        }
    }

    boolean isCurved() {
        return family.equals(family(false));
    }

    private static Verdict of(Geometry geometry) {
        Verdicts verdicts = geometry.verdicts();
        List<String> reasons = new ArrayList<>();
        reasons.add("With a stage for every situation, the dimension would be "
                + Decimals.count(geometry.saturatedDimension()) + ". The graph has "
                + Decimals.count(geometry.positionCount(), "node") + " before its end.");
        verdicts.regularWitness()
                .ifPresent(witness -> reasons.add("It is not balanced: stage " + witness.stage() + " holds "
                        + witness.first() + " and " + witness.second() + ", where the natural parameters of "
                        + Names.quote(witness.label()) + " differ."));
        reasons.add(verdicts.simpleWitness()
                .map(witness -> "It is not simple: stage " + witness.stage() + " holds " + witness.first() + " and "
                        + witness.second() + ", whose futures differ.")
                .orElse("It is simple: situations in one stage have the same future."));
        return new Verdict(family(verdicts.isRegular()), Decimals.count(geometry.dimension()), reasons);
    }

    private static Verdict of(NetworkGeometry arcs, String dimension) {
        String reason = arcs.collider()
                .map(found -> "It is a Bayesian network in which " + found.first() + " and " + found.second()
                        + " are parents of " + found.child() + " with no arc between them.")
                .orElse("It is a perfect Bayesian network.");
        return new Verdict(family(arcs.isPerfect()), dimension, List.of(reason));
    }

    /** A limit's own message gives advice in Java, which is of no use to a report's reader. */
    private static Verdict none(FloretException failure) {
        String why = failure instanceof TooLargeException ? "the chain event graph is too large" : failure.getMessage();
        return new Verdict("", "", List.of("There is no verdict: " + why + "."));
    }

    private static String family(boolean regular) {
        return regular ? "regular" : "curved";
    }
}
