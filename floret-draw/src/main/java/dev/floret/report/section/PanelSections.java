package dev.floret.report.section;

import dev.floret.compare.DependenceGraph;
import dev.floret.diagnose.Checker;
import dev.floret.draw.PanelPlot;
import dev.floret.infer.Intervals;
import dev.floret.io.Decimals;
import dev.floret.io.result.panel.PanelStages;
import dev.floret.io.result.panel.PanelSummary;
import dev.floret.io.result.panel.TransitionTable;
import dev.floret.model.StagedTree;
import dev.floret.model.Stratum;
import dev.floret.panel.Forecast;
import dev.floret.panel.Panel;
import dev.floret.panel.PanelModel;
import dev.floret.panel.Transitions;
import dev.floret.report.page.Figure;
import dev.floret.report.page.Templates;
import dev.floret.report.page.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sections of a panel's report as HTML, each by its id and in order. */
public final class PanelSections {
    private static final int BUDGET = 4_000;
    private static final int MOST_OPEN_STAGES = 40;
    private static final List<Sections.Link> LINKS = List.of(
            new Sections.Link("waves", "Over the waves"),
            new Sections.Link("outcome", "Drivers"),
            new Sections.Link("stages", "Stages"),
            new Sections.Link("checks", "Checks"),
            new Sections.Link("data", "Data"));

    private final PanelModel model;

    record Waves(String name, List<Figure> figures, String transitions) {}

    private PanelSections(PanelModel model) {
        this.model = model;
    }

    /** With its people, the model is also checked against them. */
    public static Map<String, String> of(PanelModel model, Optional<Panel> people, String title, List<String> notes) {
        ForkJoinTask<Checks> checks = ForkJoinTask.adapt(
                        () -> Checks.of(() -> Checker.of(model), people.map(Panel::people)))
                .fork();
        PanelSections panel = new PanelSections(model);
        List<Integer> measures = PanelStages.all(model);
        List<Outcome> outcomes = measures.stream()
                .map(measure -> Outcome.of(model, panel.name(measure)))
                .toList();
        DataAccount account =
                new DataAccount("", notes.stream().map(Words::sentence).toList(), List.of(), "");

        Map<String, String> details = new LinkedHashMap<>();
        details.put(
                "waves",
                Templates.render("waves", measures.stream().map(panel::waves).toList()));
        details.put(
                "outcome",
                outcomes.stream()
                        .map(outcome -> Templates.render("outcome", outcome))
                        .collect(Collectors.joining()));
        details.put("stages", panel.stages(measures));
        details.put("checks", checks.join().section());
        details.put("data", notes.isEmpty() ? "" : Templates.render("data", account));
        List<String> findings = Stream.concat(
                        measures.stream()
                                .flatMap(measure -> Stream.of(
                                        panel.dependence(measure, outcomes.get(measure)), panel.change(measure))),
                        Stream.of(checks.join().verdict()))
                .filter(sentence -> !sentence.isEmpty())
                .toList();

        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("title", Templates.render("title", title));
        sections.put("findings", Findings.html(findings.get(0), "", findings.subList(1, findings.size())));
        sections.put("summary", Templates.render("summary", new PanelSummary(model).lines()));
        sections.put("contents", Sections.contents(LINKS, details));
        sections.putAll(details);
        return sections;
    }

    private String name(int measure) {
        return model.timeline().measures().get(measure).name();
    }

    private String dependence(int measure, Outcome outcome) {
        Parents parents = new Parents(model.transitions().get(measure).parents());
        return "At each wave, " + Findings.dependence(name(measure), parents, outcome.drivers());
    }

    /** The level whose observed share grew most from the first wave to the last; empty if nobody was seen at one. */
    private String change(int measure) {
        double[][] shares = model.observedShares(measure);
        double[] first = shares[0];
        double[] last = shares[shares.length - 1];
        List<String> levels =
                model.timeline().measures().get(measure).variable().levels();
        List<String> waves = model.timeline().waves();
        return IntStream.range(0, levels.size())
                .filter(level -> !Double.isNaN(last[level] - first[level]))
                .boxed()
                .max(Comparator.comparingDouble(level -> last[level] - first[level]))
                .map(level -> "The share with " + name(measure) + " = " + levels.get(level) + " went from "
                        + Decimals.probability(first[level], 2) + " at " + waves.get(0) + " to "
                        + Decimals.probability(last[level], 2) + " at " + waves.get(waves.size() - 1) + ".")
                .orElse("");
    }

    private Waves waves(int measure) {
        Forecast forecast = Forecast.of(model).withMeasure(name(measure));
        PanelPlot plot = PanelPlot.of(forecast).withStyle(Figure.STYLE);
        return new Waves(
                name(measure),
                List.of(
                        Figure.of("curves-" + measure, "Shares over time", plot.curves()),
                        Figure.of("dynamic-" + measure, "Dynamic graph", plot.graph())),
                new TransitionTable(forecast).html());
    }

    private String stages(List<Integer> measures) {
        boolean open =
                model.transitions().stream().mapToInt(Transitions::stageCount).sum() <= MOST_OPEN_STAGES;
        List<VariableList.Entry> entries = new ArrayList<>();
        for (int measure : measures) {
            for (int part = 0; part < model.transitions().get(measure).parts().size(); part++) {
                entries.add(entry(measure, part, open));
            }
        }
        StagedTree first = model.transitions().get(0).parts().get(0);
        return Templates.render(
                "stages",
                Map.of(
                        "title",
                        "Stages after the first wave",
                        "caveats",
                        "A count n is of steps from one wave to the next. "
                                + StageList.caveats(Subject.of(first).isSmoothed(), Optional.of(Intervals.of(first))),
                        "entries",
                        entries));
    }

    private VariableList.Entry entry(int measure, int part, boolean open) {
        Transitions transitions = model.transitions().get(measure);
        StagedTree tree = transitions.parts().get(part);
        Stratum stratum = transitions.stratum(part);
        String name = name(measure)
                + transitions.origin(part).map(origin -> ", from " + origin).orElse("");
        StageList stages = StageList.of(tree, stratum, Optional.of(Intervals.of(tree)), BUDGET)
                .named(name);
        String body = Templates.render("variable", new VariableList.Body(List.of(), List.of(), stages));
        Parents parents = Parents.of(stratum, tree, DependenceGraph.of(tree));
        String dependence = parents.names().isEmpty() ? "depends on nothing else" : parents.phrase();
        return VariableList.Entry.of(name, stages.size(), dependence, open, body);
    }
}
