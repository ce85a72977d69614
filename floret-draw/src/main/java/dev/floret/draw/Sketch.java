package dev.floret.draw;

import dev.floret.io.Decimals;
import dev.floret.model.TooLargeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The part of a tree that a picture shows, as it is or with equal futures merged. Each spot follows its targets. */
final class Sketch {
    static final int LEAF = -1;

    private static final int MOST_VISITS = 200_000;
    private static final int EDGES_PER_NODE = 5;

    private final Rules rules;
    private final List<Spot> spots = new ArrayList<>();
    private final Map<Situation, Integer> visited = new HashMap<>();
    private final Map<List<Object>, Integer> spotOfFuture = new HashMap<>();
    private int visits;
    private long nodes;
    private long edges;
    private int folded;
    private boolean cut;

    /**
     * What to show.
     *
     * @param merge whether situations that look the same from there on are one node
     * @param fold whether to stop at unobserved situations
     * @param end the first column that is left out
     * @param limit the most nodes
     */
    record Rules(boolean merge, boolean fold, int end, int limit, ToDoubleFunction<Situation> risk) {}

    /** An edge, to a spot or a {@link #LEAF}. */
    record Step(int rank, int to) {}

    record Spot(Situation situation, List<Step> steps, double risk) {}

    /**
     * Follows the given paths, or else all.
     *
     * @throws TooLargeException past the limit on nodes
     */
    Sketch(Situation start, Rules rules, LikelyPaths.@Nullable Branch paths) {
        this.rules = rules;
        visit(start, paths);
    }

    /** The root is last. */
    List<Spot> spots() {
        return spots;
    }

    boolean isMerged() {
        return rules.merge;
    }

    /** The number of unobserved situations whose edges are left out. */
    int folded() {
        return folded;
    }

    /** Whether some path goes on past the last column. */
    boolean isCut() {
        return cut;
    }

    private int visit(Situation situation, LikelyPaths.@Nullable Branch paths) {
        boolean memorable = rules.merge && paths == null;
        Integer known = memorable ? visited.get(situation) : null;
        if (known != null) {
            return known;
        }
        boolean folds = rules.fold && visits > 0 && paths == null && isUnobserved(situation);
        folded += folds ? 1 : 0;
        visits++;
        List<Step> steps = new ArrayList<>();
        for (int rank = 0; !folds && rank < situation.stage().levels().size(); rank++) {
            if (paths == null || paths.edges().containsKey(rank)) {
                Situation next = situation.next(rank);
                cut |= next != null && next.column() >= rules.end;
                steps.add(new Step(
                        rank,
                        next == null || next.column() >= rules.end
                                ? LEAF
                                : visit(
                                        next,
                                        paths == null ? null : paths.edges().get(rank))));
            }
        }
        Spot spot = new Spot(situation, steps, rules.risk.applyAsDouble(situation));
        int number = rules.merge ? spotOfFuture.computeIfAbsent(future(spot), unseen -> add(spot)) : add(spot);
        if (nodes > rules.limit
                || edges > (long) EDGES_PER_NODE * rules.limit
                || visits > Math.max(MOST_VISITS, rules.limit)) {
            throw new TooLargeException(
                    "the picture would be past its limit of " + Decimals.count(rules.limit, "node"));
        }
        if (memorable) {
            visited.put(situation, number);
        }
        return number;
    }

    private int add(Spot spot) {
        nodes += 1
                + (rules.merge
                        ? 0
                        : spot.steps.stream().filter(step -> step.to == LEAF).count());
        edges += spot.steps.size();
        spots.add(spot);
        return spots.size() - 1;
    }

    private static boolean isUnobserved(Situation situation) {
        return situation instanceof Pairing.Pair pair
                ? isUnobserved(pair.first()) && isUnobserved(pair.second())
                : situation.stage().role() == StageView.Role.UNOBSERVED;
    }

    private static List<Object> future(Spot spot) {
        Situation at = spot.situation;
        String other = at instanceof Pairing.Pair pair ? pair.second().stage().key() : "";
        return List.of(at.variable(), at.stage().key(), other, spot.steps, spot.risk);
    }
}
