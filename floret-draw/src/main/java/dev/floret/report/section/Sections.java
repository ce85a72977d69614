package dev.floret.report.section;

import dev.floret.diagnose.Checker;
import dev.floret.diagnose.Drivers;
import dev.floret.draw.ForestPlot;
import dev.floret.effect.EffectEstimate;
import dev.floret.io.result.effect.AdjustedEffectReport;
import dev.floret.io.result.model.ModelSummary;
import dev.floret.io.result.model.WrittenStages;
import dev.floret.remedy.Note;
import dev.floret.report.page.Figure;
import dev.floret.report.page.Lazy;
import dev.floret.report.page.Templates;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Stream;

/**
 * The sections of a report as HTML, each by its id. One that has nothing to say is empty. What no evidence changes is made
 * once.
 */
public final class Sections {
    /** The page's order, with the links to the sections. */
    private static final List<Link> ORDER = List.of(
            new Link("title", ""),
            new Link("findings", ""),
            new Link("summary", ""),
            new Link("contents", ""),
            new Link("effect", "Effect"),
            new Link("conditional", ""),
            new Link("graph", "Graph"),
            new Link("points", "Points"),
            new Link("stages", "Stages"),
            new Link("outcome", "Drivers"),
            new Link("variables", "Variables"),
            new Link("fit", "Fit"),
            new Link("checks", "Checks"),
            new Link("certainty", "Certainty"),
            new Link("pictures", "More pictures"),
            new Link("data", "Data"),
            new Link("geometry", "Geometry"));

    private final Subject subject;
    private final String outcome;
    private final Figures figures;
    private final Lazy<Map<String, String>> details = new Lazy<>(() -> makeDetails(false));

    record Link(String id, String words) {}

    /** The variable in focus takes the place of the outcome, and its picture that of the whole model's. */
    public Sections(Subject subject, Optional<String> focus) {
        this.subject = subject;
        this.outcome = focus.orElseGet(subject::outcome);
        this.figures = new Figures(subject, focus);
    }

    /** Some sections in the page's order. Any that a report does not have come first. */
    public static Map<String, String> inOrder(Map<String, String> sections) {
        List<String> ids = ORDER.stream().map(Link::id).toList();
        Map<String, String> ordered = new LinkedHashMap<>();
        sections.entrySet().stream()
                .sorted(Comparator.comparingInt(section -> ids.indexOf(section.getKey())))
                .forEach(section -> ordered.put(section.getKey(), section.getValue()));
        return ordered;
    }

    public String outcome() {
        return outcome;
    }

    public Figures figures() {
        return figures;
    }

    /** All of a file, in order. Since a file cannot ask for more, it also holds every variable's picture. */
    public Map<String, String> all(Map<String, List<String>> evidence) {
        Map<String, String> sections = makeDetails(true);
        sections.putAll(top(figures.forPaper(figures.graph(evidence), evidence)));
        return inOrder(sections);
    }

    /** The sections that a click changes first, which are quick to make. */
    public Map<String, String> top(Map<String, List<String>> evidence) {
        return top(figures.graph(evidence));
    }

    /** The other sections. */
    public Map<String, String> details() {
        return details.get();
    }

    private Map<String, String> top(Figure graph) {
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("title", Templates.render("title", subject.title()));
        sections.put("summary", Templates.render("summary", summary()));
        sections.put("graph", Templates.render("graph", Map.of("figure", graph, "paths", figures.graphHasPaths())));
        return sections;
    }

    private Map<String, String> makeDetails(boolean forFile) {
        // On a wide model, each of these takes about as long as all the rest.
        ForkJoinTask<Verdict> verdict =
                ForkJoinTask.adapt(() -> Verdict.of(subject)).fork();
        ForkJoinTask<Checks> checks = ForkJoinTask.adapt(() -> Checks.of(
                        () -> Checker.of(subject.model()), subject.baselines().map(Baselines::data)))
                .fork();
        ForkJoinTask<Outcome> drivers =
                ForkJoinTask.adapt(() -> Outcome.of(subject, outcome)).fork();
        ForkJoinTask<String> contest =
                ForkJoinTask.adapt(() -> Findings.againstNetwork(subject)).fork();
        VariableList variables = new VariableList(subject, outcome, figures);
        List<Figure> pictures = figures.others().stream()
                .map(figure -> forFile ? figures.forPaper(figure, Map.of()) : figure)
                .toList();

        Map<String, String> sections = new HashMap<>();
        sections.put("effect", subject.effect().map(Sections::effect).orElse(""));
        sections.put("points", variables.points());
        sections.put("stages", variables.stages());
        sections.put("variables", variables.all(forFile));
        sections.put("fit", Templates.render("fit", FitTable.of(subject)));
        sections.put(
                "certainty",
                Templates.render("certainty", Certainty.of(subject, outcome, variables.parentsOf(outcome))));
        sections.put("pictures", Templates.render("pictures", pictures));
        sections.put("data", Templates.render("data", DataAccount.of(subject)));
        sections.put(
                "outcome",
                subject.stratum(outcome).hasProbabilities() ? Templates.render("outcome", drivers.join()) : "");
        sections.put("checks", checks.join().section());
        sections.put("geometry", Templates.render("geometry", verdict.join()));
        sections.put(
                "findings",
                findings(variables.parentsOf(outcome), drivers.join().drivers(), contest.join(), checks.join()));
        sections.put("contents", contents(ORDER, sections));
        return inOrder(sections);
    }

    /** Links to the sections, but not to those that are empty. */
    static String contents(List<Link> links, Map<String, String> sections) {
        return Templates.render(
                "contents",
                links.stream()
                        .filter(link -> !link.words.isEmpty() && !"".equals(sections.get(link.id)))
                        .toList());
    }

    private String findings(Parents parents, Optional<Drivers> drivers, String contest, Checks checks) {
        List<String> others = Stream.of(
                        Findings.range(subject.model(), subject.stratum(outcome)).stream(),
                        subject.effect().stream().flatMap(effect -> Findings.effect(effect).stream()),
                        Stream.of(contest, checks.verdict()))
                .flatMap(sentences -> sentences)
                .filter(sentence -> !sentence.isEmpty())
                .toList();
        return Findings.html(
                Findings.dependence(outcome, parents, drivers),
                Findings.caution(subject.model(), outcome, parents, drivers),
                others);
    }

    private static String effect(EffectEstimate effect) {
        AdjustedEffectReport report = new AdjustedEffectReport(effect);
        return Templates.render(
                "effect",
                Map.of(
                        "question", effect.question(),
                        "table", report.html(),
                        "remarks",
                                report.notes().stream()
                                        .map(Note::withoutRemedies)
                                        .toList(),
                        "forest", Figure.attempt("forest", "Forest plot", () -> ForestPlot.of(effect, Figure.STYLE))));
    }

    private List<String> summary() {
        return subject.written()
                .map(tree -> List.of(WrittenStages.headline(tree)))
                .orElseGet(() -> new ModelSummary(subject.model()).lines());
    }
}
