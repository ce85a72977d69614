package dev.floret.diagnose;

import dev.floret.data.Dataset;
import dev.floret.data.Variable;
import dev.floret.infer.Sampler;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.panel.PanelModel;
import dev.floret.support.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A model's paths through its first variables, as weighted rows: all of them if they are few, and else a sample.
 *
 * @param draws the size of the sample; 0 if there is none
 */
record Population(Dataset paths, int draws) {
    private static final int BLOCKS = 8;

    static Population of(StagedTree model, int depth, int draws, long seed, Workers workers) {
        var variables = model.variables().subList(0, depth);
        if (model.eventTree().combinations(IntStream.range(0, depth)).doubleValue() <= draws) {
            return new Population(Dataset.of(variables, sink -> enumerate(model, new int[depth], 0, 1, sink)), 0);
        }
        Sampler sampler = Sampler.of(model);
        int each = draws / BLOCKS;
        List<List<int[]>> blocks = workers.map(
                BLOCKS,
                block -> sampler.withSeed(seed * BLOCKS + block)
                        .rows(each)
                        .map(row -> Arrays.copyOf(row, depth))
                        .toList());
        return new Population(
                Dataset.of(variables, sink -> blocks.forEach(rows -> rows.forEach(row -> sink.accept(row, 1)))),
                each * BLOCKS);
    }

    static Population of(PanelModel model, List<Variable> columns, int draws, long seed) {
        Stream<int[]> histories = model.sample(draws, model.timeline().waves().size(), seed);
        return new Population(Dataset.of(columns, sink -> histories.forEach(row -> sink.accept(row, 1))), draws);
    }

    /** About how many steps it takes to find a variable's stage. */
    static int cost(Stratum stratum) {
        return 1 + stratum.map().parents().length;
    }

    private static void enumerate(
            StagedTree model, int[] history, int from, double mass, ObjDoubleConsumer<int[]> sink) {
        int v = from;
        // A variable with one outcome takes no frame of the stack.
        while (v < history.length && model.variables().get(v).arity() == 1) {
            v++;
        }
        if (v == history.length) {
            sink.accept(history, mass);
            return;
        }
        Stratum stratum = model.stratum(v);
        int stage = stratum.map().stageOf(history);
        for (int outcome : stratum.map().outcomes(stage)) {
            history[v] = outcome;
            double further = mass * stratum.probability(stage, outcome);
            if (further > 0) {
                enumerate(model, history, v + 1, further, sink);
            }
        }
    }
}
