package dev.floret.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One thing that the floret command does. */
@Command(
        addMethodSubcommands = false,
        sortOptions = false,
        abbreviateSynopsis = true,
        descriptionHeading = "%n",
        optionListHeading = "%nOptions:%n")
abstract class Verb {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = Integer.MAX_VALUE,
            description = "Show this help.")
    boolean help;

    abstract void run(Terminal terminal);
}
