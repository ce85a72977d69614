package dev.floret.diagnose;

import dev.floret.data.Dataset;
import dev.floret.model.Fit;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.panel.PanelModel;
import dev.floret.support.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Sets a variable's distribution, given one earlier variable, against the model's. */
final class MarginCheck {
    private final CheckedRows rows;
    private final Population population;
    private final List<byte[]> groupsOfPaths;
    private final double[] sharesOfPaths;
    private final double fittedSize;
    // By variable, the share of the model's own rows that recorded it.
    private final double[] recorded;

    /** @param fittedSize the number of the model's own rows */
    MarginCheck(CheckedRows rows, Population population, double fittedSize, double[] recorded) {
        this.fittedSize = fittedSize;
        this.recorded = recorded;
        this.rows = rows;
        this.population = population;
        Dataset paths = population.paths();
        groupsOfPaths = IntStream.range(0, paths.variables().size())
                .mapToObj(v -> rows.levels(v).ofRowsIn(paths, v))
                .toList();
        sharesOfPaths = IntStream.range(0, paths.distinctRows())
                .mapToDouble(path -> paths.weight(path) / paths.size())
                .toArray();
    }

    static MarginCheck of(StagedTree model, CheckedRows rows, Population population) {
        double fitted = model.fit().map(Fit::sampleSize).orElse(Deviance.EXACT);
        double[] recorded = model.strata().stream()
                .mapToDouble(stratum -> Math.min(1, size(stratum) / fitted))
                .toArray();
        return new MarginCheck(rows, population, fitted, recorded);
    }

    /** A dynamic model's own people are taken to have missed as many waves as these. */
    static MarginCheck of(PanelModel model, Dataset people, CheckedRows rows, Population population) {
        double[] recorded = IntStream.range(0, people.variables().size())
                .mapToDouble(v -> Math.max(1, people.size() - people.notRecorded(v)) / Math.max(1, people.size()))
                .toArray();
        double fitted = model.baseline().fit().map(Fit::sampleSize).orElse(model.people());
        return new MarginCheck(rows, population, fitted, recorded);
    }

    Screening of(int v, int firstEarlier) {
        Screening screening = new Screening(rows);
        Grouping outcome = rows.levels(v);
        int levels = outcome.size();
        for (int earlier = firstEarlier; earlier < v; earlier++) {
            Grouping given = rows.levels(earlier);
            double[] counts = new double[given.size() * levels];
            count(given.ofRow, outcome.ofRow, rows.weights, 1, levels, counts);
            double[] reference = new double[counts.length];
            double size = referenceSize(earlier, v);
            count(groupsOfPaths.get(earlier), groupsOfPaths.get(v), sharesOfPaths, size, levels, reference);
            Deviance deviance = Deviance.ofTwoSamples(counts, reference, levels);
            if (screening.counts(deviance)) {
                screening.suspect(new Screening.Test(
                        v,
                        Optional.empty(),
                        false,
                        given.label(deviance.group()),
                        deviance,
                        () -> deviance.residuals(row -> given.ofRow[row] == deviance.group(), outcome),
                        1 + deviance.n() / Vectors.sum(reference, deviance.group() * levels, levels)));
            }
        }
        return screening;
    }

    /**
     * The size of a sample whose margin would be as uncertain as the model's: through the draws, and for fresh rows through
     * the fit. A true model's margin is at least as precise as that of the table it was fitted to.
     */
    private double referenceSize(int first, int second) {
        double drawn = population.draws() == 0 ? Deviance.EXACT : population.draws();
        double fitted = rows.areFresh ? fittedSize * recorded[first] * recorded[second] : Deviance.EXACT;
        return 1 / (1 / drawn + 1 / fitted);
    }

    private static double size(Stratum stratum) {
        return IntStream.range(0, stratum.map().size())
                .mapToDouble(stratum::sampleSize)
                .sum();
    }

    private static void count(
            byte[] groups, byte[] outcomes, double[] weights, double factor, int levels, double[] counts) {
        for (int row = 0; row < weights.length; row++) {
            counts[groups[row] * levels + outcomes[row]] += factor * weights[row];
        }
    }
}
