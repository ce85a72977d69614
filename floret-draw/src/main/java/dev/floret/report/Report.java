package dev.floret.report;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.effect.EffectEstimate;
import dev.floret.io.AtomicFile;
import dev.floret.io.ModelSource;
import dev.floret.model.StagedTree;
import dev.floret.model.WrittenFit;
import dev.floret.model.WrittenTree;
import dev.floret.report.page.Page;
import dev.floret.report.section.Baselines;
import dev.floret.report.section.Sections;
import dev.floret.report.section.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model as one HTML file that works offline: what its outcome depends on, its pictures, its stages in words with
 * intervals, its fit and checks, its data and its geometry. What is too large to show is cut, and the page says so.
 * Equal input gives equal bytes. Immutable: each option returns a copy.
 *
 * <pre>{@code
 * Report.of(model).withData(data).withTitle("Titanic").write(Path.of("titanic.html"));
 * }</pre>
 */
public final class Report {
    private final Subject subject;

    private Report(Subject subject) {
        this.subject = subject;
    }

    public static Report of(StagedTree model) {
        return new Report(Subject.of(model));
    }

    /** A hand-written tree keeps its stages and their names. */
    public static Report of(WrittenTree tree) {
        return new Report(Subject.of(tree, Optional.empty()));
    }

    public static Report of(WrittenFit fit) {
        return new Report(Subject.of(fit.tree(), Optional.of(fit)));
    }

    public static Report of(ModelSource source) {
        return source.written().map(Report::of).orElseGet(() -> of(source.model()));
    }

    public Report withTitle(String text) {
        return new Report(subject.withTitle(text));
    }

    /** Sentences for the account of the data, such as a table reader's notes. */
    public Report withNotes(List<String> sentences) {
        return new Report(subject.withNotes(sentences));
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
        return new Report(subject.withBaselines(Baselines.of(subject.model(), data, threads)));
    }

    /** Leads with this variable, and not with the model's target or last. */
    public Report withOutcome(String variable) {
        return new Report(subject.withOutcome(variable));
    }

    /** Adds an effect, with its checks and its forest plot. */
    public Report withEffect(EffectEstimate effect) {
        return new Report(subject.withEffect(effect));
    }

    public String html() {
        return new Page(subject.title(), new Sections(subject, Optional.empty()).all(Map.of())).html();
    }

    /** Writes the file whole or not at all. */
    public void write(Path file) {
        String html = html();
        AtomicFile.writeText(file, text -> text.write(html));
    }

    Subject subject() {
        return subject;
    }
}
