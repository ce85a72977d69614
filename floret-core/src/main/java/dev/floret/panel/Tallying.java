package dev.floret.panel;

import dev.floret.model.Stratum;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Counts what some people did. A step counts for its stage, and as a move, only if it was recorded at both ends. */
final class Tallying {
    // Expected moves are most of a wide panel's file, and need no more digits.
    private static final double GRID = 1_000;

    private final Dynamics dynamics;
    private final Timeline timeline;
    private final Tally tally;
    private final int[] firstRows;
    // Those of the present person, by measure.
    private final double[][] moves;
    private final double[][] expectedMoves;

    private Tallying(Dynamics dynamics) {
        this.dynamics = dynamics;
        timeline = dynamics.timeline;
        tally = Tally.empty(timeline, dynamics.strata);
        firstRows = IntStream.range(0, timeline.covariates().size())
                .map(covariate -> GroupFactors.firstRow(timeline, covariate))
                .toArray();
        moves = Tally.byMeasure(timeline, m -> GroupFactors.moves(timeline, m));
        expectedMoves = Tally.byMeasure(timeline, m -> GroupFactors.moves(timeline, m));
    }

    static Tally of(Dynamics dynamics, List<Person> people) {
        Tallying tallying = new Tallying(dynamics);
        people.forEach(tallying::add);
        for (double[] counts : tallying.tally.expectedMoves()) {
            Arrays.setAll(counts, cell -> Math.rint(GRID * counts[cell]) / GRID);
        }
        return tallying.tally;
    }

    private void add(Person person) {
        person.walk(
                timeline,
                dynamics.recall,
                (situation, wave, column, outcome) -> step(person, situation, wave, column, outcome));
        credit(person, moves, tally.moves());
        credit(person, expectedMoves, tally.expectedMoves());
    }

    private void step(Person person, int[] situation, int wave, int column, int outcome) {
        int place = dynamics.stratumOf(column);
        int stage = dynamics.stage(situation, column);
        Stratum stratum = dynamics.strata.get(place);
        int levels = stratum.map().variable().arity();
        int waveBefore = column - timeline.measures().size();
        boolean recorded = person.recorded[column] >= 0 && (wave < 1 || person.recorded[waveBefore] >= 0);
        if (recorded) {
            tally.stages()[place][stage * levels + outcome] += person.weight;
        }
        if (wave < 0) {
            return;
        }
        int measure = timeline.measureOf(column);
        tally.observed()[measure][wave * levels + outcome] += person.weight;
        double[] expected = tally.expected()[measure];
        for (int level = 0; level < levels && expected.length > 0; level++) {
            expected[wave * levels + level] += person.weight * stratum.probability(stage, level);
        }
        if (recorded && firstRows.length > 0) {
            int from = dynamics.recall.level(situation, measure, 1);
            moves[measure][GroupFactors.move(wave, from, outcome)]++;
            for (int level = 0; level < levels; level++) {
                expectedMoves[measure][GroupFactors.move(wave, from, level)] += stratum.probability(stage, level);
            }
        }
    }

    /** Adds a person's counts to the row of each of their covariates, and clears them. */
    private void credit(Person person, double[][] own, double[][] totals) {
        for (int m = 0; m < own.length; m++) {
            for (int covariate = 0; covariate < firstRows.length; covariate++) {
                int level = person.recorded[covariate];
                for (int move = 0; level >= 0 && move < own[m].length; move++) {
                    totals[m][(firstRows[covariate] + level) * own[m].length + move] += person.weight * own[m][move];
                }
            }
            Arrays.fill(own[m], 0);
        }
    }
}
