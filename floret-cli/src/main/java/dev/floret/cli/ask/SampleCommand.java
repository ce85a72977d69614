package dev.floret.cli.ask;

import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import dev.floret.io.ModelSource;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.panel.PanelTables;
import dev.floret.io.result.prediction.Samples;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Draw rows from a model, as CSV.")
public final class SampleCommand extends Verb {
    @Parameters(paramLabel = "MODEL", description = MODEL)
    Path file = Path.of("");

    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            description = "The number of rows. Default: 1000.")
    long count = 1_000;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same rows. Default: 1.")
    long seed = 1;

    @Option(names = "--ahead", paramLabel = "N", description = "For the model of a panel: go N waves past the last.")
    int ahead;

    @Mixin
    CsvOutput output = new CsvOutput();

    @Override
    public void run(Terminal terminal) {
        output.requireApartFrom(file);
        ModelSource source = terminal.openModel(file);
        if (ahead != 0 && source.panel().isEmpty()) {
            throw new IllegalArgumentException("--ahead is for the model of a panel");
        }
        ResultTable<?> rows = source.panel().isPresent()
                ? PanelTables.sample(source.panel().orElseThrow(), count, ahead, seed)
                : Samples.of(terminal.model(source), count, seed);
        terminal.writeRows(output.file, rows, rows);
    }
}
