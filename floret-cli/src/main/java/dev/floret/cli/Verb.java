package dev.floret.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One thing that the floret command does. */
@Command(addMethodSubcommands = false, sortOptions = false, abbreviateSynopsis = true, descriptionHeading = "%n")
abstract class Verb {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    abstract void run(Terminal terminal);
}
