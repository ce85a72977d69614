package dev.floret.cli.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.cli.learn.LearnOptions;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.draw.Format;
import dev.floret.draw.PanelPlot;
import dev.floret.draw.Picture;
import dev.floret.io.ModelFiles;
import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import dev.floret.io.table.PanelReader;
import dev.floret.learn.Progress;
import dev.floret.panel.Forecast;
import dev.floret.panel.Measure;
import dev.floret.panel.PanelModel;
import dev.floret.panel.Timeline;
import dev.floret.report.PanelReport;
import dev.floret.report.live.Choice;
import dev.floret.report.live.Downloads;
import dev.floret.report.live.LivePage;
import dev.floret.report.page.Page;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The model of a panel. Its page is its report, since its stages are not edited by hand. */
record PanelAnalysis(String edition, Recipe recipe, PanelModel model, Page report) implements Analysis {
    static Analysis learn(Recipe recipe, LearnOptions options, Consumer<Progress> progress, Terminal terminal) {
        PanelReader.Read read = options.readPanel(recipe.data().path(), terminal);
        PanelModel model = options.learn(read, progress, terminal);
        return of(model, LearnOptions.report(model, read, recipe.data().path()), recipe);
    }

    static Analysis of(PanelModel model, PanelReport report, Recipe recipe) {
        return new PanelAnalysis(UUID.randomUUID().toString(), recipe, model, report.page());
    }

    @Override
    public Snapshot snapshot() {
        Timeline timeline = model.timeline();
        List<Variable> columns = timeline.columns(timeline.waves().size());
        return new Snapshot(
                List.of(),
                Downloads.model(edition, false, recipe.saved().isPresent()),
                columns,
                columns.get(columns.size() - 1).name(),
                true,
                timeline.measures().stream().map(Measure::variable).toList(),
                this::modelFile);
    }

    @Override
    public String page() {
        Map<String, String> toolbar = new LinkedHashMap<>();
        toolbar.put("links", Links.MODEL.html(edition, true));
        toolbar.put("commands", Downloads.commands(String.join("\n", recipe.lines(List.of()))));
        toolbar.put("keep", snapshot().keep());
        toolbar.put("downloads", Downloads.menu(List.copyOf(pictures().keySet())));
        return new LivePage("keep.js", toolbar, Map.of(), "", Map.of("top", 0)).around(report);
    }

    @Override
    public Fields act(Json request) {
        return Updates.of(Map.of(), request);
    }

    @Override
    public byte[] download(String name) {
        if (name.equals("report.html")) {
            return report.html().getBytes(UTF_8);
        }
        if (name.equals(Recipe.MODEL)) {
            return modelFile();
        }
        return pictures().entrySet().stream()
                .filter(picture -> name.startsWith(picture.getKey().value() + "."))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no download " + Names.quote(name)))
                .getValue()
                .get()
                .bytes(Format.of(Path.of(name)));
    }

    private Map<Choice, Supplier<Picture>> pictures() {
        Map<Choice, Supplier<Picture>> pictures = new LinkedHashMap<>();
        for (Measure measure : model.timeline().measures()) {
            int number = model.timeline().indexOf(measure.name()) + 1;
            Supplier<PanelPlot> plot = () -> PanelPlot.of(Forecast.of(model).withMeasure(measure.name()));
            pictures.put(
                    new Choice("graph-" + number, "graph of " + measure.name()),
                    () -> plot.get().graph());
            pictures.put(
                    new Choice("curves-" + number, "curves of " + measure.name()),
                    () -> plot.get().curves());
        }
        return pictures;
    }

    private byte[] modelFile() {
        StringWriter text = new StringWriter();
        try {
            ModelFiles.write(model, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().getBytes(UTF_8);
    }
}
