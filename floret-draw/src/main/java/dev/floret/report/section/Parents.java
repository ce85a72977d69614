package dev.floret.report.section;

import dev.floret.compare.DependenceGraph;
import dev.floret.data.Variable;
import dev.floret.model.Points;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.model.TooLargeException;
import dev.floret.report.page.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The variables on which one variable's stages depend. Those with the most points come first. */
record Parents(List<String> names) {
    private static final int MOST_NAMED = 6;

    static Parents of(Stratum stratum, StagedTree model, DependenceGraph graph) {
        Stream<String> byPoints = stratum.points().stream().flatMap(Points::variables);
        List<String> all = all(stratum, model, graph);
        return new Parents(Stream.concat(byPoints.filter(Set.copyOf(all)::contains), all.stream())
                .distinct()
                .toList());
    }

    /** As in "depends on A and B". */
    String phrase() {
        return "depends on " + (names.isEmpty() ? "no earlier variable" : Words.list(names, MOST_NAMED));
    }

    /** All of them if the phrase leaves some out, and else none. */
    List<String> inFull() {
        return names.size() > MOST_NAMED + 1 ? names : List.of();
    }

    private static List<String> all(Stratum stratum, StagedTree model, DependenceGraph graph) {
        try {
            return Variable.names(graph.parents(stratum.map().variable().name()));
        } catch (TooLargeException e) {
            return Arrays.stream(stratum.map().parents())
                    .mapToObj(model.order()::get)
                    .toList();
        }
    }
}
