package dev.floret.cli.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import dev.floret.io.json.JsonText;
import dev.floret.report.live.LivePage;
import dev.floret.report.live.Task;
import dev.floret.report.page.Page;
import dev.floret.report.page.Templates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The questions that were put to the models of one table, with their answers and the commands that repeat them all. */
final class QuestionsPage implements AutoCloseable {
    private static final String SCRIPT = "commands.txt";
    private static final int MOST_ANSWERS = 100;

    private final Parser parser;
    private final Uploads scratch;
    private final NavigableMap<Integer, Answer> answers = new TreeMap<>();
    private int asked;
    private @Nullable Task<Answer> running;
    private String refusal = "";

    private record Shown(int number, boolean current, Answer answer) {}

    /** @param variables with their levels, as JSON */
    private record Forms(String name, String variables, Analysis.Snapshot model) {}

    QuestionsPage(Parser parser, Uploads scratch) {
        this.parser = parser;
        this.scratch = scratch;
    }

    synchronized String page(Analysis analysis) {
        Analysis.Snapshot model = analysis.snapshot();
        List<Fields> variables = model.variables().stream()
                .map(variable -> Fields.of("name", variable.name(), "levels", variable.labels()))
                .toList();
        String title = analysis.recipe().data().title();
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put(
                "ask",
                Templates.render("live/ask", new Forms(title, new String(JsonText.bytes(variables), UTF_8), model)));
        Map<String, String> changing = sections(analysis);
        sections.putAll(changing);
        Map<String, String> toolbar = new LinkedHashMap<>();
        toolbar.put("links", Links.QUESTIONS.html(analysis.edition(), true));
        toolbar.put("keep", sections.remove("keep"));
        return new LivePage("questions.js", toolbar, Map.of(), "", Map.of("top", changing.hashCode()))
                .around(new Page(title, sections));
    }

    synchronized Fields act(Json request, Analysis analysis) {
        String action = request.get("action").text();
        switch (action) {
            case "ask" -> ask(Question.of(request), analysis);
            case "remove" ->
                answers.remove(Integer.valueOf(request.get("number").text()));
            case "cancel" -> close();
            case "progress" -> collect(analysis.recipe().data());
            default -> throw new IllegalArgumentException("there is no action " + Names.quote(action));
        }
        return Updates.of(sections(analysis), running, request);
    }

    /** The commands, or an answer's table or picture; empty for any other name. */
    synchronized Optional<byte[]> download(String name, Analysis analysis) {
        Map<String, String> files = new LinkedHashMap<>();
        answers.forEach((number, answer) -> {
            files.put("answer-" + number + ".csv", answer.table());
            files.put("answer-" + number + ".svg", answer.picture());
        });
        return Optional.ofNullable(name.equals(SCRIPT) ? script(recipe(analysis)) + "\n" : files.get(name))
                .map(text -> text.getBytes(UTF_8));
    }

    @Override
    public synchronized void close() {
        if (running != null) {
            running.cancel();
            running = null;
        }
    }

    private void ask(Question question, Analysis analysis) {
        if (running != null) {
            throw new FloretException("a question is being answered; wait for it, or cancel it");
        }
        if (answers.size() >= MOST_ANSWERS) {
            throw new FloretException("the page holds " + MOST_ANSWERS + " answers, the limit; remove some");
        }
        Analysis.Snapshot model = analysis.snapshot();
        refusal = "";
        running = new Task<>(progress -> Answer.to(question, analysis.recipe(), model, parser, scratch));
    }

    private void collect(DataFile file) {
        Task<Answer> task = running;
        if (task != null && task.isDone()) {
            running = null;
            try {
                Answer answer = task.result();
                answers.put(++asked, answer);
            } catch (FloretException e) {
                refusal = file.told(e);
            }
        }
    }

    private Map<String, String> sections(Analysis analysis) {
        List<String> recipe = recipe(analysis);
        List<Shown> shown = new ArrayList<>();
        answers.descendingMap()
                .forEach((number, answer) ->
                        shown.add(new Shown(number, answer.recipe().equals(recipe), answer)));
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("keep", analysis.snapshot().keep());
        sections.put(
                "answers",
                Templates.render(
                        "live/answers", Map.of("running", running != null, "refusal", refusal, "answers", shown)));
        sections.put("repeat", Templates.render("live/repeat", Map.of("commands", script(recipe), "file", SCRIPT)));
        return sections;
    }

    private static List<String> recipe(Analysis analysis) {
        return analysis.recipe().lines(analysis.snapshot().moves());
    }

    /** Each question after the commands that make its model, and last those that make the current one. */
    private String script(List<String> current) {
        List<String> lines = new ArrayList<>();
        List<String> made = List.of();
        for (Answer answer : answers.values()) {
            lines.addAll(answer.recipe().equals(made) ? List.of() : answer.recipe());
            lines.add(answer.command());
            made = answer.recipe();
        }
        lines.addAll(current.equals(made) ? List.of() : current);
        return String.join("\n", lines);
    }
}
