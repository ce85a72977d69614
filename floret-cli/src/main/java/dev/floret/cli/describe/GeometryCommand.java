package dev.floret.cli.describe;

import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.FloretException;
import dev.floret.geometry.Census;
import dev.floret.io.ModelSource;
import dev.floret.io.result.Result;
import dev.floret.io.result.geometry.CensusReport;
import dev.floret.io.result.geometry.GeometryRequest;
import dev.floret.io.result.geometry.GeometryRequest.Part;
import dev.floret.model.ChainEventGraph;
import dev.floret.model.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Describe a model as an exponential family, and say whether it is regular or curved.")
public final class GeometryCommand extends ResultVerb {
    @Parameters(
            arity = "0..1",
            paramLabel = "MODEL",
            description = MODEL + " Or a network's arcs, as in \"[A][B][C|A:B]\".")
    @Nullable
    String model;

    @Option(
            names = "--other",
            paramLabel = "MODEL",
            description = "Give the KL divergence to a model on the same tree.")
    @Nullable
    Path other;

    @Option(
            names = "--downward",
            paramLabel = "[WHERE=]LABEL",
            description = "The label without a parameter: everywhere, or in a stage or variable. Default: the last.")
    List<String> downward = new ArrayList<>();

    @Option(names = "--parameters", description = "List the natural and mean parameters.")
    boolean parameters;

    @Option(names = "--fisher", description = "Give the Fisher information in both coordinates.")
    boolean fisher;

    @Option(names = "--minimal", description = "Give the minimal form of a regular tree.")
    boolean minimal;

    @Option(names = "--formulas", description = "Write the statistic, the natural parameters and psi in symbols.")
    boolean formulas;

    @Option(names = "--constraints", description = "Write the constraints that the stages put on the parameters.")
    boolean constraints;

    @Option(names = "--polynomials", description = "Write the interpolating polynomials.")
    boolean polynomials;

    @Option(names = "--latex", description = "Write those in LaTeX. Alone, it writes the formulas.")
    boolean latex;

    @Option(
            names = "--from-eta",
            paramLabel = "X",
            split = ",",
            description = "Map natural parameters to probabilities.")
    List<Double> fromEta = new ArrayList<>();

    @Option(
            names = "--from-leaves",
            paramLabel = "P",
            split = ",",
            description = "Map a distribution on the leaves, taken depth first, to edge probabilities.")
    List<Double> fromLeaves = new ArrayList<>();

    @Option(
            names = "--census",
            paramLabel = "SCOPE",
            description = "Count the stagings of the tree by verdict, with stages within a level, or anywhere.")
    Census.@Nullable Scope census;

    @Option(
            names = "--arities",
            paramLabel = "K",
            split = ",",
            description = "For the census, in place of a MODEL: the number of edges at each depth.")
    List<Integer> arities = new ArrayList<>();

    @Option(names = "--list", description = "List each staging of the census.")
    boolean list;

    @Override
    public Result result(Terminal terminal) {
        if ((model == null) == arities.isEmpty()) {
            throw new IllegalArgumentException("give a model or, for a census, --arities, but not both");
        }
        Optional<ChainEventGraph> second =
                Optional.ofNullable(other).map(file -> terminal.openModel(file).graph());
        GeometryRequest request = new GeometryRequest(parts(), downward, second, fromEta, fromLeaves);
        boolean counting = census != null || !arities.isEmpty();
        if (counting ? !request.isPlain() : list) {
            throw new IllegalArgumentException(
                    counting ? "a census takes only --list and --json" : "--list needs --census");
        }
        Census.Scope scope = census == null ? Census.Scope.LEVEL : census;
        if (model == null) {
            return new CensusReport(Census.ofLevels(arities, scope), list);
        }
        if (model.strip().startsWith("[")) {
            if (counting || !request.isPlain()) {
                throw new IllegalArgumentException("arcs alone give only the verdicts; the rest needs a model's file");
            }
            return GeometryRequest.verdictsOn(parse(model));
        }
        ModelSource source = terminal.openModel(terminal.resolve(model));
        return counting ? new CensusReport(Census.of(source.graph(), scope), list) : request.about(source);
    }

    private Set<Part> parts() {
        Set<Part> parts = EnumSet.allOf(Part.class);
        parts.removeIf(part -> !switch (part) {
            case SHORT_LISTS -> json;
            case PARAMETERS -> parameters;
            case FISHER -> fisher;
            case MINIMAL -> minimal;
            case FORMULAS -> formulas;
            case CONSTRAINTS -> constraints;
            case POLYNOMIALS -> polynomials;
            case LATEX -> latex;
        });
        return parts;
    }

    private static Network parse(String arcs) {
        try {
            return Network.parse(arcs);
        } catch (FloretException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
