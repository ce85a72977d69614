package dev.floret.panel;

import com.carrotsearch.hppc.DoubleArrayList;
import com.carrotsearch.hppc.IntArrayList;
import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.infer.Forecasts;
import dev.floret.infer.Scorecard;
import dev.floret.support.Interrupts;
import dev.floret.support.LogSpace;
import dev.floret.support.Vectors;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Scores a dynamic model on some people, once. */
final class PanelScorer {
    private static final int PARTICLES = 2_000;

    private final PanelModel model;
    private final Timeline timeline;
    private final Dataset rows;
    private final Map<Case, Integer> cases = new LinkedHashMap<>();

    private record Case(DoubleArrayList distribution, int observed) {}

    PanelScorer(PanelModel model, Dataset table) {
        this.model = model;
        timeline = model.timeline();
        rows = table.padded(timeline.columns(timeline.wavesFor(Variable.names(table.variables()))));
    }

    /** The pass over all that a record tells. */
    static ForwardPass through(PanelModel model, int[] record, long seed) {
        Interrupts.check();
        ForwardPass pass = model.pass(PARTICLES, seed);
        Arrays.stream(record, 0, recordedUpTo(record)).forEach(pass::observe);
        return pass;
    }

    static int recordedUpTo(int[] record) {
        int end = record.length;
        while (end > 0 && record[end - 1] < 0) {
            end--;
        }
        return end;
    }

    Scorecard score(Optional<String> target) {
        Optional<Forecasts> forecasts = target.flatMap(this::forecasts);
        double sum = 0;
        double impossible = 0;
        double sampled = 0;
        double errors = 0;
        for (int row = 0; row < rows.distinctRows(); row++) {
            ForwardPass pass = through(model, rows.row(row), 1);
            if (!pass.isPossible()) {
                impossible += rows.weight(row);
                continue;
            }
            sum += rows.weight(row) * pass.logProbability();
            if (!pass.isExact()) {
                ForwardPass again = through(model, rows.row(row), 2);
                sampled += rows.weight(row);
                errors += rows.weight(row) * Math.abs(pass.logProbability() - again.logProbability()) / Math.sqrt(2);
            }
        }
        return new Scorecard(
                rows.size(), impossible, sum / (rows.size() - impossible), 0, sampled, errors / rows.size(), forecasts);
    }

    private Optional<Forecasts> forecasts(String target) {
        int measure = timeline.find(target);
        if (measure >= 0) {
            Variable variable = timeline.measures().get(measure).variable();
            return forecasts(variable, record -> ofSteps(record, measure), model.sharesOfSteps(measure));
        }
        int column = rows.indexOf(target);
        Variable variable = rows.variables().get(column);
        double[] margin = model.pass(PARTICLES, 1).sharesAt(column, variable.arity());
        return forecasts(variable, record -> ofColumn(record, column), margin);
    }

    private Optional<Forecasts> forecasts(Variable target, Function<int[], int[]> casesOfRecord, double[] prior) {
        int[][] ofRow = new int[rows.distinctRows()][];
        Arrays.setAll(ofRow, row -> casesOfRecord.apply(rows.row(row)));
        double[][] once = Arrays.stream(ofRow)
                .map(own -> Arrays.stream(own).mapToDouble(unused -> 1).toArray())
                .toArray(double[][]::new);
        return cases.isEmpty()
                ? Optional.empty()
                : Optional.of(Forecasts.of(
                        target,
                        cases.keySet().stream()
                                .map(own -> own.distribution.toArray())
                                .toList(),
                        cases.keySet().stream().mapToInt(Case::observed).toArray(),
                        rows.respondents().divided(ofRow, once),
                        prior));
    }

    /** Each step after a person's first record of the measure, until an absorbing level leaves no choice. */
    private int[] ofSteps(int[] record, int measure) {
        Interrupts.check();
        Measure own = timeline.measures().get(measure);
        int levels = own.variable().arity();
        ForwardPass pass = model.pass(PARTICLES, 1);
        IntArrayList found = new IntArrayList();
        int last = Dataset.NOT_RECORDED;
        for (int column = 0, end = recordedUpTo(record); column < end && pass.isPossible(); column++) {
            double[] shares = new double[model.dynamics.mostOutcomes];
            pass.observe(record[column], (situation, outcome, weights) -> shares[outcome] += weights[0]);
            if (timeline.waveOf(column) >= 0 && timeline.measureOf(column) == measure && record[column] >= 0) {
                if (last >= 0 && !own.absorbs(last) && record[column] < levels && Vectors.sum(shares, 0, levels) > 0) {
                    Vectors.normalise(shares, 0, levels);
                    found.add(number(Arrays.copyOf(shares, levels), record[column]));
                }
                last = record[column];
            }
        }
        return found.toArray();
    }

    /** Where the column applies, given all the rest of the record. */
    private int[] ofColumn(int[] record, int column) {
        Variable variable = rows.variables().get(column);
        int observed = record[column];
        if (observed < 0 || variable.isSkip(observed)) {
            return new int[0];
        }
        double[] distribution = distribution(model, record, column, variable);
        return Double.isNaN(distribution[0]) ? new int[0] : new int[] {number(distribution, observed)};
    }

    /** That of a column where it applies, given the rest of a record; NaN if that is impossible. */
    static double[] distribution(PanelModel model, int[] record, int column, Variable variable) {
        int[] tried = Arrays.copyOf(record, Math.max(record.length, column + 1));
        Arrays.fill(tried, record.length, tried.length, Dataset.NOT_RECORDED);
        double[] logs = new double[variable.arity()];
        for (int outcome = 0; outcome < logs.length; outcome++) {
            tried[column] = outcome;
            ForwardPass pass = through(model, tried, 1);
            logs[outcome] = pass.isPossible() && !variable.isSkip(outcome) ? pass.logProbability() : LogSpace.ZERO;
        }
        double total = LogSpace.sum(logs);
        return Arrays.stream(logs).map(log -> Math.exp(log - total)).toArray();
    }

    /** Equal forecasts must tie, though the sums behind them differ in their last digits. */
    private int number(double[] distribution, int observed) {
        double[] rounded = Arrays.stream(distribution)
                .map(p -> Math.rint(p * 0x1p40) / 0x1p40)
                .toArray();
        return cases.computeIfAbsent(new Case(DoubleArrayList.from(rounded), observed), unseen -> cases.size());
    }
}
