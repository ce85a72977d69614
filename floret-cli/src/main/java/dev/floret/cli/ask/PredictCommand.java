package dev.floret.cli.ask;

import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import dev.floret.infer.Predictor;
import dev.floret.io.ModelSource;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.panel.PanelTables;
import dev.floret.io.result.prediction.Predictions;
import dev.floret.io.table.ModelRows;
import dev.floret.model.StagedTree;
import dev.floret.panel.PanelModel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Predict a variable in each row of a table, as CSV.")
public final class PredictCommand extends Verb {
    @Option(
            names = "--target",
            paramLabel = "VARIABLE",
            description = "What to predict. Default: the model's own target, or else its last variable.")
    @Nullable
    String target;

    @Option(names = "--keep", paramLabel = "COLUMN", split = ",", description = "Copy these columns, such as an ID.")
    List<String> kept = new ArrayList<>();

    @Mixin
    CsvOutput output = new CsvOutput();

    @Mixin
    ModelAndData input = new ModelAndData();

    @Override
    public void run(Terminal terminal) {
        output.requireApartFrom(input.model, input.data);
        ModelSource source = input.openModel(terminal);
        if (source.panel().isPresent()) {
            PanelModel dynamic = source.panel().orElseThrow();
            ResultTable<?> predictions = PanelTables.predictions(
                    dynamic,
                    target == null ? dynamic.timeline().measures().get(0).name() : target,
                    input.people(dynamic, kept, terminal));
            terminal.writeRows(output.file, predictions, predictions);
            return;
        }
        StagedTree model = input.tree(source, terminal);
        Predictor predictor = (target == null ? Predictor.of(model) : Predictor.of(model, target))
                .withSeed(input.run.seed)
                .withThreads(input.run.threads);
        try (ModelRows rows = input.open(model, predictor.target().name(), terminal)) {
            Predictions predictions = new Predictions(model, predictor, rows, kept);
            terminal.writeRows(output.file, predictions.withFlagInWords(), predictions.withFlagsAsNumbers());
            predictions.notes().forEach(terminal::note);
        }
    }
}
