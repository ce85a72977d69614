package dev.floret.report;

import dev.floret.io.AtomicFile;
import dev.floret.panel.Panel;
import dev.floret.panel.PanelModel;
import dev.floret.report.page.Page;
import dev.floret.report.section.PanelSections;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A dynamic model as one HTML file that works offline: its graphs, its curves beside the data, its transitions and its
 * stages. Immutable: each option returns a copy.
 */
public final class PanelReport {
    private final PanelModel model;
    private final Optional<Panel> people;
    private final String title;
    private final List<String> notes;

    private PanelReport(PanelModel model, Optional<Panel> people, String title, List<String> notes) {
        this.model = model;
        this.people = people;
        this.title = title;
        this.notes = notes;
    }

    public static PanelReport of(PanelModel model) {
        return new PanelReport(model, Optional.empty(), "A dynamic staged tree", List.of());
    }

    public PanelReport withTitle(String text) {
        return new PanelReport(model, people, text, notes);
    }

    /** Sentences for the account of the data, such as a reader's notes. */
    public PanelReport withNotes(List<String> sentences) {
        return new PanelReport(model, people, title, List.copyOf(sentences));
    }

    /** Checks the model against these people. */
    public PanelReport withData(Panel panel) {
        return new PanelReport(model, Optional.of(panel), title, notes);
    }

    public String html() {
        return page().html();
    }

    /** For Floret's own use. */
    @SuppressWarnings("exports")
    public Page page() {
        return new Page(title, PanelSections.of(model, people, title, notes));
    }

    /** Writes the file whole or not at all. */
    public void write(Path file) {
        String html = html();
        AtomicFile.writeText(file, text -> text.write(html));
    }
}
