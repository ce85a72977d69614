package dev.floret.cli.describe;

import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.compare.DependenceGraph;
import dev.floret.io.Decimals;
import dev.floret.io.result.Result;
import dev.floret.io.result.model.Dependences;
import dev.floret.model.StagedTree;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show which variables each one depends on, and how.")
public final class GraphCommand extends ResultVerb {
    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL)
    Path file = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "VARIABLE",
            description = "Show this variable's stages over its own parents alone.")
    @Nullable
    String variable;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "MODEL.json",
            description = "Save the small tree of VARIABLE and its parents. - writes it to standard output alone.")
    @Nullable
    Path output;

    @Override
    public Result result(Terminal terminal) {
        if (output != null) {
            if (variable == null) {
                throw new IllegalArgumentException("-o needs a variable; 'floret convert' saves the whole network");
            }
            Terminal.requireOutput(output, file);
        }
        StagedTree model = terminal.readModel(file);
        DependenceGraph graph = DependenceGraph.of(model);
        if (variable == null) {
            return new Dependences(graph);
        }
        if (output == null && model.stratum(model.eventTree().indexOf(variable)).hasPoints()) {
            return new Dependences.OfVariable(model, variable, graph.arcsInto(variable));
        }
        StagedTree small = graph.smallTree(variable);

        if (output != null) {
            terminal.writeModel(small, output);
            if (graph.samplesParents(variable)) {
                terminal.note("note: the parents' probabilities are estimates from "
                        + Decimals.count(DependenceGraph.SMALL_TREE_DRAWS, "draw"));
            }
        }
        return new Dependences.OfVariable(small, variable, graph.arcsInto(variable));
    }
}
