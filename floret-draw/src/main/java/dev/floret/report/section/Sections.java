package dev.floret.report.section;

import dev.floret.draw.Plot;
import dev.floret.io.result.model.ModelSummary;
import dev.floret.io.result.model.WrittenStages;
import dev.floret.report.page.Lazy;
import dev.floret.report.page.Templates;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Stream;

/** The sections of a report as HTML, each by its id and in order. What no evidence changes is made once. */
public final class Sections {
    private final Subject subject;
    private final Optional<String> focus;
    private final Figures figures;
    private final Lazy<Map<String, String>> details = new Lazy<>(this::makeDetails);

    public Sections(Subject subject, Optional<String> focus) {
        this.subject = subject;
        this.focus = focus;
        this.figures = new Figures(subject, focus);
    }

    public Figures figures() {
        return figures;
    }

    public Map<String, String> all(Map<String, List<String>> evidence) {
        Map<String, String> rest = details();
        Map<String, String> sections = top(evidence);
        sections.putAll(rest);
        return sections;
    }

    /** The sections that a user looks at first, which are quick to make. */
    public Map<String, String> top(Map<String, List<String>> evidence) {
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("summary", Templates.render("summary", Map.of("title", subject.title(), "sentences", summary())));
        sections.put("graph", Templates.render("graph", figures.graph(evidence)));
        return sections;
    }

    /** The sections below those. */
    public Map<String, String> details() {
        return details.get();
    }

    private Map<String, String> makeDetails() {
        // On a wide model, the verdict takes as long as all the rest.
        ForkJoinTask<Verdict> verdict =
                ForkJoinTask.adapt(() -> Verdict.of(subject)).fork();
        ForkJoinTask<List<String>> check =
                ForkJoinTask.adapt(() -> Checks.headline(subject)).fork();
        ForkJoinTask<List<Checks.Outcome>> outcome =
                ForkJoinTask.adapt(() -> Checks.outcome(subject, focus)).fork();
        List<Figures.Figure> pictures = Stream.of(Plot.Kind.TREE, Plot.Kind.POINTS, Plot.Kind.BARS, Plot.Kind.DAG)
                .map(figures::of)
                .filter(figures::addsToGraph)
                .toList();
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("stages", Templates.render("stages", StageList.of(subject, featured())));
        sections.put("outcome", Templates.render("outcome", outcome.join()));
        sections.put("fit", Templates.render("fit", FitTable.of(subject)) + Templates.render("check", check.join()));
        sections.put("certainty", Templates.render("certainty", Certainty.of(subject, focus.or(this::target))));
        sections.put("data", Templates.render("data", DataAccount.of(subject)));
        sections.put("geometry", Templates.render("geometry", verdict.join()));
        sections.put("pictures", Templates.render("pictures", pictures));
        return sections;
    }

    /** The variables whose stages are listed however large the model is. */
    private List<String> featured() {
        Optional<String> lastDrawn = subject.model().order().stream()
                .filter(figures.drawn()::contains)
                .reduce((earlier, later) -> later);
        return Stream.of(focus.or(() -> lastDrawn), target())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<String> target() {
        return subject.model().fit().flatMap(fit -> fit.provenance().target());
    }

    private List<String> summary() {
        return subject.written()
                .map(tree -> List.of(WrittenStages.headline(tree)))
                .orElseGet(() -> new ModelSummary(subject.model()).lines());
    }
}
