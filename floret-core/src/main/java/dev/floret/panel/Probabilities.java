package dev.floret.panel;

import dev.floret.model.Stratum;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The numbers of a dynamic model, as estimated from everyone or with one group of people left out. The odds of an
 * absorbing level may have a factor for each observed wave, as the baseline hazard of a Cox model does. Survival then
 * follows the life table, even where a change of hazard is too slight to earn a stage.
 */
final class Probabilities {
    // Events that are added to those observed and expected at a wave, so that no factor is 0.
    private static final double IMAGINED_EVENTS = 1;
    private static final double IMAGINED_STEPS = 0.1;

    private final Dynamics dynamics;
    // By stratum, at stage * levels + level.
    private final double[][] ofStage;
    // By measure, at wave * levels + level; or empty.
    private final double[][] factors;

    final GroupFactors group;

    /** Moves the stages' probabilities as far as their counts move from those of all people to those of some. */
    Probabilities(Dynamics dynamics, Tally all, Tally some, boolean freeHazards, GroupFactors group) {
        this.dynamics = dynamics;
        this.group = group;
        ofStage = new double[dynamics.strata.size()][];
        Arrays.setAll(ofStage, s -> moved(dynamics.strata.get(s), all.stages()[s], some.stages()[s]));
        List<Measure> measures = dynamics.timeline.measures();
        factors = new double[measures.size()][0];
        if (freeHazards) {
            Arrays.setAll(factors, m -> factors(measures.get(m), some.observed()[m], some.expected()[m]));
        }
    }

    /** Writes the probability of each level in a stage at a column, and returns the number of levels. */
    int write(int column, int stage, double[] probabilities) {
        int stratum = dynamics.stratumOf(column);
        int levels = dynamics.strata.get(stratum).map().variable().arity();
        System.arraycopy(ofStage[stratum], stage * levels, probabilities, 0, levels);
        int wave = dynamics.timeline.waveOf(column);
        if (wave > 0) {
            double[] own = factors[dynamics.timeline.measureOf(column)];
            if (wave * levels < own.length) {
                for (int level = 0; level < levels; level++) {
                    probabilities[level] *= own[wave * levels + level];
                }
                Vectors.normalise(probabilities, 0, levels);
            }
        }
        return levels;
    }

    private static double[] moved(Stratum stratum, double[] all, double[] some) {
        int levels = stratum.map().variable().arity();
        double[] moved = new double[all.length];
        Arrays.setAll(
                moved,
                at -> stratum.probability(at / levels, at % levels)
                        * (some[at] + IMAGINED_STEPS)
                        / (all[at] + IMAGINED_STEPS));
        IntStream.range(0, stratum.map().size()).forEach(stage -> Vectors.normalise(moved, stage * levels, levels));
        return moved;
    }

    /** Each absorbing level, and the others together, get the wave's ratio of observed to expected over that of all waves. */
    private static double[] factors(Measure measure, double[] observed, double[] expected) {
        int levels = measure.variable().arity();
        double[] factors = new double[expected.length];
        for (int level = 0; level < levels && factors.length > 0; level++) {
            int own = level;
            int[] alike = IntStream.range(0, levels)
                    .filter(other -> measure.absorbs(own) ? other == own : !measure.absorbs(other))
                    .toArray();
            double[] seen = byWave(observed, levels, alike);
            double[] due = byWave(expected, levels, alike);
            double overall = (Vectors.sum(seen) + IMAGINED_STEPS) / (Vectors.sum(due) + IMAGINED_STEPS);
            for (int wave = 0; wave < seen.length; wave++) {
                factors[wave * levels + level] =
                        (seen[wave] + IMAGINED_EVENTS) / (overall * due[wave] + IMAGINED_EVENTS);
            }
        }
        return factors;
    }

    /** The sum over some levels, at each wave after the first. */
    private static double[] byWave(double[] counts, int levels, int[] chosen) {
        return IntStream.range(0, counts.length / levels)
                .mapToDouble(wave -> wave == 0
                        ? 0
                        : Arrays.stream(chosen)
                                .mapToDouble(level -> counts[wave * levels + level])
                                .sum())
                .toArray();
    }
}
