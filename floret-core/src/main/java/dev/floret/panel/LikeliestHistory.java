package dev.floret.panel;

import com.carrotsearch.hppc.IntArrayList;
import dev.floret.model.Context;
import dev.floret.support.Interrupts;
import dev.floret.support.LogSpace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The likeliest history in a context, by Viterbi's algorithm over situations. Past a budget, only the best go on. */
final class LikeliestHistory {
    private static final int SITUATIONS = 5_000;

    private final PanelModel model;
    private final Premises premises;
    private final double[] chances;
    private List<Trail> trails;
    private double bestDropped = LogSpace.ZERO;

    private record Trail(@Nullable Trail before, int outcome, IntArrayList situation, double logProbability) {}

    LikeliestHistory(PanelModel model, Premises premises, Context context, int columns) {
        this.model = model;
        this.premises = premises;
        chances = new double[model.dynamics.mostOutcomes];
        trails = List.of(new Trail(null, 0, IntArrayList.from(model.dynamics.recall.start()), 0));
        for (int column = 0; column < columns; column++) {
            Interrupts.check();
            step(column, context.outcomes(column));
        }
    }

    double logProbability() {
        return trails.isEmpty() ? LogSpace.ZERO : trails.get(0).logProbability;
    }

    /** Whether no trail that was dropped could have done better. */
    boolean isProved() {
        return bestDropped <= logProbability();
    }

    /** The outcome of each of so many columns, if the context is possible. */
    int[] history(int columns) {
        int[] history = new int[columns];
        int at = columns;
        for (Trail trail = trails.get(0); trail.before != null; trail = trail.before) {
            history[--at] = trail.outcome;
        }
        return history;
    }

    private void step(int column, BitSet allowed) {
        Dynamics dynamics = model.dynamics;
        Map<IntArrayList, Trail> best = new LinkedHashMap<>();
        for (Trail from : trails) {
            int[] situation = from.situation.toArray();
            int forced = dynamics.forced(situation, column);
            Arrays.setAll(chances, outcome -> outcome == forced ? 1 : 0);
            if (forced == Recall.FREE) {
                model.probabilities.write(column, dynamics.stage(situation, column), chances);
            }
            premises.apply(column, forced, chances);
            allowed.stream().filter(outcome -> chances[outcome] > 0).forEach(outcome -> {
                int[] next = situation.clone();
                dynamics.recall.advance(next, column, outcome);
                Trail trail = new Trail(
                        from, outcome, IntArrayList.from(next), from.logProbability + Math.log(chances[outcome]));
                best.merge(
                        trail.situation,
                        trail,
                        (old, other) -> other.logProbability > old.logProbability ? other : old);
            });
        }
        trails = best.values().stream()
                .sorted(Comparator.comparingDouble(trail -> -trail.logProbability))
                .toList();
        if (trails.size() > SITUATIONS) {
            bestDropped = Math.max(bestDropped, trails.get(SITUATIONS).logProbability);
            trails = List.copyOf(trails.subList(0, SITUATIONS));
        }
    }
}
