package dev.floret.cli.edit;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.FloretException;
import dev.floret.edit.Editor;
import dev.floret.edit.NeedsDataException;
import dev.floret.infer.Conditions;
import dev.floret.io.ModelSource;
import dev.floret.io.result.Result;
import dev.floret.io.result.model.ModelOverview;
import dev.floret.model.StagedTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Change a model's stages or tree by hand. Edits may repeat, and are made in the order given.")
public final class EditCommand extends ResultVerb {
    @Parameters(paramLabel = "MODEL", description = MODEL)
    Path file = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "MODEL.json",
            required = true,
            description = "Save the edited model. - writes it to standard output, in place of the summary.")
    Path output = Path.of("");

    @Option(
            names = "--join",
            arity = "3",
            paramLabel = "V S T",
            hideParamSyntax = true,
            description = "Join the stages S and T of the variable V.")
    List<String> joins = new ArrayList<>();

    @Option(
            names = "--split",
            arity = "3",
            paramLabel = "V S A=x,B=y",
            hideParamSyntax = true,
            description = "Move the situations of stage S that meet the conditions to a new stage.")
    List<String> splits = new ArrayList<>();

    @Option(
            names = "--set",
            arity = "3",
            paramLabel = "V A=x,B=y S",
            hideParamSyntax = true,
            description = "Put all situations that meet the conditions in stage S, which may be new.")
    List<String> sets = new ArrayList<>();

    @Option(
            names = "--rename",
            arity = "3",
            paramLabel = "V S NAME",
            hideParamSyntax = true,
            description = "Rename a stage.")
    List<String> renames = new ArrayList<>();

    @Option(names = "--standard-names", description = "Number each variable's stages from 1.")
    boolean[] standardNames = {};

    @Option(names = "--join-unobserved", description = "Move the situations without rows to the unobserved stage.")
    boolean[] joinUnobserved = {};

    @Option(names = "--simplify", description = "Make each position a stage.")
    boolean[] simplify = {};

    @Option(names = "--subtree", paramLabel = "A=x,B=y", description = "Keep what lies below a path from the root.")
    List<String> subtrees = new ArrayList<>();

    @Option(names = "--add", paramLabel = "COLUMN", description = "Add a column of the data as the last variable.")
    List<String> added = new ArrayList<>();

    @Option(names = "--refit", description = "Fit the stages to the data, which may be new.")
    boolean[] refit = {};

    @Option(names = "--lambda", paramLabel = "L", description = "Fit again, adding L to every count.")
    List<Double> lambdas = new ArrayList<>();

    @Option(names = "--data", paramLabel = "DATA", description = "The rows, for the edits that need them.")
    public @Nullable Path data;

    @Mixin
    DataOptions reading = new DataOptions();

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Result result(Terminal terminal) {
        Terminal.requireOutput(output, file);
        Terminal.requireOneStream(file, data, "MODEL and DATA");
        ModelSource source = terminal.openModel(file);
        Editor start = Editor.of(terminal.model(data == null ? source : source.toRefit()));
        if (data != null) {
            Terminal.requireOutput(output, data);
            start = start.withData(reading.readFor(start.model(), data, added, terminal));
        }
        StagedTree model = edit(start);
        terminal.writeModel(model, output);
        return terminal.withTips(new ModelOverview(model), "", "Saved as " + output + ".");
    }

    private StagedTree edit(Editor start) {
        Map<OptionSpec, Iterator<String>> unread = new HashMap<>();
        Editor editor = start;
        try {
            for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
                editor = apply(
                        option.longestName(),
                        unread.computeIfAbsent(
                                option, first -> first.stringValues().iterator()),
                        editor);
            }
        } catch (NeedsDataException e) {
            throw new FloretException(e.getMessage() + "; give it with --data");
        }
        if (editor.equals(start)) {
            throw new IllegalArgumentException("name an edit, such as --join or --refit; see 'floret edit --help'");
        }
        return editor.model();
    }

    private static Editor apply(String option, Iterator<String> words, Editor editor) {
        Conditions terms = new Conditions(editor.model().variables());
        return switch (option) {
            case "--join" -> editor.join(words.next(), words.next(), words.next());
            case "--split" -> editor.split(words.next(), words.next(), terms.levels(words.next()));
            case "--set" -> editor.set(words.next(), terms.levels(words.next()), words.next());
            case "--rename" -> editor.rename(words.next(), words.next(), words.next());
            case "--standard-names" -> editor.standardNames();
            case "--join-unobserved" -> editor.joinUnobserved();
            case "--simplify" -> editor.simplify();
            case "--subtree" -> editor.subtree(terms.path(List.of(words.next())));
            case "--add" -> editor.add(words.next());
            case "--refit" -> editor.refit();
            case "--lambda" -> editor.refit(Double.parseDouble(words.next()));
            default -> editor;
        };
    }
}
