package dev.floret.cli;

import dev.floret.cli.ask.CheckCommand;
import dev.floret.cli.ask.EffectCommand;
import dev.floret.cli.ask.ForecastCommand;
import dev.floret.cli.ask.PredictCommand;
import dev.floret.cli.ask.ProbCommand;
import dev.floret.cli.ask.SampleCommand;
import dev.floret.cli.ask.ScoreCommand;
import dev.floret.cli.describe.CegCommand;
import dev.floret.cli.describe.CompareCommand;
import dev.floret.cli.describe.DriversCommand;
import dev.floret.cli.describe.GeometryCommand;
import dev.floret.cli.describe.GraphCommand;
import dev.floret.cli.describe.OrderCommand;
import dev.floret.cli.describe.PlotCommand;
import dev.floret.cli.describe.ShowCommand;
import dev.floret.cli.edit.ConvertCommand;
import dev.floret.cli.edit.EditCommand;
import dev.floret.cli.edit.RandomCommand;
import dev.floret.cli.explore.ExploreCommand;
import dev.floret.cli.learn.BootstrapCommand;
import dev.floret.cli.learn.EvaluateCommand;
import dev.floret.cli.learn.LearnCommand;
import dev.floret.cli.learn.PosteriorCommand;
import dev.floret.cli.learn.ReportCommand;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import dev.floret.data.check.Names;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The verbs by name, and how each is parsed and run, for every front end that offers them. */
public final class Verbs {
    /** In a list of names, a comma that is part of one. */
    public static final String ESCAPED_COMMA = "\\,";

    /** The pattern of the other commas. */
    public static final String BETWEEN_NAMES = "(?<!\\\\),";

    private static final String FORCE = "--force";

    /** No lambda, since one would keep picocli's converters out of the class archive. */
    private record PathConverter(Terminal terminal) implements ITypeConverter<Path> {
        @Override
        public Path convert(String name) {
            return terminal.resolve(name);
        }
    }

    static {
        // Each spares picocli a search for classes that no option needs.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    }

    private Verbs() {}

    private static Map<String, Supplier<Verb>> verbs() {
        Map<String, Supplier<Verb>> verbs = new LinkedHashMap<>();
        verbs.put("learn", LearnCommand::new);
        verbs.put("explore", ExploreCommand::new);
        verbs.put("report", ReportCommand::new);
        verbs.put("show", ShowCommand::new);
        verbs.put("plot", PlotCommand::new);
        verbs.put("prob", ProbCommand::new);
        verbs.put("forecast", ForecastCommand::new);
        verbs.put("predict", PredictCommand::new);
        verbs.put("score", ScoreCommand::new);
        verbs.put("check", CheckCommand::new);
        verbs.put("drivers", DriversCommand::new);
        verbs.put("sample", SampleCommand::new);
        verbs.put("evaluate", EvaluateCommand::new);
        verbs.put("compare", CompareCommand::new);
        verbs.put("bootstrap", BootstrapCommand::new);
        verbs.put("posterior", PosteriorCommand::new);
        verbs.put("effect", EffectCommand::new);
        verbs.put("graph", GraphCommand::new);
        verbs.put("order", OrderCommand::new);
        verbs.put("ceg", CegCommand::new);
        verbs.put("geometry", GeometryCommand::new);
        verbs.put("edit", EditCommand::new);
        verbs.put("convert", ConvertCommand::new);
        verbs.put("random", RandomCommand::new);
        verbs.put("completion", CompletionCommand::new);
        return verbs;
    }

    static List<String> names() {
        return List.copyOf(verbs().keySet());
    }

    /** A verb with nothing parsed yet. Each one that writes files gets the same option to force that. */
    public static CommandLine named(String name) {
        Map<String, Supplier<Verb>> verbs = verbs();
        Verb verb = Names.choice(name, List.copyOf(verbs.entrySet()), Map.Entry::getKey, "verb")
                .getValue()
                .get();
        CommandLine command = new CommandLine(verb);
        if (verb instanceof ConvertCommand
                || verb instanceof EffectCommand
                || command.getCommandSpec().findOption("--output") != null) {
            command.getCommandSpec()
                    .addOption(OptionSpec.builder(FORCE)
                            .description("Replace a file even if it holds something of another kind.")
                            .build());
        }
        return command;
    }

    public static ParseResult parse(CommandLine command, Terminal terminal, String... arguments) {
        if (String.join(" ", arguments).contains(ESCAPED_COMMA)) {
            allowEscapedCommas(command.getCommandSpec());
        }
        return command.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Path.class, new PathConverter(terminal))
                .parseArgs(arguments);
    }

    private static void allowEscapedCommas(CommandSpec verb) {
        for (OptionSpec option : List.copyOf(verb.options())) {
            if (option.splitRegex().equals(",") && option.auxiliaryTypes()[0] == String.class) {
                verb.remove(option)
                        .addOption(option.toBuilder()
                                .splitRegex(BETWEEN_NAMES)
                                .converters(name -> name.replace(ESCAPED_COMMA, ","))
                                .build());
            }
        }
    }

    public static void run(ParseResult parsed, Terminal terminal) {
        terminal.force(parsed.hasMatchedOption(FORCE));
        ((Verb) parsed.commandSpec().userObject()).run(terminal);
    }
}
