package dev.floret.cli.edit;

import dev.floret.cli.options.DataOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.cli.terminal.Verb;
import dev.floret.data.check.Names;
import dev.floret.io.AtomicFile;
import dev.floret.io.ModelFiles;
import dev.floret.io.ModelSource;
import dev.floret.io.frame.Tidy;
import dev.floret.io.network.NetworkFormat;
import dev.floret.io.sevt.SevtFile;
import dev.floret.model.StagedTree;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write a model as a model file, a Bayesian network, tidy CSV, or R code for stagedtrees.")
public final class ConvertCommand extends Verb {
    @Parameters(index = "0", paramLabel = "IN", description = MODEL)
    Path input = Path.of("");

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description = "A name that ends in .json, .bif, .xmlbif, .bifxml, .xml, .csv or .R. - is standard output.")
    Path output = Path.of("");

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description = "json, bif, xmlbif, csv or r. Default: as OUT's name says, and json on standard output.")
    @Nullable
    String to;

    @Option(
            names = "--data",
            paramLabel = "DATA",
            description = "For R: the rows that the model was fitted to, which stagedtrees needs to split stages."
                    + " The options below say how to read them.")
    public @Nullable Path data;

    @Mixin
    DataOptions reading = new DataOptions();

    @Override
    public void run(Terminal terminal) {
        String format = format();
        Terminal.requireOutput(output, input);
        if (data != null) {
            if (!format.equals("r")) {
                throw new IllegalArgumentException("--data applies only to an R file");
            }
            Terminal.requireOneStream(input, data, "IN and --data");
            Terminal.requireOutput(output, data);
        }
        ModelSource source = terminal.openModel(input);
        if (source.panel().isPresent() && format.equals("json")) {
            terminal.writeFile(output, text -> ModelFiles.write(source.panel().orElseThrow(), text));
            return;
        }
        StagedTree model = terminal.model(source);
        Optional<NetworkFormat> network = NetworkFormat.ofName("." + format);
        switch (format) {
            case "csv" -> terminal.writeFile(output, Tidy.stageTable(model)::writeCsv);
            case "r" -> terminal.writeFile(output, sevt(model, terminal));
            default -> terminal.writeModel(model, output, network);
        }
        if (network.isPresent() && model.fit().isPresent()) {
            terminal.note("the network gives every path the same probability, but keeps no counts or stages");
        }
        if (format.equals("r") && data == null && model.fit().isPresent()) {
            terminal.note("the counts are right for each stage, but not for each situation;"
                    + " add --data to split stages in R, as stages_hc does");
        }
    }

    private AtomicFile.Content<Writer> sevt(StagedTree model, Terminal terminal) {
        String code = data == null
                ? SevtFile.of(model)
                : SevtFile.of(model, reading.readFor(model, data, List.of(), terminal));
        return text -> text.write(code);
    }

    /** The format, as the ending of a file's name. */
    private String format() {
        if (to != null) {
            return Names.choice(to, List.of("json", "bif", "xmlbif", "csv", "r"), String::valueOf, "format");
        }
        if (Terminal.isStandardStream(output)) {
            return "json";
        }
        String name = output.toString().toLowerCase(Locale.ROOT);
        String ending = name.substring(name.lastIndexOf('.') + 1);
        if (NetworkFormat.ofName(name).isEmpty() && !name.matches("(?s).*\\.(json|csv|r)")) {
            throw new IllegalArgumentException("cannot tell the format of " + output
                    + "; end its name in .json, .bif, .xmlbif, .csv or .R, or give --to");
        }
        return ending;
    }
}
