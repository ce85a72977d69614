package dev.floret.cli.ask;

import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.diagnose.Checker;
import dev.floret.io.ModelSource;
import dev.floret.io.result.Result;
import dev.floret.io.result.diagnose.CheckReport;
import dev.floret.io.table.ModelRows;
import dev.floret.model.StagedTree;
import dev.floret.panel.PanelModel;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Find where a model misses a table: margins, stages and calibration.")
public final class CheckCommand extends ResultVerb {
    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "Describe at most N flags of each kind. Default: ${DEFAULT-VALUE}.")
    int limit = CheckReport.USUAL_LIMIT;

    @Mixin
    ModelAndData input = new ModelAndData();

    @Override
    public Result result(Terminal terminal) {
        ModelSource source = input.openModel(terminal);
        StagedTree model = source.panel().map(PanelModel::baseline).orElseGet(() -> input.tree(source, terminal));
        if (input.reading.inheritDesign(model)) {
            terminal.note("using the model's survey design; for a table without it, add --weight none and the like");
        }
        if (source.panel().isPresent()) {
            PanelModel dynamic = source.panel().orElseThrow();
            return check(
                    Checker.of(dynamic),
                    input.people(dynamic, List.of(), terminal).dataset());
        }

        Dataset data;
        try (ModelRows rows = input.reading.open(model, input.data, terminal)) {
            if (!rows.absent().isEmpty()) {
                throw new FloretException(
                        "a check needs a column for each variable, and the table lacks " + Names.list(rows.absent()));
            }
            data = input.reading.collect(rows, model, terminal);
            rows.text().notes().forEach(terminal::note);
        }
        return check(Checker.of(model), data);
    }

    private Result check(Checker checker, Dataset data) {
        return new CheckReport(
                checker.withSeed(input.run.seed).withThreads(input.run.threads).check(data), limit);
    }
}
