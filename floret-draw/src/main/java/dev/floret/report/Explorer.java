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
import dev.floret.model.StagedTree;
import dev.floret.remedy.Option;
import dev.floret.remedy.Remedy;
import dev.floret.report.live.Downloads;
import dev.floret.report.live.History;
import dev.floret.report.live.Host;
import dev.floret.report.live.LivePage;
import dev.floret.report.live.Move;
import dev.floret.report.live.Searches;
import dev.floret.report.live.StageTools;
import dev.floret.report.live.Step;
import dev.floret.report.live.Task;
import dev.floret.report.live.View;
import dev.floret.report.live.Viewpoint;
import dev.floret.report.page.Page;
import dev.floret.report.page.Templates;
import dev.floret.report.section.Baselines;
import dev.floret.report.section.Sections;
import dev.floret.report.section.Subject;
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
    private static final List<String> TOOLBAR = List.of("steps", "search", "commands", "keep");
    private static final List<String> PANEL = List.of("score", "tools", "evidence");
    private static final Set<String> EDITS = Set.of("join", "split", "undo", "redo", "search");

    private final Subject first;
    private final Searches searches;
    private final Host host;
    // The sections that were shown last, oldest first, so that going back to them costs nothing.
    private final Map<Shown, Sections> remembered = new LinkedHashMap<>();
    private volatile View view;
    private @Nullable Running running;
    private Revision revision = new Revision(0, 0);
    private String notice = "";

    private record Shown(StagedTree model, Optional<String> focus) {}

    private record Running(Move.Search search, Task<StagedTree> task) {}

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
     * @param notice something that the user did not ask for and should know, until the next action; empty for nothing
     */
    public record Update(
            Map<String, String> sections, String stage, boolean searching, Revision revision, String notice) {}

    private Explorer(Subject first, Searches searches, Host host) {
        this.first = first;
        this.searches = searches;
        this.host = host;
        this.view = view(History.of(first.model()), Viewpoint.WHOLE, "");
    }

    /**
     * Explores a report that {@linkplain Report#withData has its data}.
     *
     * @param searches the learners to offer, by name. They are run on the model's own rows.
     */
    public static Explorer of(Report report, Map<String, Learner> searches) {
        return of(report, searches, Host.NONE);
    }

    /** For Floret's own use. */
    @SuppressWarnings("exports")
    public static Explorer of(Report report, Map<String, Learner> searches, Host host) {
        Baselines baselines = report.subject()
                .baselines()
                .orElseThrow(() -> new IllegalArgumentException("exploring needs a report with its data"));
        return new Explorer(report.subject(), new Searches(new LinkedHashMap<>(searches), baselines.data()), host);
    }

    /** The model as it stands, and how it came about. For Floret's own use. */
    @SuppressWarnings("exports")
    public Step step() {
        return view.history().step();
    }

    /** The whole page as it stands. */
    public String page() {
        View now;
        Revision at;
        Map<String, String> sections;
        synchronized (this) {
            now = view;
            at = revision;
            sections = top();
        }
        Map<String, String> toolbar = new LinkedHashMap<>(Map.of("links", host.links()));
        TOOLBAR.forEach(id -> toolbar.put(id, sections.remove(id)));
        toolbar.put("downloads", Downloads.menu(Downloads.PICTURES));
        Map<String, String> panel = new LinkedHashMap<>();
        PANEL.forEach(id -> panel.put(id, sections.remove(id)));
        Map<String, String> details = now.sections().details();
        Map<String, Object> state =
                Map.of("top", at.top(), "details", at.details(), "lower", String.join(" ", details.keySet()));
        LivePage live = new LivePage("explore.js", toolbar, panel, String.valueOf(sections.remove("notice")), state);
        sections.putAll(details);
        return live.around(new Page(first.title(), Sections.inOrder(sections)));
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

    /** The current "model.json", or "report.html" or a picture as the page shows it, such as "ceg.svg" or "bars.pdf". */
    public byte[] download(String name) {
        View now = view;
        if (name.equals("report.html")) {
            return new Page(first.title(), now.asReport()).html().getBytes(UTF_8);
        }
        if (name.equals("model.json")) {
            return ModelFiles.bytes(now.model());
        }
        Plot.Kind kind = Arrays.stream(Plot.Kind.values())
                .filter(known -> name.matches(known.name().toLowerCase(Locale.ROOT) + "\\.\\w+"))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no download " + Names.quote(name)));
        return now.sections()
                .figures()
                .standalone(kind, now.viewpoint().evidence())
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
        notice = perform(action, request);
        Map<String, String> changed = top();
        revision = new Revision(
                revision.top() + (changed.equals(before) ? 0 : 1),
                revision.details() + (view.sections().equals(earlier) ? 0 : 1));
        if (current.orElse(false)) {
            changed.entrySet().removeAll(before.entrySet());
        }
        if (running != null) {
            changed.put("progress", running.task.html());
        }
        return new Update(changed, view.chosen(), running != null, revision, notice);
    }

    /** Returns the notice that all tabs show from now on. */
    private String perform(String action, Json request) {
        return switch (action) {
            case "give" -> look(give(request));
            case "forget" -> look(view.viewpoint().withoutEvidence());
            case "focus" -> look(focus(request.get("variable").text()));
            case "choose" -> choose(request.get("stage").text());
            case "join", "split" -> edit(request);
            case "undo" -> move(idle().undone(), "");
            case "redo" -> move(idle().redone(), "");
            case "search" ->
                search(new Move.Search(
                        request.get("search").text(), request.find("refine").isPresent()));
            case "progress" -> collect();
            case "cancel" -> cancel();
            case "dismiss" -> "";
            default -> throw new IllegalArgumentException("there is no action " + Names.quote(action));
        };
    }

    private Viewpoint give(Json request) {
        Variable variable = variable(request.get("variable").text());
        String level = variable.label(variable.outcome(request.get("level").text()));
        return view.viewpoint()
                .toggling(variable.name(), level, request.find("beside").isPresent());
    }

    private Viewpoint focus(String name) {
        return view.viewpoint()
                .on(
                        name.isEmpty()
                                ? Optional.empty()
                                : Optional.of(variable(name).name()));
    }

    private String look(Viewpoint from) {
        view = view(view.history(), from, view.chosen());
        return "";
    }

    private String choose(String stage) {
        view = view.choosing(stage, searches.data());
        return "";
    }

    private String edit(Json request) {
        StagedTree model = idle().model();
        Move.Edit edit = StageTools.edit(model, request);
        StagedTree edited =
                edit.applyTo(Editor.of(model).withData(searches.data())).model();
        return move(view.history().then(edit, edited), request.get("stage").text());
    }

    private String search(Move.Search search) {
        running = new Running(search, searches.start(search, idle().model()));
        return "";
    }

    /** Goes to the result of a search that is done, or says why it has none. */
    private String collect() {
        Running run = running;
        if (run == null || !run.task.isDone()) {
            return notice;
        }
        running = null;
        try {
            return move(view.history().then(run.search, run.task.result()), "");
        } catch (FloretException | IllegalArgumentException e) {
            return "the model is unchanged, since " + run.search + " failed: "
                    + FloretException.noteOf(e).spell(Explorer::inWords);
        }
    }

    private static String inWords(Remedy remedy) {
        return remedy.option() == Option.HEAP
                ? remedy.inJava()
                : remedy.option().label() + " " + remedy.value();
    }

    private String cancel() {
        if (running != null) {
            running.task.cancel();
            running = null;
        }
        return "";
    }

    /** Goes to another model, and drops evidence that is impossible in it. */
    private String move(History next, String stage) {
        try {
            view = view(next, view.viewpoint(), stage);
            return "";
        } catch (FloretException e) {
            view = view(next, view.viewpoint().withoutEvidence(), stage);
            return e.getMessage() + ", so it was cleared";
        }
    }

    private View view(History history, Viewpoint from, String stage) {
        Shown shown = new Shown(history.model(), from.focus());
        Sections sections = remembered.remove(shown);
        sections = sections == null ? new Sections(first.about(shown.model()), shown.focus()) : sections;
        remembered.put(shown, sections);
        if (remembered.size() > MOST_REMEMBERED) {
            remembered.remove(remembered.keySet().iterator().next());
        }
        return View.of(history, from, sections, host).choosing(stage, searches.data());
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
                Templates.render("live/search", Map.of("choices", searches.choices(), "running", running != null)));
        top.put("notice", Templates.render("live/notice", Map.of("text", notice)));
        return top;
    }
}
