package dev.floret.report;

import dev.floret.draw.PanelPlot;
import dev.floret.draw.Picture;
import dev.floret.infer.Intervals;
import dev.floret.io.AtomicFile;
import dev.floret.io.result.panel.PanelStages;
import dev.floret.io.result.panel.PanelSummary;
import dev.floret.io.result.panel.TransitionTable;
import dev.floret.panel.Forecast;
import dev.floret.panel.PanelModel;
import dev.floret.report.page.Page;
import dev.floret.report.page.Templates;
import dev.floret.report.section.Figures;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A dynamic model as one HTML file that works offline: its graphs, its curves beside the data, its transitions and its
 * stages. Immutable: each option returns a copy.
 */
public final class PanelReport {
    private static final int MOST_STAGES = 40;

    private final PanelModel model;
    private final String title;
    private final List<String> notes;

    record Figure(String id, String title, String svg, long widest, List<String> notes) {
        static Figure of(String id, String title, Picture picture) {
            return new Figure(
                    id, title, picture.svg(), Math.round(Figures.ENLARGEMENT * picture.width()), picture.notes());
        }
    }

    record Section(String name, List<Figure> figures, String transitions) {}

    private PanelReport(PanelModel model, String title, List<String> notes) {
        this.model = model;
        this.title = title;
        this.notes = notes;
    }

    public static PanelReport of(PanelModel model) {
        return new PanelReport(model, "A dynamic staged tree", List.of());
    }

    public PanelReport withTitle(String text) {
        return new PanelReport(model, text, notes);
    }

    /** Sentences for the account of the data, such as a reader's notes. */
    public PanelReport withNotes(List<String> sentences) {
        return new PanelReport(model, title, List.copyOf(sentences));
    }

    public String html() {
        List<Integer> measures = PanelStages.all(model);
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put(
                "summary",
                Templates.render("heading", Map.of("title", title, "sentences", new PanelSummary(model).lines())));
        sections.put(
                "waves",
                Templates.render(
                        "waves",
                        Map.of(
                                "measures",
                                measures.stream().map(this::section).toList(),
                                "stages",
                                new PanelStages(model, measures, Intervals::of, MOST_STAGES, false).html(),
                                "hasNotes",
                                !notes.isEmpty(),
                                "account",
                                notes)));
        return new Page(title, sections).html();
    }

    /** Writes the file whole or not at all. */
    public void write(Path file) {
        String html = html();
        AtomicFile.writeText(file, text -> text.write(html));
    }

    private Section section(int index) {
        String name = model.timeline().measures().get(index).name();
        Forecast forecast = Forecast.of(model).withMeasure(name);
        PanelPlot plot = PanelPlot.of(forecast).withStyle(Figures.ON_THE_PAGE);
        return new Section(
                name,
                List.of(
                        Figure.of("dynamic-" + index, "Dynamic graph", plot.graph()),
                        Figure.of("curves-" + index, "Shares over time", plot.curves())),
                new TransitionTable(forecast).html());
    }
}
