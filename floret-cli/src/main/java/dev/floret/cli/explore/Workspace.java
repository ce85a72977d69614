package dev.floret.cli.explore;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import dev.floret.report.live.LivePage;
import dev.floret.report.live.Task;
import dev.floret.report.page.Page;
import dev.floret.report.page.Templates;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table that is open, its model and its questions, which all tabs share. It knows nothing of HTTP. */
final class Workspace implements AutoCloseable {
    private static final String NO_TABLE = "none";

    private final Parser parser;
    private final Arguments usual;
    private final Uploads uploads = new Uploads();
    // The pages of the model and the questions do not wait while a table is read.
    private volatile @Nullable Analysis analysis;
    private volatile QuestionsPage questions;
    private volatile @Nullable Task<Analysis> learning;
    private @Nullable Columns columns;
    private boolean learnt;
    private String notice = "";

    private record Picker(String name, long limit, int megabytes, String tooLarge) {}

    /** @param usual the options that each file from the page is first read with */
    Workspace(Parser parser, Arguments usual) {
        this.parser = parser;
        this.usual = usual;
        this.questions = new QuestionsPage(parser, uploads);
    }

    Uploads uploads() {
        return uploads;
    }

    /** Begins with what the command line gave. */
    synchronized void begin(Analysis first) {
        analysis = first;
        notice = first.recipe()
                .saved()
                .map(file -> "the model comes from " + file + "; these choices are for learning a new one")
                .orElse("");
        columns = new Columns(first.recipe().data(), first.recipe().arguments(), parser);
    }

    /** Begins anew with a file from the page. */
    void open(String name, InputStream content) {
        DataFile file = uploads.keep(name, content);
        synchronized (this) {
            stop();
            analysis = null;
            questions = new QuestionsPage(parser, uploads);
            notice = "";
            if (columns != null) {
                uploads.discard(columns.file().path());
            }
            columns = new Columns(file, usual, parser);
        }
    }

    /** Without a model, every page is that of the table. */
    String page(Links page) {
        Analysis now = current();
        if (now == null || page == Links.COLUMNS) {
            return columnsPage();
        }
        return page == Links.MODEL ? now.page() : questions.page(now);
    }

    Fields act(Json request) {
        Links page =
                request.find("view").map(view -> Links.valueOf(view.text())).orElse(Links.MODEL);
        Analysis now = current();
        if (page == Links.COLUMNS) {
            return actOnColumns(request);
        }
        if (now == null || Updates.isOutdated(request, now.edition())) {
            return Updates.OUTDATED;
        }
        return page == Links.MODEL ? now.act(request) : questions.act(request, now);
    }

    byte[] download(String name) {
        Analysis now = analysis;
        if (now == null) {
            throw new FloretException("there is no model yet");
        }
        return questions.download(name, now).orElseGet(() -> now.download(name));
    }

    @Override
    public void close() {
        stop();
        uploads.close();
    }

    private void stop() {
        cancel();
        questions.close();
        Optional.ofNullable(analysis).ifPresent(Analysis::close);
    }

    private void cancel() {
        Optional.ofNullable(learning).ifPresent(Task::cancel);
        learning = null;
    }

    private synchronized String columnsPage() {
        Map<String, String> changing = sections();
        String name = columns == null ? "" : columns.file().title();
        Map<String, String> sections = new LinkedHashMap<>();
        Picker picker = new Picker(name, Uploads.MOST_BYTES, Uploads.MOST_MEGABYTES, Uploads.TOO_LARGE);
        sections.put("open", Templates.render("live/open", picker));
        if (columns != null) {
            sections.put("account", changing.get("account"));
            sections.put("form", columns.form());
            sections.put("repeat", changing.get("repeat"));
        }
        Map<String, String> toolbar = new LinkedHashMap<>();
        toolbar.put("links", Links.COLUMNS.html(edition(), analysis != null));
        Stream.of("keep", "size", "learning").forEach(id -> toolbar.put(id, changing.getOrDefault(id, "")));
        return new LivePage(
                        "columns.js",
                        toolbar,
                        Map.of(),
                        changing.getOrDefault("notice", ""),
                        Map.of("top", changing.hashCode()))
                .around(new Page(name.isEmpty() ? "Open a table" : name, sections));
    }

    private synchronized Fields actOnColumns(Json request) {
        if (Updates.isOutdated(request, edition())) {
            return Updates.OUTDATED;
        }
        String action = request.get("action").text();
        if (columns != null && !action.equals("progress") && !perform(action, request, columns)) {
            return Updates.OUTDATED;
        }
        return Updates.of(sections(), learning, request).with("edition", edition(), "learnt", learnt);
    }

    /** Returns whether the page can go on with the form that it has. */
    private boolean perform(String action, Json request, Columns table) {
        notice = "";
        learnt = false;
        switch (action) {
            case "choose", "learn" -> {
                table.renew();
                boolean holds = table.choose(request);
                if (action.equals("learn") && table.preview().refusal().isEmpty()) {
                    learn(table.recipe());
                } else if (action.equals("learn")) {
                    notice = "nothing was learnt, since the table cannot be read with these choices";
                }
                return holds;
            }
            case "remedy" -> {
                table.renew();
                table.remedy(request.get("options").text());
                return false;
            }
            case "cancel" -> cancel();
            case "dismiss" -> {}
            default -> throw new IllegalArgumentException("there is no action " + Names.quote(action));
        }
        return true;
    }

    private void learn(Recipe recipe) {
        cancel();
        learning = new Task<>(progress -> Analysis.learn(recipe, parser, progress, parser.terminal()));
    }

    /** The current model, which may be one that has just been learnt. */
    private @Nullable Analysis current() {
        Task<Analysis> task = learning;
        if (task != null && task.isDone()) {
            collect(task);
        }
        return analysis;
    }

    private synchronized void collect(Task<Analysis> task) {
        if (task.equals(learning) && columns != null) {
            learning = null;
            try {
                Analysis next = task.result();
                stop();
                analysis = next;
                learnt = true;
            } catch (FloretException e) {
                notice = "no model was learnt: " + columns.file().told(e);
            }
        }
    }

    private String edition() {
        return columns == null ? NO_TABLE : columns.edition();
    }

    private Map<String, String> sections() {
        Map<String, String> sections = new LinkedHashMap<>();
        Analysis now = analysis;
        sections.put("keep", now == null ? "" : now.snapshot().keep());
        sections.put("notice", Templates.render("live/notice", Map.of("text", notice)));
        if (columns != null) {
            sections.put("learning", Templates.render("live/learn", Map.of("running", learning != null)));
            sections.putAll(columns.sections());
        }
        return sections;
    }
}
