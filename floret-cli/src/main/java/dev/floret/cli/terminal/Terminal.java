package dev.floret.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.draw.Format;
import dev.floret.draw.Picture;
import dev.floret.io.AtomicFile;
import dev.floret.io.ModelFiles;
import dev.floret.io.ModelSource;
import dev.floret.io.json.JsonText;
import dev.floret.io.network.NetworkFormat;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.TextDocument;
import dev.floret.io.table.TableReader;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenTree;
import dev.floret.remedy.Note;
import dev.floret.remedy.Remedy;
import java.io.BufferedInputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A verb's surroundings: results go to standard output, and notes and progress to standard error. The bridge to R and
 * Python overrides where tables and models come from, and where what is said goes.
 */
public class Terminal {
    public static final Path STANDARD_STREAM = Path.of("-");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private static final String ERASE = "\r\u001b[K";

    private final InputStream in;
    private final Writer out;
    private final PrintStream err;
    private final Path folder;
    private final ProgressLine progress;
    private boolean outputHoldsFile;
    private boolean forced;
    private volatile boolean ended;

    public Terminal(InputStream in, OutputStream out, OutputStream err, Path folder, boolean interactive) {
        this.in = new BufferedInputStream(in);
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        this.err = new PrintStream(err, true, UTF_8);
        this.folder = folder;
        this.progress = new ProgressLine(interactive ? this::redraw : line -> {}, this::note);
    }

    /** Java cannot tell whether standard error is a terminal, so the launcher does. */
    public static Terminal system() {

        Terminal terminal = new Terminal(
                System.in, new StandardOutput(), System.err, Path.of(""), Boolean.getBoolean("floret.terminal"));
        Runtime.getRuntime().addShutdownHook(new Thread(terminal::end));
        return terminal;
    }

    /** After Ctrl-C the verb runs on for a moment, and may fail for that alone, which is not worth a word. */
    private void end() {
        ended = true;
        progress.end();
    }

    private void redraw(String line) {
        err.print(ERASE + line);
        err.flush();
    }

    public Path resolve(String name) {
        return name.equals("-") ? STANDARD_STREAM : folder.resolve(name);
    }

    public static boolean isStandardStream(Path path) {
        return path.equals(STANDARD_STREAM);
    }

    /** Refuses two inputs that would both be read from standard input. */
    public static void requireOneStream(Path first, @Nullable Path second, String names) {
        if (isStandardStream(first) && STANDARD_STREAM.equals(second)) {
            throw new IllegalArgumentException(names + " cannot both come from standard input");
        }
    }

    public InputStream in() {
        return in;
    }

    /** The reader to which a verb adds its options. */
    public TableReader reader() {
        return TableReader.defaults();
    }

    /** A remedy as the user would type it. */
    public String spell(Remedy remedy) {
        return Flags.of(remedy);
    }

    /** A result with some lines on what to type next. */
    public Result withTips(Result result, String... lines) {
        return result.followedBy(lines);
    }

    public ProgressLine progress() {
        return progress;
    }

    public StagedTree readModel(Path file) {
        return model(openModel(file));
    }

    /** Whether a file holds a model, as opposed to a table. Standard input is left unread. */
    public boolean holdsModel(Path file) {
        return isStandardStream(file) ? ModelFiles.isModel(in) : ModelFiles.isModel(file);
    }

    public ModelSource openModel(Path file) {
        return isStandardStream(file) ? ModelFiles.open(in, "on standard input") : ModelFiles.open(file);
    }

    public StagedTree model(ModelSource source) {
        StagedTree model = source.model();
        source.written()
                .filter(tree -> !tree.isOrdered() || tree.df() < model.df().intValue())
                .flatMap(WrittenTree::obstacle)
                .ifPresent(obstacle -> note("note: the tree is read as a model with the same probabilities but other"
                        + " stages, since " + obstacle));
        return model;
    }

    /** Saves a model in the format that the file's name stands for. */
    public void writeModel(StagedTree model, Path file) {
        writeModel(model, file, NetworkFormat.ofName(file.toString()));
    }

    public void writeModel(StagedTree model, Path file, Optional<NetworkFormat> network) {
        writeFile(file, ModelFiles.content(model, network));
        network.flatMap(format -> format.warning(model)).ifPresent(warning -> note("note: " + warning));
    }

    /** Writes a file whole or not at all. The file "-" takes standard output, so that no result is printed after it. */
    public void writeFile(Path file, AtomicFile.Content<Writer> content) {
        if (isStandardStream(file)) {
            outputHoldsFile = true;
            write(content);
        } else {
            save(file, AtomicFile.inUtf8(content));
        }
    }

    /** Writes rows as CSV. A program is handed the second form instead, which has numbers where the first has words. */
    public void writeRows(Path file, ResultTable<?> forPeople, ResultTable<?> forPrograms) {
        writeFile(file, forPeople::writeCsv);
    }

    public void writePicture(Path file, Picture picture, Format format) {
        byte[] content = picture.bytes(format);
        save(file, bytes -> bytes.write(content));
    }

    /** Every verb's files are written here, so that none replaces a file of another kind unless it is forced to. */
    public void save(Path file, AtomicFile.Content<OutputStream> content) {
        AtomicFile.write(file, content, forced ? (old, draft) -> {} : FileKind::requireSame);
    }

    public void force(boolean anyKind) {
        forced = anyKind;
    }

    protected void print(Result result, boolean asJson) {
        if (!outputHoldsFile && asJson) {
            write(target -> JsonText.write(result.fields(), target));
        } else if (!outputHoldsFile) {
            result.describe(new TextDocument(this::line, this::spell));
        }
        flush();
        result.notes().forEach(this::note);
    }

    /** Refuses, before any work is done, an output that cannot be written or that would replace the input. */
    public static void requireOutput(Path output, Path input) {
        if (isStandardStream(output)) {
            return;
        }
        AtomicFile.requireWritable(output);
        try {
            if (Files.exists(output) && Files.exists(input) && Files.isSameFile(output, input)) {
                throw new IllegalArgumentException(
                        "the output " + output + " would replace the input; choose another name");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void line(String text) {
        write(target -> target.append(printable(text)).append('\n'));
    }

    private void write(AtomicFile.Content<Writer> content) {
        progress.clear();
        try {
            content.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write the output: " + e.getMessage(), e);
        }
    }

    public void flush() {
        write(Writer::flush);
    }

    public void note(Note note) {
        note(note.spell(this::spell));
    }

    public void note(String text) {
        progress.clear();
        if (!ended) {
            err.println(printable(text));
        }
    }

    /** The message for a failure that is not the user's doing. */
    public static String unexpected(Throwable failure) {
        return failure instanceof OutOfMemoryError
                ? "out of memory; allow more, as in FLORET_JAVA_OPTS=-Xmx8g"
                : "internal error, please report it: " + failure;
    }

    /** Keeps users' text from breaking a line or steering the terminal. */
    protected static String printable(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }
}
