package dev.floret.report;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.io.AtomicFile;
import dev.floret.io.ModelSource;
import dev.floret.model.Estimator;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenFit;
import dev.floret.model.WrittenTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model as one HTML file that works offline: its pictures, its stages in words with intervals, its fit, its data
 * and its geometry. What is too large to show is cut, and the page says so. Equal input gives equal bytes.
 * Immutable: each option returns a copy.
 *
 * <pre>{@code
 * Report.of(model).withData(data).withTitle("Titanic").write(Path.of("titanic.html"));
 * }</pre>
 */
public final class Report {
    private final StagedTree model;
    private final Optional<WrittenTree> written;
    private final Optional<WrittenFit> writtenFit;
    private final String title;
    private final List<String> notes;
    private final Optional<Baselines> baselines;

    private Report(
            StagedTree model,
            Optional<WrittenTree> written,
            Optional<WrittenFit> writtenFit,
            String title,
            List<String> notes,
            Optional<Baselines> baselines) {
        this.model = model;
        this.written = written;
        this.writtenFit = writtenFit;
        this.title = title;
        this.notes = notes;
        this.baselines = baselines;
    }

    public static Report of(StagedTree model) {
        return new Report(model, Optional.empty(), Optional.empty(), "A staged tree", List.of(), Optional.empty());
    }

    /** A hand-written tree keeps its stages and their names. */
    public static Report of(WrittenTree tree) {
        return of(tree, Optional.empty());
    }

    public static Report of(WrittenFit fit) {
        return of(fit.tree(), Optional.of(fit));
    }

    private static Report of(WrittenTree tree, Optional<WrittenFit> fit) {
        return new Report(tree.toStagedTree(), Optional.of(tree), fit, "A staged tree", List.of(), Optional.empty());
    }

    public static Report of(ModelSource source) {
        return source.written().map(Report::of).orElseGet(() -> of(source.model()));
    }

    public Report withTitle(String text) {
        return new Report(model, written, writtenFit, text, notes, baselines);
    }

    /** Sentences for the account of the data, such as a table reader's notes. */
    public Report withNotes(List<String> sentences) {
        return new Report(model, written, writtenFit, title, List.copyOf(sentences), baselines);
    }

    /**
     * Learns a Bayesian network from the model's own rows, on all cores, to set its fit beside.
     *
     * @throws FloretException if the model was not fitted to these rows
     */
    public Report withData(Dataset data) {
        return withData(data, Runtime.getRuntime().availableProcessors());
    }

    public Report withData(Dataset data, int threads) {
        return new Report(model, written, writtenFit, title, notes, Optional.of(Baselines.of(model, data, threads)));
    }

    public String html() {
        return new Page(title, new Sections(this, Optional.empty()).all(Map.of())).html();
    }

    /** Writes the file whole or not at all. */
    public void write(Path file) {
        String html = html();
        AtomicFile.writeText(file, text -> text.write(html));
    }

    /** This report for another model of the same rows. */
    Report about(StagedTree other) {
        return new Report(other, Optional.empty(), Optional.empty(), title, notes, baselines);
    }

    StagedTree model() {
        return model;
    }

    Optional<WrittenTree> written() {
        return written;
    }

    Optional<WrittenFit> writtenFit() {
        return writtenFit;
    }

    /** Whether the probabilities differ from the plain shares of the counts. */
    boolean isSmoothed() {
        return model.fit()
                .filter(fit -> !fit.estimator().equals(Estimator.lambda(0)))
                .isPresent();
    }

    String title() {
        return title;
    }

    List<String> notes() {
        return notes;
    }

    Optional<Baselines> baselines() {
        return baselines;
    }
}
