package dev.floret.io.result.geometry;

import dev.floret.data.FloretException;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.io.result.Document;
import dev.floret.io.result.Result;
import dev.floret.io.result.ResultTable;
import dev.floret.io.result.TextDocument;
import dev.floret.remedy.Note;
import dev.floret.remedy.Remedy;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result that is gathered a part at a time, and is shown only once all of it is known. */
final class Findings implements Result {
    private final List<Consumer<Fields>> fields = new ArrayList<>();
    private final List<Consumer<Document>> description = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    @Override
    public Fields fields() {
        Fields all = Fields.of();
        fields.forEach(part -> part.accept(all));
        return all.with("notes", List.copyOf(notes));
    }

    @Override
    public DataFrame frame() {
        return summary();
    }

    @Override
    public void describe(Document document) {
        description.forEach(part -> part.accept(document));
    }

    @Override
    public List<Note> notes() {
        return notes.stream().map(note -> Note.of("note: ", note)).toList();
    }

    /** Adds fields, as names and values in turn. */
    void put(@Nullable Object... namesAndValues) {
        fields.add(all -> all.with(namesAndValues));
    }

    /** Adds a field that lists some things, each turned into its fields only when it is read. */
    <T> void putEach(String name, List<T> items, Function<T, Fields> each) {
        fields.add(all -> all.put(name, items.stream().map(each)));
    }

    void line(String line) {
        description.add(document -> document.line(line));
    }

    void heading(String title) {
        description.add(document -> document.heading(title));
    }

    void table(String title, ResultTable<?> table) {
        heading(title);
        description.add(document -> document.table(table));
    }

    /** Makes comments of all that is described so far. */
    void commentOut(String sign) {
        description.replaceAll(part -> document -> part.accept(
                new TextDocument(line -> document.line(line.isEmpty() ? line : sign + " " + line), Remedy::inJava)));
    }

    void note(String note) {
        notes.add(note);
    }

    /** A part that the rest can do without. If it does not exist, a note says why. */
    <T> Optional<T> optional(Supplier<T> part) {
        try {
            return Optional.of(part.get());
        } catch (FloretException e) {
            note(e.note().toString());
            return Optional.empty();
        }
    }
}
