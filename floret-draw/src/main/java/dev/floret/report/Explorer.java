package dev.floret.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.data.FloretException;
import dev.floret.data.Variable;
import dev.floret.data.check.Names;
import dev.floret.draw.Format;
import dev.floret.draw.Plot;
import dev.floret.edit.Editor;
import dev.floret.io.ModelFiles;
import dev.floret.io.json.Json;
import dev.floret.learn.Learner;
import dev.floret.model.Stage;
import dev.floret.model.StagedTree;
import dev.floret.remedy.Option;
import dev.floret.remedy.Remedy;
import dev.floret.report.page.Page;
import dev.floret.report.page.Templates;
import dev.floret.report.section.Baselines;
import dev.floret.report.section.Sections;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A report that can be questioned and changed. It knows nothing of HTTP: a server hands out its {@link #page}, passes
 * what that posts to {@code act} on to {@link #act}, and serves {@code download/NAME} from {@link #download}. It is
 * safe to use from many threads, and an action that fails changes nothing.
 */
public final class Explorer implements AutoCloseable {
    private static final int MOST_REMEMBERED = 8;
    private static final List<String> CONTROLS = List.of("score", "tools", "evidence", "search");
    private static final Set<String> EDITS = Set.of("join", "split", "undo", "redo", "search");

    private final Report first;
    private final Searches searches;
    // The sections that were shown last, oldest first, so that going back to them costs nothing.
    private final Map<Shown, Sections> remembered = new LinkedHashMap<>();
    private View view;
    private @Nullable SearchRun running;
    private Revision revision = new Revision(0, 0);
    private String notice = "";

    private record Shown(StagedTree model, Optional<String> focus) {}

    /**
     * How far the page has come. A request may name the {@code top} that it has {@code seen}, and then gets only
     * what has changed since.
     *
     * @param top counts the changes to the top sections and the controls
     * @param details counts those to the other sections, which the action "details" brings
     */
    public record Revision(int top, int details) {}

    /**
     * What the page must change after an action.
     *
     * @param sections new HTML, by the id of its section
     * @param stage the stage to light up; empty for none
     * @param searching whether a search is running, so that the page should keep asking for its progress
     * @param notice something that the user did not ask for and should know; empty for nothing
     */
    public record Update(
            Map<String, String> sections, String stage, boolean searching, Revision revision, String notice) {}

    private Explorer(Report report, Searches searches) {
        this.first = report;
        this.searches = searches;
        this.view = view(History.of(report.subject().model()), Viewpoint.WHOLE, "");
    }

    /**
     * Explores a report that {@linkplain Report#withData has its data}.
     *
     * @param searches the learners to offer, by name. They are run on the model's own rows.
     */
    public static Explorer of(Report report, Map<String, Learner> searches) {
        Baselines baselines = report.subject()
                .baselines()
                .orElseThrow(() -> new IllegalArgumentException("exploring needs a report with its data"));
        return new Explorer(report, new Searches(new LinkedHashMap<>(searches), baselines.data()));
    }

    /** The whole page as it stands. */
    public synchronized String page() {
        Map<String, String> sections = top();
        Map<String, String> panel = new LinkedHashMap<>();
        CONTROLS.forEach(id -> panel.put(id, sections.remove(id)));
        panel.put("downloads", Templates.render("downloads", Map.of()));
        sections.putAll(view.sections().details());
        Map<String, String> state =
                Map.of("top", String.valueOf(revision.top()), "details", String.valueOf(revision.details()));
        return new Page(first.subject().title(), Sections.inOrder(sections), panel, state).html();
    }

    /**
     * Does what the page asks.
     *
     * @throws FloretException or {@link IllegalArgumentException}, with a message for the user
     */
    public Update act(Json request) {
        String action = request.get("action").text();
        return action.equals("details") ? details() : change(action, request);
    }

    /** The current "model.json" or "report.html", or a picture as it is shown, such as "ceg.svg" or "bars.pdf". */
    public synchronized byte[] download(String name) {
        if (name.equals("report.html")) {
            return first.about(view.model()).html().getBytes(UTF_8);
        }
        if (name.equals("model.json")) {
            return ModelFiles.bytes(view.model());
        }
        Plot.Kind kind = Arrays.stream(Plot.Kind.values())
                .filter(known -> name.matches(known.name().toLowerCase(Locale.ROOT) + "\\.\\w+"))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no download " + Names.quote(name)));
        return view.sections()
                .figures()
                .standalone(kind, view.viewpoint().evidence())
                .bytes(Format.of(Path.of(name)));
    }

    /** Stops a search that is running. */
    @Override
    public synchronized void close() {
        cancel();
    }

    /** These can take a while, so other actions do not wait for them. */
    private Update details() {
        View now;
        Revision at;
        synchronized (this) {
            now = view;
            at = revision;
        }
        return new Update(now.sections().details(), now.chosen(), false, at, "");
    }

    private synchronized Update change(String action, Json request) {
        Optional<Boolean> current = request.find("seen").map(seen -> seen.number() == revision.top());
        if (EDITS.contains(action) && !current.orElse(true)) {
            throw new FloretException("this page was out of date, since another tab changed it; look, and try again");
        }
        Map<String, String> before = top();
        Sections earlier = view.sections();
        notice = "";
        perform(action, request);
        Map<String, String> changed = top();
        revision = new Revision(
                revision.top() + (changed.equals(before) ? 0 : 1),
                revision.details() + (view.sections().equals(earlier) ? 0 : 1));
        if (current.orElse(false)) {
            changed.entrySet().removeAll(before.entrySet());
        }
        if (running != null) {
            changed.put("progress", running.html());
        }
        return new Update(changed, view.chosen(), running != null, revision, notice);
    }

    private void perform(String action, Json request) {
        switch (action) {
            case "give" -> give(request);
            case "forget" -> look(view.viewpoint().withoutEvidence());
            case "focus" -> focus(request.get("variable").text());
            case "choose" -> view = view.choosing(request.get("stage").text());
            case "join", "split" -> edit(action, request);
            case "undo" -> move(idle().undone(), "");
            case "redo" -> move(idle().redone(), "");
            case "search" ->
                search(request.get("search").text(), request.find("refine").isPresent());
            case "progress" -> collect();
            case "cancel" -> cancel();
            default -> throw new IllegalArgumentException("there is no action " + Names.quote(action));
        }
    }

    private void give(Json request) {
        Variable variable = variable(request.get("variable").text());
        String level = variable.label(variable.outcome(request.get("level").text()));
        look(view.viewpoint()
                .toggling(variable.name(), level, request.find("beside").isPresent()));
    }

    private void focus(String name) {
        look(view.viewpoint()
                .on(
                        name.isEmpty()
                                ? Optional.empty()
                                : Optional.of(variable(name).name())));
    }

    private void look(Viewpoint from) {
        view = view(view.history(), from, view.chosen());
    }

    private void edit(String action, Json request) {
        StagedTree model = idle().model();
        String name = request.get("stage").text();
        Stage stage = StageTools.find(model, name)
                .orElseThrow(() -> new FloretException("the model no longer has that stage"));
        String variable = stage.variable().name();
        Editor editor = Editor.of(model).withData(searches.data());
        StagedTree edited = (action.equals("join")
                        ? editor.join(
                                variable, stage.name(), request.get("other").text())
                        : editor.split(
                                variable,
                                stage.name(),
                                StageTools.condition(model, request.get("where").text())))
                .model();
        List<String> edits = edited.fit().orElseThrow().provenance().edits();
        move(view.history().then(edits.get(edits.size() - 1), edited), name);
    }

    private void search(String name, boolean refine) {
        StagedTree model = idle().model();
        running = refine ? searches.from(model, name) : searches.afresh(name);
    }

    /** Goes to the result of a search that is done, or says why it has none. */
    private void collect() {
        SearchRun run = running;
        if (run == null || !run.isDone()) {
            return;
        }
        running = null;
        try {
            move(view.history().then(run.name(), run.model()), "");
        } catch (FloretException | IllegalArgumentException e) {
            notice = "the model is unchanged: " + FloretException.noteOf(e).spell(Explorer::inWords);
        }
    }

    private static String inWords(Remedy remedy) {
        return remedy.option() == Option.HEAP
                ? remedy.inJava()
                : remedy.option().label() + " " + remedy.value();
    }

    private void cancel() {
        if (running != null) {
            running.cancel();
            running = null;
        }
    }

    /** Goes to another model, and drops evidence that is impossible in it. */
    private void move(History next, String stage) {
        try {
            view = view(next, view.viewpoint(), stage);
        } catch (FloretException e) {
            view = view(next, view.viewpoint().withoutEvidence(), stage);
            notice = e.getMessage() + ", so it was cleared";
        }
    }

    private View view(History history, Viewpoint from, String stage) {
        Shown shown = new Shown(history.model(), from.focus());
        Sections sections = remembered.remove(shown);
        sections = sections == null ? new Sections(first.subject().about(shown.model()), shown.focus()) : sections;
        remembered.put(shown, sections);
        if (remembered.size() > MOST_REMEMBERED) {
            remembered.remove(remembered.keySet().iterator().next());
        }
        return View.of(history, from, stage, sections);
    }

    private History idle() {
        if (running != null) {
            throw new FloretException("a search is running; wait for it, or cancel it");
        }
        return view.history();
    }

    private Variable variable(String name) {
        return view.model().variables().get(view.model().eventTree().indexOf(name));
    }

    private Map<String, String> top() {
        Map<String, String> top = new LinkedHashMap<>(view.html());
        top.put(
                "search",
                Templates.render("search", Map.of("choices", searches.choices(), "running", running != null)));
        return top;
    }
}
