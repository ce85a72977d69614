package dev.floret.panel;

import dev.floret.data.FloretException;
import dev.floret.model.Context;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import dev.floret.support.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One measure's path through the waves that follow some conditions. Each number is an array for a {@link Jackknife}, and
 * each object makes one pass.
 */
@SuppressWarnings("ArrayRecordComponent")
final class Projection {
    private static final int SITUATIONS = 20_000;

    private final PanelModel model;
    private final int measure;
    private final int lastColumn;
    private final int sets;
    private final ForwardPass pass;

    /**
     * The weight of each outcome at each wave.
     *
     * @param flows by outcome, the weight of each outcome a wave later, summed over the waves
     */
    record Shares(List<double[][]> byWave, Map<Integer, double[][]> flows, boolean exact) {}

    /** The share at each wave that has not yet reached some levels, and the sum of those shares. */
    record Survival(List<double[]> byWave, double[] sum, boolean exact) {

        /** That of one person's number of waves, whose mean is the sum. */
        double variance() {
            double meanSquare = IntStream.range(0, byWave.size())
                    .mapToDouble(wave -> (2 * wave + 1) * byWave.get(wave)[0])
                    .sum();
            return meanSquare - sum[0] * sum[0];
        }
    }

    Projection(PanelModel model, int measure, int waves, Context conditions, Profile profile) {
        this.model = model;
        this.measure = measure;
        lastColumn = model.timeline().column(waves - 1, measure);
        List<Probabilities> numbers = model.jackknife(profile);
        sets = numbers.size();
        pass = new ForwardPass(model.dynamics, numbers, SITUATIONS, 1);
        pass.through(conditions);
        if (!pass.isPossible()) {
            throw impossible(conditions);
        }
        if (pass.column() > lastColumn) {
            throw new FloretException(
                    Note.of("no wave follows " + conditions + "; go past the last with ", Option.AHEAD));
        }
        pass.condition();
    }

    static FloretException impossible(Object conditions) {
        return new FloretException("the model holds " + conditions + " impossible, so nothing follows from it");
    }

    Shares shares() {
        int outcomes = model.timeline().variable(measure).arity();
        List<double[][]> waves = new ArrayList<>();
        Map<Integer, double[][]> flows = new HashMap<>();
        while (reachesMeasure()) {
            double[][] shares = new double[outcomes][sets];
            pass.step(outcome -> true, (situation, outcome, weights) -> {
                Vectors.add(shares[outcome], weights);
                int from = model.dynamics.recall.level(situation, measure, 1);
                Vectors.add(flows.computeIfAbsent(from, unseen -> new double[outcomes][sets])[outcome], weights);
            });
            waves.add(shares);
        }
        return new Shares(waves, flows, pass.isExact());
    }

    Survival survival(BitSet reached) {
        List<double[]> waves = new ArrayList<>();
        double[] sum = new double[sets];
        double[] left = new double[sets];
        Arrays.fill(left, 1);
        while (reachesMeasure()) {
            double[] atRisk = new double[sets];
            double[] spared = new double[sets];
            pass.step(outcome -> !reached.get(outcome), (situation, outcome, weights) -> {
                Vectors.add(atRisk, weights);
                Vectors.add(spared, reached.get(outcome) ? 0 : 1, weights);
            });
            // A product of ratios, so that the noise which thinning leaves in each set's total cancels.
            Arrays.setAll(left, set -> atRisk[set] > 0 ? left[set] * spared[set] / atRisk[set] : 0);
            Vectors.add(sum, left);
            waves.add(left.clone());
        }
        return new Survival(waves, sum, pass.isExact());
    }

    /** Moves on to the measure's next column, if there is one. */
    private boolean reachesMeasure() {
        Timeline timeline = model.timeline();
        while (pass.column() <= lastColumn) {
            if (timeline.waveOf(pass.column()) >= 0 && timeline.measureOf(pass.column()) == measure) {
                return true;
            }
            pass.step(outcome -> true, ForwardPass.Flows.NONE);
        }
        return false;
    }
}
