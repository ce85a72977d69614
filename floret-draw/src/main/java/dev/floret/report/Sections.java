package dev.floret.report;

import dev.floret.data.FloretException;
import dev.floret.draw.Picture;
import dev.floret.draw.Plot;
import dev.floret.draw.Style;
import dev.floret.io.Decimals;
import dev.floret.io.Summary;
import dev.floret.model.TooLargeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The sections of a report, as HTML. */
record Sections(Report report, Viewpoint viewpoint) {
    static final String GRAPH = "graph";

    /** A picture may grow this much past its printed size to fill the page. */
    private static final double ENLARGEMENT = 1.2;

    /** A picture with what it leaves out or, if it has no SVG, with the reason for that. */
    record Figure(String id, String title, String svg, long widest, List<String> notes) {}

    /** Each section by its id, in order. */
    Map<String, String> all() {
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("summary", Templates.render("summary", Map.of("title", report.title(), "sentences", summary())));
        sections.put(GRAPH, graph());
        sections.put("stages", Templates.render("stages", StageList.of(report, viewpoint.focus())));
        sections.put("fit", Templates.render("fit", FitTable.of(report)));
        sections.put("data", Templates.render("data", DataAccount.of(report)));
        sections.put("geometry", Templates.render("geometry", Verdict.of(report)));
        sections.put(
                "pictures",
                Templates.render(
                        "pictures",
                        List.of(
                                figure(Plot.Kind.TREE, "Staged tree"),
                                figure(Plot.Kind.BARS, "Stage probabilities"),
                                figure(Plot.Kind.DAG, "Dependence graph"))));
        return sections;
    }

    String graph() {
        return Templates.render(GRAPH, figure(Plot.Kind.CEG, "Chain event graph"));
    }

    /** A picture as the page shows it. */
    Picture picture(Plot.Kind kind, Style style) {
        return withEvidence(kind, style).orElseGet(() -> withoutEvidence(kind, style));
    }

    /** Evidence is drawn on the graph of the whole model, if that fits. */
    private Optional<Picture> withEvidence(Plot.Kind kind, Style style) {
        if (kind != Plot.Kind.CEG
                || viewpoint.focus().isPresent()
                || viewpoint.evidence().isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(plot(kind, style).given(viewpoint.evidence()).draw());
        } catch (TooLargeException e) {
            return Optional.empty();
        }
    }

    private Picture withoutEvidence(Plot.Kind kind, Style style) {
        Plot plot = plot(kind, style);
        return viewpoint.focus().map(plot::withVariable).orElse(plot).draw();
    }

    private Plot plot(Plot.Kind kind, Style style) {
        return report.written()
                .map(Plot::of)
                .orElseGet(() -> Plot.of(report.model()))
                .withKind(kind)
                .withStyle(style);
    }

    private List<String> summary() {
        return report.written()
                .map(tree -> List.of("A hand-written tree with "
                        + Decimals.count(tree.stages().size(), "stage") + " and "
                        + Decimals.count(tree.df(), "parameter") + "."))
                .orElseGet(() -> Summary.of(report.model()));
    }

    private Figure figure(Plot.Kind kind, String title) {
        String id = kind.name().toLowerCase(Locale.ROOT);
        try {
            Style style = Style.defaults().withLabel(Style.Label.NOTES, false);
            Optional<Picture> given = withEvidence(kind, style);
            Picture picture = given.orElseGet(() -> withoutEvidence(kind, style));
            List<String> notes = new ArrayList<>(picture.notes());
            if (kind == Plot.Kind.CEG
                    && given.isEmpty()
                    && !viewpoint.evidence().isEmpty()) {
                notes.add("The evidence changes the probabilities in the panel, but not those in this picture.");
            }
            return new Figure(id, title, picture.svg(), Math.round(ENLARGEMENT * picture.width()), notes);
        } catch (FloretException e) {
            return new Figure(id, title, "", 0, List.of("Not drawn: " + e.getMessage() + "."));
        }
    }
}
