package dev.floret.io.result.prediction;

import dev.floret.data.Variable;
import dev.floret.infer.Sampler;
import dev.floret.io.result.ResultTable;
import dev.floret.model.StagedTree;
import java.util.List;
import java.util.stream.IntStream;

/** Rows drawn from a model, as a table. */
public final class Samples {
    private Samples() {}

    /** The rows are drawn as they are wanted, and the same seed gives the same ones. */
    public static ResultTable<?> of(StagedTree model, long count, long seed) {
        Sampler sampler = Sampler.of(model).withSeed(seed);
        ResultTable<int[]> table =
                ResultTable.of("sample", () -> sampler.rows(count).iterator());
        List<Variable> variables = model.variables();
        IntStream.range(0, variables.size())
                .forEach(v -> table.coded(variables.get(v).name(), variables.get(v), row -> row[v]));
        return table;
    }
}
