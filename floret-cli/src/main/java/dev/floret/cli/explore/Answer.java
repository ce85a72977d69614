package dev.floret.cli.explore;

import dev.floret.cli.terminal.Flags;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What a verb said to a question.
 *
 * @param html up to its first heading
 * @param more the rest
 * @param picture as SVG; empty for none
 * @param table its first, as CSV; empty for none
 * @param recipe the commands that make the model that was asked
 * @param command the one that asks it
 */
record Answer(
        String html,
        String more,
        List<String> notes,
        String picture,
        String table,
        List<String> recipe,
        String command) {
    /** Runs the verb itself, with the model on its standard input. */
    static Answer to(Question question, Recipe recipe, Analysis.Snapshot model, Parser parser, Uploads scratch) {
        Optional<Path> forest = question.kind() == Question.Kind.EFFECT
                ? Optional.of(scratch.newFolder().resolve("forest.svg"))
                : Optional.empty();
        Arguments plot = forest.map(file -> Arguments.NONE.with("--plot", file.toString()))
                .orElse(Arguments.NONE);
        String table = recipe.data().path().toAbsolutePath().toString();
        ResultVerb verb = question.kind().verb.get();
        try {
            parser.parse(verb, question.words(Terminal.STANDARD_STREAM.toString(), table, recipe, plot));
            Result result = verb.result(parser.terminal(model.file().get()));
            StringWriter csv = new StringWriter();
            for (ResultTable<?> first : result.tables().stream().limit(1).toList()) {
                first.writeCsv(csv);
            }
            List<String> words = question.words(
                    recipe.modelAfter(model.moves()), recipe.data().name(), recipe, Arguments.NONE);
            String[] parts = result.html().split("(?=<h3>)", 2);
            return new Answer(
                    parts[0],
                    parts.length > 1 ? parts[1] : "",
                    result.notes().stream().map(Flags::spell).toList(),
                    forest.isPresent() ? Files.readString(forest.get()) : "",
                    csv.toString(),
                    recipe.lines(model.moves()),
                    "floret " + question.kind() + " " + Arguments.inShell(words));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            forest.ifPresent(scratch::discard);
        }
    }
}
