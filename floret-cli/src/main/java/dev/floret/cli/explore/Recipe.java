package dev.floret.cli.explore;

import dev.floret.cli.edit.EditCommand;
import dev.floret.cli.options.DataOptions;
import dev.floret.cli.options.PanelOptions;
import dev.floret.cli.options.RunOptions;
import dev.floret.learn.SearchRequest;
import dev.floret.learn.SearchType;
import dev.floret.report.live.Move;
import dev.floret.staging.Parameter;
import dev.floret.staging.ScoreType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The commands that make the page's model, and leave it in a file.
 *
 * @param arguments those of learn
 * @param saved the file that the first model came from, if it was not learnt
 */
record Recipe(DataFile data, Arguments arguments, Optional<String> saved) {
    static final String MODEL = "model.json";
    private static final String BESIDE_MODEL = "edited.json";

    // A model records what these did to its rows.
    private static final List<String> RECORDED = List.of(
            "--cut", "--bin", "--ordinal", "--missing", "--recode", "--impossible", "--only-observed", "--absorbing");
    private static final List<String> SETTLED_BY_A_START =
            List.of("--start", "--search-order", "--first", "--last", "--tier", "--impossible", "--only-observed");

    String learn() {
        return line("learn", List.of(data.name()), arguments, MODEL);
    }

    /** The file that holds the model after some moves. */
    String modelAfter(List<Move> moves) {
        return moves.isEmpty() ? saved.orElse(MODEL) : result();
    }

    List<String> lines(List<Move> moves) {
        // What came before the last fresh search has left no trace.
        int fresh = moves.size() - 1;
        while (fresh >= 0 && !(moves.get(fresh) instanceof Move.Search search && !search.refines())) {
            fresh--;
        }
        if (saved.isPresent() && fresh >= 0) {
            return List.of("# Save the page's model as " + result()
                    + ": no command repeats a fresh search on a saved model's tree.");
        }
        List<Move> left = moves.subList(fresh + 1, moves.size());
        List<String> lines = new ArrayList<>();
        String model = saved.orElse(output(left, lines));
        if (saved.isEmpty()) {
            Arguments first = fresh < 0 ? arguments : searching((Move.Search) moves.get(fresh));
            lines.add(line("learn", List.of(data.name()), first, model));
        }
        while (!left.isEmpty()) {
            int edits =
                    (int) left.stream().takeWhile(Move.Edit.class::isInstance).count();
            List<Move> step = left.subList(0, Math.max(1, edits));
            left = left.subList(step.size(), left.size());
            String next = output(left, lines);
            lines.add(edits > 0 ? edit(model, step, next) : refine(model, (Move.Search) step.get(0), next));
            model = next;
        }
        return lines;
    }

    /** The options by which a verb that is given the model reads its rows. */
    Arguments readingFor(Object verb) {
        List<String> ofRows = Stream.of(new DataOptions(), new PanelOptions(), new RunOptions())
                .flatMap(options -> Parser.optionsOf(options).stream())
                .toList();
        return arguments.only(ofRows).only(Parser.optionsOf(verb)).without(RECORDED);
    }

    /** The page saves its model as {@value #MODEL}, so the first may have that name, and must not be overwritten. */
    private String result() {
        return saved.filter(file -> Path.of(file).endsWith(MODEL)).isPresent() ? BESIDE_MODEL : MODEL;
    }

    private String output(List<Move> left, List<String> lines) {
        return left.isEmpty() ? result() : "step-" + (lines.size() + 1) + ".json";
    }

    private String edit(String model, List<Move> edits, String output) {
        List<String> words = new ArrayList<>(List.of(model));
        for (Move edit : edits) {
            if (edit instanceof Move.Join join) {
                words.addAll(List.of("--join", join.variable(), join.stage(), join.other()));
            } else if (edit instanceof Move.Split split) {
                words.addAll(
                        List.of("--split", split.variable(), split.stage(), split.earlier() + "=" + split.level()));
            }
        }
        return line(
                "edit", words, Arguments.NONE.with("--data", data.name()).with(readingFor(new EditCommand())), output);
    }

    private String refine(String model, Move.Search search, String output) {
        Arguments starting = searching(search).without(SETTLED_BY_A_START).with("--start", model);
        return line("learn", List.of(data.name()), starting, output);
    }

    /** Another search keeps the score, and those settings that it has a use for. */
    private Arguments searching(Move.Search search) {
        SearchType type = SearchType.named(search.name());
        List<String> ofScores = flags(Stream.of(ScoreType.values())
                .flatMap(score -> score.parameters().stream())
                .toList());
        List<String> unused = new ArrayList<>(flags(SearchRequest.parameters()));
        unused.removeAll(flags(type.parameters()));
        unused.removeAll(ofScores);
        unused.addAll(type.choosesParents() ? List.of() : List.of("--max-parents", "--forbid"));
        unused.addAll(type == SearchType.NONE ? List.of("--scope", "--max-iter") : List.of());
        Arguments kept = arguments.without(unused).without("--search").with("--search", search.name());
        return ofScores.stream().anyMatch(arguments::has)
                ? kept.orElse(Arguments.NONE.with("--score", usualScore()))
                : kept;
    }

    private String usualScore() {
        return new SearchRequest(arguments.list("--search"), null, Map.of(), UnaryOperator.identity())
                .search()
                .defaultScore()
                .name();
    }

    private static List<String> flags(Collection<Parameter<?>> parameters) {
        return parameters.stream().map(parameter -> "--" + parameter.name()).toList();
    }

    private static String line(String verb, List<String> first, Arguments options, String output) {
        return Arguments.inShell(Stream.of(List.of("floret", verb), first, options.words(), List.of("-o", output))
                .flatMap(List::stream)
                .toList());
    }
}
