package dev.floret.diagnose;

import dev.floret.model.Stage;
import dev.floret.support.Workers;
import dev.floret.survey.Respondents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;

/** Gathers tests of one kind, and ranks them with an allowance for their number and for a survey's design. */
final class Screening {
    /** The kinds of test share the chance of a false flag equally. */
    static final int KINDS = 3;

    private static final int UNFLAGGED_KEPT = 5;

    private final List<Test> suspects = new ArrayList<>();
    private final CheckedRows rows;
    private long count;

    /**
     * One table of a variable.
     *
     * @param given the label of its worst group
     * @param residuals those of its worst cell, which only a design needs
     * @param inflation the variance of that excess over what the rows alone would give it
     */
    record Test(
            int variable,
            Optional<Stage> stage,
            boolean pooled,
            Map<String, String> given,
            Deviance deviance,
            Supplier<Residuals> residuals,
            double inflation) {}

    /**
     * What each row adds, for each unit of its weight, to the excess in a cell.
     *
     * @param nullVariance that of the excess in a simple random sample, if the model is true
     */
    record Residuals(IntToDoubleFunction ofRow, double nullVariance) {}

    Screening(CheckedRows rows) {
        this.rows = rows;
    }

    /** Counts a table, if it is a test at all, and says whether its deviance is above what chance gives on average. */
    boolean counts(Deviance deviance) {
        count += deviance.df() > 0 ? 1 : 0;
        return deviance.df() > 0 && deviance.value() > deviance.df();
    }

    void suspect(Test test) {
        suspects.add(test);
    }

    static Diagnosis.Tests rank(List<Screening> parts, Workers workers) {
        long count = parts.stream().mapToLong(part -> part.count).sum();
        List<Supplier<Misfit>> tests = new ArrayList<>();
        parts.forEach(part ->
                part.suspects.forEach(test -> tests.add(() -> judge(test, KINDS * (double) count, part.rows))));
        List<Misfit> all = workers.map(tests.size(), i -> tests.get(i).get()).stream()
                .sorted(Comparator.comparingDouble(Misfit::pAdjusted)
                        .thenComparingDouble(Misfit::pValue)
                        .thenComparingDouble(misfit -> misfit.df() - misfit.deviance()))
                .toList();
        int flagged = (int) all.stream().filter(Misfit::isFlagged).count();
        return new Diagnosis.Tests(count, all.subList(0, Math.min(all.size(), flagged + UNFLAGGED_KEPT)));
    }

    private static Misfit judge(Test test, double tests, CheckedRows rows) {
        Deviance deviance = test.deviance;
        double p = deviance.pValue();
        // The design can only raise p, and costs a pass over the people.
        if (rows.data.hasDesign() && p * tests < 1) {
            p = Math.max(p, underDesign(test, rows));
        }
        String name = rows.data.variables().get(test.variable).name();
        Misfit.Cell worst = new Misfit.Cell(
                test.given,
                deviance.n(),
                rows.levels(test.variable).label(deviance.level()).getOrDefault(name, ""),
                deviance.observed() / deviance.n(),
                deviance.expected() / deviance.n());
        return new Misfit(
                name, test.stage, test.pooled, worst, deviance.value(), deviance.df(), p, Math.min(1, p * tests));
    }

    /** A t-test of the worst cell with the design's own variance, allowing for the choice of that cell. */
    private static double underDesign(Test test, CheckedRows rows) {
        Respondents people = rows.data.respondents();
        Residuals residuals = test.residuals.get();
        double excess = test.deviance.observed() - test.deviance.expected();
        double variance = people.variance(group -> residuals.ofRow.applyAsDouble(people.row(group)));
        double squares = IntStream.range(0, rows.weights.length)
                .mapToDouble(row -> rows.weights[row] * Math.pow(residuals.ofRow.applyAsDouble(row), 2))
                .sum();
        // A cell that came out nearly empty shows too little variance. What it lacks is added, times its design effect.
        double designEffect = (variance + excess * excess / rows.designUnits) / squares;
        variance += Math.max(0, residuals.nullVariance - squares) * designEffect;
        double t = Math.abs(excess) / Math.sqrt(test.inflation * variance);
        return Math.min(
                1, test.deviance.cells() * 2 * TDistribution.of(rows.designDf).survivalProbability(t));
    }
}
