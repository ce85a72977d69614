package dev.floret.panel;

import dev.floret.data.FloretException;
import dev.floret.model.Stratum;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * What one random group of a panel's people did. A model keeps a few such groups, and leaves each out in turn for
 * its intervals. The arrays are not copied.
 *
 * @param stages for each variable of the baseline and then each measure, the steps at {@code stage * levels + level}
 * @param observed for each measure, the steps at {@code wave * levels + level}
 * @param expected for each measure with absorbing levels, the same as the stages expect them; else empty
 * @param moves for each measure, how often those at each level of each covariate started in, stayed in and entered
 *     each level
 * @param expectedMoves the same as the stages expect them
 */
@SuppressWarnings("ArrayRecordComponent")
public record Tally(
        double[][] stages, double[][] observed, double[][] expected, double[][] moves, double[][] expectedMoves) {

    static Tally empty(Timeline timeline, List<Stratum> strata) {
        List<Measure> measures = timeline.measures();
        IntUnaryOperator steps =
                m -> timeline.waves().size() * measures.get(m).variable().arity();
        int rows = GroupFactors.firstRow(timeline, timeline.covariates().size());
        IntUnaryOperator moves = m -> rows * GroupFactors.moves(timeline, m);
        return new Tally(
                strata.stream()
                        .map(stratum -> new double
                                [stratum.map().size() * stratum.map().variable().arity()])
                        .toArray(double[][]::new),
                byMeasure(timeline, steps),
                byMeasure(timeline, m -> measures.get(m).absorbing().isEmpty() ? 0 : steps.applyAsInt(m)),
                byMeasure(timeline, moves),
                byMeasure(timeline, moves));
    }

    static double[][] byMeasure(Timeline timeline, IntUnaryOperator length) {
        return IntStream.range(0, timeline.measures().size())
                .mapToObj(m -> new double[length.applyAsInt(m)])
                .toArray(double[][]::new);
    }

    /** The sum of this and so many times another. */
    Tally plus(double times, Tally other) {
        return new Tally(
                plus(stages, times, other.stages),
                plus(observed, times, other.observed),
                plus(expected, times, other.expected),
                plus(moves, times, other.moves),
                plus(expectedMoves, times, other.expectedMoves));
    }

    private static double[][] plus(double[][] own, double times, double[][] other) {
        if (own.length != other.length
                || IntStream.range(0, own.length).anyMatch(i -> own[i].length != other[i].length)) {
            throw new FloretException("the counts of a group of people do not fit the stages");
        }
        double[][] sum = Arrays.stream(own).map(double[]::clone).toArray(double[][]::new);
        IntStream.range(0, sum.length).forEach(i -> Vectors.add(sum[i], times, other[i]));
        return sum;
    }
}
