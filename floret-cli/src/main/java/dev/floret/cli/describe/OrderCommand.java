package dev.floret.cli.describe;

import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.io.ModelSource;
import dev.floret.io.result.Result;
import dev.floret.io.result.staging.OrderReport;
import dev.floret.panel.PanelModel;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Say which variables can change places, and which directions the stages fix.")
public final class OrderCommand extends ResultVerb {
    @Parameters(paramLabel = "MODEL", description = MODEL)
    Path file = Path.of("");

    @Override
    public Result result(Terminal terminal) {
        ModelSource source = terminal.openModel(file);
        source.panel()
                .ifPresent(dynamic -> terminal.note(
                        "time fixes the order of the waves, so this is about the covariates and the first wave"));
        return new OrderReport(source.panel().map(PanelModel::baseline).orElseGet(() -> terminal.model(source)));
    }
}
