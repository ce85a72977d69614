package dev.floret.panel;

import dev.floret.data.Variable;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Brings the stages' probabilities into line with what the people with some covariates did, since a search drops or
 * shrinks a weak covariate. A move is starting in a level, entering it or staying in it. Each move is multiplied by each
 * condition's ratio of observed to expected moves, like a standardised mortality ratio, to the power of its weight in a
 * {@link Profile}.
 */
final class GroupFactors {
    static final GroupFactors NONE = new GroupFactors(new double[0][]);

    private static final int KINDS_OF_MOVE = 3;
    // Added to the moves that are observed and expected, so that no factor is 0.
    private static final double IMAGINED_MOVES = 0.5;
    // Conditions that all but exclude each other have huge weights.
    private static final double MOST_LOG_FACTOR = 20;

    // By measure and move.
    private final double[][] factors;

    private GroupFactors(double[][] factors) {
        this.factors = factors;
    }

    /** From the moves of some people. Their overall ratio counts only as far as it differs from that of all people. */
    static GroupFactors of(Timeline timeline, Profile profile, Tally all, Tally some) {
        int[] covariates = profile.conditions().constrained();
        double[][] factors = new double[timeline.measures().size()][];
        for (int m = 0; m < factors.length; m++) {
            int moves = moves(timeline, m);
            int[] everyone = IntStream.range(
                            0, firstRow(timeline, timeline.covariates().size()))
                    .toArray();
            factors[m] = new double[moves];
            for (int move = 0; move < moves; move++) {
                double overall = ratio(some, m, cells(everyone, moves, move), 1);
                double log = Math.log(overall / ratio(all, m, cells(everyone, moves, move), 1));
                for (int i = 0; i < covariates.length; i++) {
                    int first = firstRow(timeline, covariates[i]);
                    int[] rows = Arrays.stream(profile.conditions().allowed(covariates[i]))
                            .map(level -> first + level)
                            .toArray();
                    log += profile.weights()[i] * Math.log(ratio(some, m, cells(rows, moves, move), overall));
                }
                factors[m][move] = Math.exp(Math.max(-MOST_LOG_FACTOR, Math.min(MOST_LOG_FACTOR, log)));
            }
        }
        return new GroupFactors(factors);
    }

    /** The length of a row of a measure's moves. A tally has a row for each level of each covariate. */
    static int moves(Timeline timeline, int measure) {
        return KINDS_OF_MOVE * timeline.measures().get(measure).variable().arity();
    }

    static int firstRow(Timeline timeline, int covariate) {
        return timeline.covariates().stream()
                .limit(covariate)
                .mapToInt(Variable::arity)
                .sum();
    }

    static int move(int wave, int from, int to) {
        return KINDS_OF_MOVE * to + (wave == 0 ? 0 : from == to ? 1 : 2);
    }

    void apply(Dynamics dynamics, int[] situation, int column, double[] probabilities) {
        int wave = dynamics.timeline.waveOf(column);
        if (this != NONE && wave >= 0) {
            int measure = dynamics.timeline.measureOf(column);
            int from = dynamics.recall.level(situation, measure, 1);
            int levels = factors[measure].length / KINDS_OF_MOVE;
            for (int to = 0; to < levels; to++) {
                probabilities[to] *= factors[measure][move(wave, from, to)];
            }
            Vectors.normalise(probabilities, 0, levels);
        }
    }

    private static int[] cells(int[] rows, int moves, int move) {
        return Arrays.stream(rows).map(row -> row * moves + move).toArray();
    }

    private static double ratio(Tally tally, int measure, int[] cells, double usual) {
        double observed = IMAGINED_MOVES;
        double expected = IMAGINED_MOVES;
        for (int cell : cells) {
            observed += tally.moves()[measure][cell];
            expected += usual * tally.expectedMoves()[measure][cell];
        }
        return observed / expected;
    }
}
