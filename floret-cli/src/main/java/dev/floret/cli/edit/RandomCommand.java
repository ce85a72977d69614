package dev.floret.cli.edit;

import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Variable;
import dev.floret.edit.Generator;
import dev.floret.io.result.Result;
import dev.floret.io.result.model.ModelSummary;
import dev.floret.model.StagedTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Draw a staged tree or a Bayesian network at random.")
public final class RandomCommand extends ResultVerb {
    private static final double TREE_JOINING = 0.5;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "MODEL.json",
            required = true,
            description = "Save the model. - writes it to standard output.")
    Path output = Path.of("");

    @Option(names = "--variables", paramLabel = "N", description = "The number of variables: X1, X2, ...")
    @Nullable
    Integer count;

    @Option(names = "--levels", paramLabel = "K", description = "The number of levels of each. Default: 2.")
    @Nullable
    Integer levels;

    @Option(names = "--max-parents", paramLabel = "P", description = "Start from a random network, not the full tree.")
    @Nullable
    Integer maxParents;

    @Option(names = "--start", paramLabel = "MODEL", description = "Start from this model's tree and stages.")
    @Nullable
    Path start;

    @Option(
            names = "--join",
            paramLabel = "Q",
            description = "The chance that a stage joins an earlier one. Default: 0.5 for the full tree, else 0.")
    @Nullable
    Double joining;

    @Option(
            names = "--concentration",
            paramLabel = "A",
            description = "The Dirichlet parameter of each edge; lower is more extreme. Default: 1.")
    double concentration = 1;

    @Option(names = "--seed", paramLabel = "N", description = "Default: 1.")
    long seed = 1;

    @Override
    public Result result(Terminal terminal) {
        Terminal.requireOutput(output, Objects.requireNonNullElse(start, Path.of("")));
        Generator generator = Generator.defaults().withSeed(seed).withConcentration(concentration);
        double otherwise = start == null && maxParents == null ? TREE_JOINING : 0;
        StagedTree model = generator.from(start(generator, terminal), Objects.requireNonNullElse(joining, otherwise));
        terminal.writeModel(model, output);
        return terminal.withTips(
                new ModelSummary(model), "Saved as " + output + ". Draw rows from it with 'floret sample'.");
    }

    private StagedTree start(Generator generator, Terminal terminal) {
        if (start != null && count == null && levels == null && maxParents == null) {
            return terminal.readModel(start);
        }
        if (start != null || count == null) {
            throw new IllegalArgumentException(
                    "give either --variables, perhaps with --levels and --max-parents, or --start");
        }
        List<Variable> variables = Generator.variables(count, Objects.requireNonNullElse(levels, 2));
        return maxParents == null
                ? StagedTree.full(variables)
                : generator.graph(Variable.names(variables), maxParents).declare(variables);
    }
}
