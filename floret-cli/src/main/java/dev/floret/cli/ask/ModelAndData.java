package dev.floret.cli.ask;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.options.PanelOptions;
import dev.floret.cli.options.RunOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import dev.floret.data.check.Names;
import dev.floret.io.ModelSource;
import dev.floret.io.table.ModelRows;
import dev.floret.io.table.PanelRows;
import dev.floret.model.StagedTree;
import dev.floret.panel.PanelModel;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A model, and a table of new rows to use it on. */
final class ModelAndData {
    @Parameters(index = "0", paramLabel = "MODEL", description = Verb.MODEL)
    Path model = Path.of("");

    @Parameters(index = "1", paramLabel = "DATA", description = DataOptions.DATA)
    Path data = Path.of("");

    @Mixin
    RunOptions run = new RunOptions();

    @Mixin
    DataOptions reading = new DataOptions();

    @Mixin
    PanelOptions layout = new PanelOptions();

    ModelSource openModel(Terminal terminal) {
        Terminal.requireOneStream(model, data, "MODEL and DATA");
        reading.noteUnusedBins(terminal);
        reading.noteUnusedShape(terminal);
        return terminal.openModel(model);
    }

    /** The model, if it is not a panel's. */
    StagedTree tree(ModelSource source, Terminal terminal) {
        layout.requireNone();
        return terminal.model(source);
    }

    /** The table's people, with some of its columns kept as text. */
    PanelRows people(PanelModel panel, List<String> kept, Terminal terminal) {
        return layout.rowsFor(panel, data, reading, kept, terminal);
    }

    /** Opens the table, and names the variables that it lacks, unless that is only one that need not be there. */
    ModelRows open(StagedTree tree, @Nullable String needless, Terminal terminal) {
        ModelRows rows = reading.open(tree, data, terminal);
        List<String> absent =
                rows.absent().stream().filter(name -> !name.equals(needless)).toList();
        if (!absent.isEmpty()) {
            terminal.note("Summed out, for want of a column: " + Names.list(absent) + ".");
        }
        return rows;
    }
}
