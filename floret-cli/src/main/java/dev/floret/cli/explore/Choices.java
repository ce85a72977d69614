package dev.floret.cli.explore;

import dev.floret.cli.learn.LearnOptions;
import dev.floret.cli.terminal.OptionFiles;
import dev.floret.data.check.Names;
import dev.floret.io.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the form of a table's columns into the arguments of learn, as few as will do. */
final class Choices {
    /** The options that name a column which is then no variable. */
    static final List<String> ROLES = List.of("--count", "--weight", "--strata", "--cluster", "--id", "--time");

    private static final List<String> SINGLE = Stream.concat(
                    ROLES.stream(), Stream.of("--target", "--gaps", "--search", "--sheet", "--where"))
            .toList();

    private final Parser parser;
    // What Floret has been seen to do unasked. Whether it does so again depends on which other columns are read.
    private final Set<String> usuallyLeftOut = new HashSet<>();
    private final Set<String> usuallyCut = new HashSet<>();
    private final Set<String> usualCount = new HashSet<>();
    private final boolean beganInOrder;

    Choices(Parser parser, Arguments first) {
        this.parser = parser;
        this.beganInOrder = first.has("--order");
    }

    void learnFrom(Preview preview, Arguments arguments) {
        preview.fates().forEach((name, fate) -> {
            if (fate.kind() == Preview.Kind.LEFT_OUT_BY_FLORET) {
                usuallyLeftOut.add(name);
            } else if (fate.kind() == Preview.Kind.COUNT && !arguments.has("--count")) {
                usualCount.add(name);
            } else if (fate.kind() == Preview.Kind.CUT
                    && Stream.concat(arguments.values("--cut").stream(), arguments.list("--bin").stream())
                            .noneMatch(cut -> cut.startsWith(name + "="))) {
                usuallyCut.add(name);
            }
        });
    }

    /** @param before the arguments that the form was last known to stand for */
    Arguments of(Json form, Header header, Arguments before) {
        Arguments single = Arguments.NONE;
        for (Map.Entry<String, Json> option : form.get("options").fields().entrySet()) {
            String value = option.getValue().text();
            Names.choice(option.getKey(), SINGLE, String::valueOf, "option");
            single = value.isBlank() ? single : single.with(option.getKey(), value);
        }
        Arguments marks = single.with(typed(form.get("more").text(), before));
        for (Json run : form.get("runs").items()) {
            String first = run.get("first").text();
            String last = run.get("last").text();
            String name = run.get("name").text().strip();
            if (!first.isEmpty() && !last.isEmpty()) {
                marks = marks.with("--waves", (name.isEmpty() ? "" : name + "=") + first + ".." + last);
            }
        }
        List<Json> columns = form.get("columns").items();
        return columns.isEmpty() ? marks : ofColumns(columns, header, marks).with(marks);
    }

    /** Options as the user typed them. The page may not name files of this machine. */
    Arguments typed(String text, Arguments before) {
        Arguments typed = Arguments.of(parser.parse(new LearnOptions(), OptionFiles.words(text)));
        for (String start : typed.values("--start")) {
            if (!start.matches("(?is)full|indep|\\s*\\[.*")
                    && !before.values("--start").contains(start)) {
                throw new IllegalArgumentException(
                        "give a file for --start when you start floret explore, not in the page");
            }
        }
        return typed;
    }

    private Arguments ofColumns(List<Json> columns, Header header, Arguments marks) {
        Set<String> roles = new HashSet<>();
        ROLES.forEach(option -> roles.addAll(marks.values(option)));
        if (!marks.has("--count")) {
            roles.addAll(usualCount);
        }
        List<Json> ticked = columns.stream()
                .filter(column -> column.get("used").bool() && !roles.contains(name(column)))
                .toList();
        if (ticked.isEmpty()) {
            throw new IllegalArgumentException("tick the columns to use");
        }
        List<String> used = ticked.stream().map(Choices::name).toList();
        Arguments selection = selection(
                used,
                header.names().stream().filter(name -> !roles.contains(name)).toList());
        Arguments arguments = selection;
        List<String> ordinal = new ArrayList<>();
        for (Json column : ticked) {
            String name = name(column);
            String cut = column.get("cut").text().strip();
            boolean pinned = cut.isEmpty()
                    && usuallyCut.contains(name)
                    && !selection.equals(Arguments.NONE)
                    && !marks.has("--waves")
                    && marks.list("--bin").stream().noneMatch(bin -> bin.startsWith(name + "="));
            arguments = withMark(arguments, "--cut", name, pinned ? "auto" : cut);
            arguments =
                    withMark(arguments, "--missing", name, column.get("missing").text());
            arguments =
                    withMark(arguments, "--levels", name, column.get("levels").text());
            if (column.get("ordinal").bool()) {
                ordinal.add(name);
            }
        }
        return arguments.withList("--ordinal", ordinal);
    }

    /** Nothing for the usual columns in the usual order, a short list of those to drop, or else the order. */
    private Arguments selection(List<String> used, List<String> available) {
        Set<String> wanted = Set.copyOf(used);
        List<String> dropped =
                available.stream().filter(name -> !wanted.contains(name)).toList();
        boolean needsOrder = beganInOrder
                || used.stream().anyMatch(usuallyLeftOut::contains)
                || !available.stream().filter(wanted::contains).toList().equals(used);
        if (!needsOrder && usuallyLeftOut.containsAll(dropped)) {
            return Arguments.NONE;
        }
        return needsOrder || dropped.size() > used.size()
                ? Arguments.NONE.withList("--order", used)
                : Arguments.NONE.withList("--drop", dropped);
    }

    private static Arguments withMark(Arguments arguments, String option, String column, String value) {
        return value.isBlank() ? arguments : arguments.with(option, column + "=" + value.strip());
    }

    private static String name(Json column) {
        return column.get("name").text();
    }
}
