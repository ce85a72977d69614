package dev.floret.cli.explore;

import dev.floret.cli.learn.LearnOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Variable;
import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import dev.floret.learn.Progress;
import dev.floret.report.live.Move;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A model of the table, with the page that shows it. */
interface Analysis extends AutoCloseable {
    /**
     * The model at one moment, which questions are put to.
     *
     * @param keep the HTML of the control that saves it
     * @param outcome the variable that a question is most likely about
     * @param isInOwnOrder whether the order is the user's, and so may be causal
     * @param measures the variables of a panel's waves; none for an ordinary model
     */
    record Snapshot(
            List<Move> moves,
            String keep,
            List<Variable> variables,
            String outcome,
            boolean isInOwnOrder,
            List<Variable> measures,
            Supplier<byte[]> file) {}

    static Analysis learn(Recipe recipe, Parser parser, Consumer<Progress> progress, Terminal terminal) {
        LearnOptions options = parser.filled(new LearnOptions(), recipe.arguments());
        return options.isPanel()
                ? PanelAnalysis.learn(recipe, options, progress, terminal)
                : TreeAnalysis.learn(recipe, options, progress, terminal);
    }

    /** Tells the pages of this analysis from those of another. */
    String edition();

    Recipe recipe();

    Snapshot snapshot();

    String page();

    Fields act(Json request);

    byte[] download(String name);

    @Override
    default void close() {}
}
