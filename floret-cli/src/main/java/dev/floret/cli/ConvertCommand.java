package dev.floret.cli;

import dev.floret.io.AtomicFile;
import dev.floret.io.ModelFiles;
import dev.floret.io.network.NetworkFormat;
import dev.floret.model.StagedTree;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Convert between model files and Bayesian networks (BIF, XMLBIF).")
final class ConvertCommand extends Verb {
    @Parameters(index = "0", paramLabel = "IN", description = ShowCommand.MODEL)
    Path input = Path.of("");

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description = "A name that ends in .json, .bif, .xmlbif, .bifxml or .xml. - is standard output.")
    Path output = Path.of("");

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description = "json, bif or xmlbif. Default: as OUT's name says, and json on standard output.")
    @Nullable
    String to;

    @Override
    void run(Terminal terminal) {
        Optional<NetworkFormat> network = networkFormat();
        Terminal.requireOutput(output, input);
        StagedTree model = terminal.readModel(input);
        AtomicFile.Content<Writer> content = ModelFiles.content(model, network);
        if (Terminal.isStandardStream(output)) {
            terminal.write(content);
        } else {
            AtomicFile.writeText(output, content);
        }
        if (network.isPresent() && model.fit().isPresent()) {
            terminal.note("the network gives every path the same probability, but keeps no counts or stages");
        }
    }

    /** Empty for a model file. */
    private Optional<NetworkFormat> networkFormat() {
        if (to != null) {
            return NetworkFormat.ofName("." + Choices.of(to, "format", "json", "bif", "xmlbif"));
        }
        Optional<NetworkFormat> named = NetworkFormat.ofName(output.toString());
        boolean json = Terminal.isStandardStream(output)
                || output.toString().toLowerCase(Locale.ROOT).endsWith(".json");
        if (named.isEmpty() && !json) {
            throw new IllegalArgumentException(
                    "cannot tell the format of " + output + "; end its name in .json, .bif or .xmlbif, or give --to");
        }
        return named;
    }
}
