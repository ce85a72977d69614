package dev.floret.cli.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.cli.terminal.ProgressLine;
import dev.floret.cli.terminal.Terminal;
import dev.floret.draw.Format;
import dev.floret.draw.Picture;
import dev.floret.io.ModelSource;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.io.table.TableReader;
import dev.floret.io.table.spi.Frame;
import dev.floret.remedy.Remedy;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The surroundings of one verb that R or Python runs. What the verb would print is kept as values. */
final class Session extends Terminal {
    /** The name of the file that stands for the caller's own graphics device. */
    private static final String DEVICE = "floret-device.svg";

    private final ByteArrayOutputStream output;
    private final Language language;
    private final Consumer<Fields> caller;
    private final ProgressLine progress;
    private final Map<Path, DataFrame> frames = new HashMap<>();
    private final Map<Path, Wire.SavedModel> models = new HashMap<>();
    private final Fields reply = new Fields();

    /** @param caller takes each note and line of progress as it comes */
    Session(ByteArrayOutputStream output, Path folder, Language language, Consumer<Fields> caller) {
        super(InputStream.nullInputStream(), output, OutputStream.nullOutputStream(), folder, false);
        this.output = output;
        this.language = language;
        this.caller = caller;
        progress = new ProgressLine(line -> caller.accept(Fields.of("progress", line)), this::note);
    }

    /** The name under which a verb finds a frame, as if it were a file. */
    String hold(DataFrame frame) {
        String name = frames.isEmpty() ? "the data frame" : "data frame " + (frames.size() + 1);
        frames.put(Path.of(name), frame);
        return name;
    }

    String hold(Wire.SavedModel model) {
        String name = models.isEmpty() ? "the model" : "model " + (models.size() + 1);
        models.put(Path.of(name), model);
        return name;
    }

    /** What the verb gave: any of a result, rows, a picture, and the bytes of a file. */
    Fields reply() {
        flush();
        return reply.with("output", output.toByteArray());
    }

    /** Whether some text stands in a level of a frame that is held, or anywhere in a model. */
    boolean holdsLevelWith(String text) {
        return Stream.concat(
                        frames.values().stream()
                                .flatMap(frame -> frame.columns().stream())
                                .flatMap(column -> Stream.of(column.levels())),
                        models.values().stream()
                                .map(model -> new String(model.bytes().array(), UTF_8)))
                .anyMatch(level -> level.contains(text));
    }

    @Override
    public Path resolve(String name) {
        Path held = Path.of(name);
        return frames.containsKey(held) || models.containsKey(held) ? held : super.resolve(name);
    }

    @Override
    public TableReader reader() {
        Map<Path, Frame> named = new HashMap<>();
        frames.forEach((name, frame) -> named.put(name, frame.asFrame(name.toString())));
        return super.reader().withFrames(named);
    }

    @Override
    public boolean holdsModel(Path file) {
        return models.containsKey(file) || (!frames.containsKey(file) && super.holdsModel(file));
    }

    @Override
    public ModelSource openModel(Path file) {
        if (frames.containsKey(file)) {
            throw new IllegalArgumentException(
                    "a model is needed in place of the data frame; 'floret learn' makes one");
        }
        Wire.SavedModel model = models.get(file);
        return model == null ? super.openModel(file) : Models.open(model);
    }

    @Override
    public void writeRows(Path file, ResultTable<?> forPeople, ResultTable<?> forPrograms) {
        if (isStandardStream(file)) {
            reply.with("rows", forPrograms.frame());
        } else {
            super.writeRows(file, forPeople, forPrograms);
        }
    }

    @Override
    public void writePicture(Path file, Picture picture, Format format) {
        if (file.endsWith(DEVICE)) {
            reply.with("picture", picture.marks());
        } else {
            super.writePicture(file, picture, format);
        }
    }

    /** The fields stay packed, since they can be many and are seldom wanted. */
    @Override
    protected void print(Result result, boolean asJson) {
        reply.with(
                "text",
                result.text(this::spell),
                "frame",
                result.frame(),
                "frames",
                result.frames(),
                "fields",
                WireWriter.bytes(result.fields()));
        result.notes().forEach(this::note);
    }

    @Override
    public Result withTips(Result result, String... lines) {
        return result;
    }

    @Override
    public String spell(Remedy remedy) {
        return language.spell(remedy);
    }

    @Override
    public ProgressLine progress() {
        return progress;
    }

    @Override
    public void note(String text) {
        progress.clear();
        caller.accept(Fields.of("note", language.respell(printable(text))));
    }
}
