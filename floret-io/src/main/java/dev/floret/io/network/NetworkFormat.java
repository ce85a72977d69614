package dev.floret.io.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.model.StagedTree;
import dev.floret.model.TooLargeException;
import dev.floret.remedy.Note;
import dev.floret.remedy.Option;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The file formats of Bayesian networks. */
public enum NetworkFormat {
    BIF("(?i)(network|variable)\\s|/[/*]", ".bif"),
    XMLBIF("<", ".xmlbif", ".bifxml", ".xml");

    private final Pattern opening;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> extensions;

    NetworkFormat(String opening, String... extensions) {
        this.opening = Pattern.compile(opening);
        this.extensions = List.of(extensions);
    }

    /** The format that a file's extension stands for. */
    public static Optional<NetworkFormat> ofName(String fileName) {
        return Arrays.stream(values())
                .filter(format -> format.extensions.stream().anyMatch(fileName.toLowerCase(Locale.ROOT)::endsWith))
                .findFirst();
    }

    /** The format of a file that begins with these bytes. */
    public static Optional<NetworkFormat> ofContent(byte[] head) {
        String ascii = new String(head, ISO_8859_1).replaceAll("[^\\s -~]", "").strip();
        return Arrays.stream(values())
                .filter(format -> format.opening.matcher(ascii).lookingAt())
                .findFirst();
    }

    /**
     * Reads a network as a staged tree with one stage for each row of each table. The variables keep the
     * file's order as far as the arcs allow. A row within 0.01 of summing to 1 is scaled to do so.
     *
     * @throws FloretException that gives the line of the fault
     */
    public StagedTree read(InputStream input) throws IOException {
        byte[] bytes = Limits.read(input);
        return switch (this) {
            case BIF -> BifReader.read(new String(bytes, UTF_8));
            case XMLBIF -> XmlBifReader.read(bytes);
        };
    }

    /**
     * Writes the network of a model's {@linkplain dev.floret.compare.DependenceGraph dependence graph},
     * which gives every path the same probability. Counts, and which rows share a stage, are not kept.
     * A skip is written as a level, and a row for parents' levels that cannot go together is uniform.
     *
     * @throws FloretException before anything is written, if the tables are too large or a name cannot be held
     */
    public void write(StagedTree model, Writer target) throws IOException {
        List<ProbabilityTable> tables = tablesOf(model);
        String text = switch (this) {
            case BIF -> BifWriter.text(tables);
            case XMLBIF -> XmlBifWriter.text(tables);
        };
        Limits.requireBytes(text.getBytes(UTF_8).length);
        target.write(text);
    }

    /** Says which of a model's names will not reach other programs in this format, if there are any. */
    public Optional<String> warning(StagedTree model) {
        List<String> names = this == BIF ? BifWriter.unportable(model.variables()) : List.of();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of("bnlearn or pgmpy will not read " + Names.list(names)
                        + " rightly from BIF; XMLBIF (.xmlbif), which pgmpy reads, keeps every name");
    }

    private static List<ProbabilityTable> tablesOf(StagedTree model) {
        try {
            return ProbabilityTable.allOf(model);
        } catch (TooLargeException e) {
            throw new TooLargeException(Note.of(
                    e.note(),
                    ". A network lists every combination of a variable's parents, so learn the model with a limit such as ",
                    Option.MAX_PARENTS.set("4")));
        }
    }
}
