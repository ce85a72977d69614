package dev.floret.cli.explore;

import dev.floret.cli.Verbs;
import dev.floret.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Parses the pages' choices with the options of the verbs themselves, so that a page and its command cannot differ.
 *
 * @param folder where Floret was started
 */
record Parser(Path folder) {
    /** Fills the fields of a verb, or of a group of options. */
    ParseResult parse(Object target, List<String> words) {
        try {
            return Verbs.parse(new CommandLine(specOf(target)), terminal(), words.toArray(String[]::new));
        } catch (ParameterException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    <T> T filled(T target, Arguments arguments) {
        parse(target, arguments.words());
        return target;
    }

    static Set<String> optionsOf(Object target) {
        return specOf(target).optionsMap().keySet();
    }

    /** Surroundings in which nothing is printed, and standard input holds some bytes. */
    Terminal terminal(byte... input) {
        OutputStream nowhere = OutputStream.nullOutputStream();
        return new Terminal(new ByteArrayInputStream(input), nowhere, nowhere, folder, false);
    }

    private static CommandSpec specOf(Object target) {
        return CommandSpec.forAnnotatedObject(target);
    }
}
