package dev.floret.cli;

import dev.floret.cli.terminal.Flags;
import dev.floret.cli.terminal.OptionFiles;
import dev.floret.cli.terminal.StandardOutput;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Usage;
import dev.floret.cli.terminal.Verb;
import dev.floret.data.FloretException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one verb, and turns each failure into one line and an exit code. */
@Command(
        name = "floret",
        description = "Learns, queries and draws staged trees and chain event graphs from categorical data.",
        synopsisSubcommandLabel = "VERB",
        commandListHeading = "%nVerbs:%n",
        footer = "%nBegin with 'floret learn DATA --report out.html'. 'floret VERB --help' lists a verb's options.",
        mixinStandardHelpOptions = true)
public final class Main {
    private static final int BAD_DATA = 1;
    private static final int BAD_USAGE = 2;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(Terminal.system(), arguments));
    }

    static int run(Terminal terminal, String... arguments) {
        try {
            int code = dispatch(terminal, withHelpAsOption(OptionFiles.expand(arguments, terminal)));
            terminal.flush();
            return code;
        } catch (StandardOutput.ReaderGone e) {
            return 0;
        } catch (ParameterException e) {
            return fail(terminal, BAD_USAGE, usageError(e));
        } catch (IllegalArgumentException e) {
            return fail(terminal, BAD_USAGE, e.getMessage());
        } catch (FloretException | UncheckedIOException e) {
            return fail(terminal, BAD_DATA, Flags.spell(e));
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return fail(terminal, BAD_DATA, Terminal.unexpected(e));
        }
    }

    /** Reads {@code help VERB} as {@code VERB --help}. */
    private static String[] withHelpAsOption(String[] arguments) {
        return arguments.length > 0 && arguments[0].equals("help")
                ? Stream.concat(Stream.of(arguments).skip(1), Stream.of("--help"))
                        .toArray(String[]::new)
                : arguments;
    }

    /** The command with all its verbs. */
    static CommandLine commandLine() {
        List<String> names = Verbs.names();
        CommandLine floret = new CommandLine(new Main());
        names.forEach(name -> floret.addSubcommand(name, Verbs.named(name)));
        return floret;
    }

    private static int dispatch(Terminal terminal, String[] arguments) {
        // Reading a command's options takes time, so only what is asked for is set up.
        if (Arrays.equals(arguments, new String[] {"--version"})) {
            terminal.line(version());
            return 0;
        }
        boolean named = arguments.length > 0 && Verbs.names().contains(arguments[0]);
        CommandLine command =
                named ? Verbs.named(arguments[0]).setCommandName("floret " + arguments[0]) : commandLine();
        ParseResult parsed =
                Verbs.parse(command, terminal, Arrays.copyOfRange(arguments, named ? 1 : 0, arguments.length));
        ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        if (parsed.isVersionHelpRequested()) {
            terminal.line(version());
        } else if (!chosen.isUsageHelpRequested() && chosen.commandSpec().userObject() instanceof Verb) {
            Verbs.run(chosen, terminal);
        } else {
            Usage.of(chosen.commandSpec().commandLine()).lines().forEach(terminal::line);
            return arguments.length == 0 ? BAD_USAGE : 0;
        }
        return 0;
    }

    private static String version() {
        return "floret " + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "dev");
    }

    private static String usageError(ParameterException e) {
        String nearest = e instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? " Did you mean " + unmatched.getSuggestions().get(0) + "?"
                : "";
        return e.getMessage() + "." + nearest + " See '"
                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
    }

    private static int fail(Terminal terminal, int code, @Nullable String message) {
        terminal.note("floret: " + message);
        return code;
    }
}
