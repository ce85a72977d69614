package dev.floret.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.data.Dataset;
import dev.floret.data.FloretException;
import dev.floret.data.Names;
import dev.floret.data.Variable;
import dev.floret.draw.Format;
import dev.floret.draw.Plot;
import dev.floret.draw.Style;
import dev.floret.edit.Editor;
import dev.floret.infer.Query;
import dev.floret.io.ModelFiles;
import dev.floret.io.json.Json;
import dev.floret.learn.Learner;
import dev.floret.learn.Start;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A report that can be questioned and changed. It knows nothing of HTTP: a server hands out its {@link #page}, passes
 * what that posts to {@code act} on to {@link #act}, and serves {@code download/NAME} from {@link #download}. It is
 * safe to use from many threads, and an action that fails changes nothing.
 */
public final class Explorer implements AutoCloseable {
    private final Report first;
    private final Dataset data;
    private final Map<String, Learner> searches;
    private History history;
    private Viewpoint viewpoint = Viewpoint.WHOLE;
    private String chosen = "";
    private @Nullable SearchRun running;

    /**
     * What the page must change after an action.
     *
     * @param sections new HTML, by the id of its section
     * @param stage the stage to light up; empty for none
     * @param searching whether a search is running, so that the page should keep asking for its progress
     */
    public record Update(Map<String, String> sections, String stage, boolean searching) {}

    private Explorer(Report report, Dataset data, Map<String, Learner> searches) {
        this.first = report;
        this.data = data;
        this.searches = new LinkedHashMap<>(searches);
        this.history = History.of(report.model());
    }

    /**
     * Explores a report that {@linkplain Report#withData has its data}.
     *
     * @param searches the learners to offer, by name. They are run on the model's own event tree and rows.
     */
    public static Explorer of(Report report, Map<String, Learner> searches) {
        Baselines baselines = report.baselines()
                .orElseThrow(() -> new IllegalArgumentException("exploring needs a report with its data"));
        return new Explorer(report, baselines.data(), searches);
    }

    /** The whole page as it stands. */
    public synchronized String page() {
        return new Page(first.title(), sections(history, viewpoint).all(), panel(history, viewpoint, chosen)).html();
    }

    /**
     * Does what the page asks.
     *
     * @throws FloretException or {@link IllegalArgumentException}, with a message for the user
     */
    public synchronized Update act(Json request) {
        String action = request.get("action").text();
        return switch (action) {
            case "give" -> give(request);
            case "forget" -> weigh(viewpoint.withoutEvidence());
            case "focus" -> focus(request.get("variable").text());
            case "choose" -> choose(request.get("stage").text());
            case "join", "split" -> edit(action, request);
            case "undo" -> move(idle().undone(), "");
            case "redo" -> move(idle().redone(), "");
            case "search" ->
                search(request.get("search").text(), request.find("refine").isPresent());
            case "progress" -> progress();
            case "cancel" -> cancel();
            default -> throw new IllegalArgumentException("there is no action " + Names.quote(action));
        };
    }

    /** The current "model.json" or "report.html", or a picture as it is shown, such as "ceg.svg" or "bars.pdf". */
    public synchronized byte[] download(String name) {
        if (name.equals("report.html")) {
            return first.about(history.model()).html().getBytes(UTF_8);
        }
        if (name.equals("model.json")) {
            StringWriter text = new StringWriter();
            try {
                ModelFiles.write(history.model(), text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return text.toString().getBytes(UTF_8);
        }
        Plot.Kind kind = Arrays.stream(Plot.Kind.values())
                .filter(known -> name.matches(known.name().toLowerCase(Locale.ROOT) + "\\.\\w+"))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no download " + Names.quote(name)));
        return sections(history, viewpoint).picture(kind, Style.defaults()).bytes(Format.of(Path.of(name)));
    }

    /** Stops a search that is running. */
    @Override
    public synchronized void close() {
        cancel();
    }

    private Update give(Json request) {
        Variable variable = variable(request.get("variable").text());
        String level = variable.label(variable.outcome(request.get("level").text()));
        return weigh(viewpoint.toggling(
                variable.name(), level, request.find("beside").isPresent()));
    }

    private Update weigh(Viewpoint next) {
        Map<String, String> changed = Map.of(
                "evidence", evidence(history, next),
                "graph", sections(history, next).graph());
        viewpoint = next;
        return update(changed);
    }

    private Update focus(String name) {
        Viewpoint next = viewpoint.on(
                name.isEmpty() ? Optional.empty() : Optional.of(variable(name).name()));
        Map<String, String> changed = sections(history, next).all();
        changed.put("evidence", evidence(history, next));
        viewpoint = next;
        return update(changed);
    }

    private Update choose(String stage) {
        Map<String, String> changed = Map.of("tools", tools(history, stage));
        chosen = stage;
        return update(changed);
    }

    private Update edit(String action, Json request) {
        StagedTree model = idle().model();
        Stage stage = StageTools.find(model, request.get("stage").text())
                .orElseThrow(() -> new FloretException("the model no longer has that stage; reload the page"));
        String variable = stage.variable().name();
        Editor editor = Editor.of(model).withData(data);
        StagedTree edited = (action.equals("join")
                        ? editor.join(
                                variable, stage.name(), request.get("other").text())
                        : editor.split(
                                variable,
                                stage.name(),
                                StageTools.condition(model, request.get("where").text())))
                .model();
        List<String> edits = edited.fit().orElseThrow().edits();
        return move(
                history.then(edits.get(edits.size() - 1), edited),
                request.get("stage").text());
    }

    private Update search(String name, boolean refine) {
        StagedTree model = idle().model();
        Learner learner = searches.get(name);
        if (learner == null) {
            throw new IllegalArgumentException("there is no search " + Names.quote(name));
        }
        running = new SearchRun(
                (refine ? "refining by " : "searching by ") + name,
                refine ? learner.withoutOrderSearch().withOrder(model.order()).withStart(Start.from(model)) : learner,
                data);
        return update(Map.of("search", searchPanel()));
    }

    private Update progress() {
        SearchRun run = running;
        if (run == null || !run.isDone()) {
            return update(run == null ? Map.of("search", searchPanel()) : Map.of("progress", run.html()));
        }
        running = null;
        return move(history.then(run.name(), run.model()), "");
    }

    private Update cancel() {
        if (running != null) {
            running.cancel();
            running = null;
        }
        return update(Map.of("search", searchPanel()));
    }

    /** Goes to another model, and drops evidence that is impossible in it. */
    private Update move(History next, String stage) {
        Viewpoint seen = isPossible(next.model(), viewpoint) ? viewpoint : viewpoint.withoutEvidence();
        String kept = StageTools.find(next.model(), stage).isPresent() ? stage : "";
        Map<String, String> changed = sections(next, seen).all();
        changed.putAll(panel(next, seen, kept));
        history = next;
        viewpoint = seen;
        chosen = kept;
        return update(changed);
    }

    private static boolean isPossible(StagedTree model, Viewpoint viewpoint) {
        return Double.isFinite(Query.of(model).answer(viewpoint.event()).logProbability());
    }

    private History idle() {
        if (running != null) {
            throw new FloretException("a search is running; wait for it, or cancel it");
        }
        return history;
    }

    private Variable variable(String name) {
        return history.model().variables().get(history.model().eventTree().indexOf(name));
    }

    private Update update(Map<String, String> changed) {
        return new Update(changed, chosen, running != null);
    }

    private Sections sections(History at, Viewpoint from) {
        return new Sections(first.about(at.model()), from);
    }

    private Map<String, String> panel(History at, Viewpoint from, String stage) {
        Map<String, String> panel = new LinkedHashMap<>();
        panel.put("score", Templates.render("score", at));
        panel.put("tools", tools(at, stage));
        panel.put("evidence", evidence(at, from));
        panel.put("search", searchPanel());
        panel.put("downloads", Templates.render("downloads", Map.of()));
        return panel;
    }

    private static String evidence(History at, Viewpoint from) {
        return Templates.render("evidence", Beliefs.of(at.marginals(), from));
    }

    private static String tools(History at, String stage) {
        return Templates.render(
                "tools",
                StageTools.find(at.model(), stage).map(found -> StageTools.of(at.model(), found)).stream()
                        .toList());
    }

    private String searchPanel() {
        return Templates.render(
                "search", Map.of("names", searches.keySet(), "progress", running == null ? "" : running.html()));
    }
}
