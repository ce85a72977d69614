package dev.floret.cli.describe;

import dev.floret.cli.options.ForecastOptions;
import dev.floret.cli.options.IntervalOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Draw a model as SVG, PNG, PDF, DOT or TikZ.")
public final class PlotCommand extends Verb {
    @Parameters(paramLabel = "MODEL", description = MODEL)
    Path file = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            required = true,
            description = "The picture: .svg, .png, .pdf, .dot, .tikz (to input) or .tex (a whole document)."
                    + " - is standard output.")
    Path output = Path.of("");

    @Option(names = "--format", paramLabel = "NAME", description = "The format, if not the extension's. For -, svg.")
    @Nullable
    String format;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description =
                    "ceg (the default), tree, bars, points, parents or dag. For a panel, dynamic (its default) or curves.")
    @Nullable
    String kind;

    @Option(names = "--other", paramLabel = "MODEL", description = "Draw the differences from this model.")
    @Nullable
    Path other;

    @Option(names = "--risk", paramLabel = "Y=y", description = "Order each column by the probability of an outcome.")
    @Nullable
    String risk;

    @Option(names = "--from", paramLabel = "A=x,B=y", description = "Draw only what follows this path.")
    List<String> from = new ArrayList<>();

    @Option(names = "--given", paramLabel = "C=z", description = "Draw the probabilities given this. It may repeat.")
    List<String> given = new ArrayList<>();

    @Option(names = "--variable", paramLabel = "V", description = "Draw only this variable, over its parents.")
    @Nullable
    String variable;

    @Option(names = "--depth", paramLabel = "N", description = "Draw only the first N variables.")
    @Nullable
    Integer depth;

    @Option(names = "--paths", paramLabel = "N", description = "Draw only the N likeliest paths.")
    @Nullable
    Integer paths;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "Draw a part if the whole has over N nodes or rows. Default: 400, but 40 for bars and dag.")
    @Nullable
    Integer limit;

    @Option(names = "--unfold", description = "Draw the unobserved branches too, and every leaf of a large tree.")
    boolean unfold;

    @Mixin
    IntervalOptions intervals = new IntervalOptions();

    @Mixin
    ForecastOptions horizon = new ForecastOptions();

    @Mixin
    PlotStyleOptions look = new PlotStyleOptions();

    @Override
    public void run(Terminal terminal) {
        new Plotting(this).run(terminal);
    }
}
