package dev.floret.cli.explore;

import dev.floret.data.check.Names;
import dev.floret.io.table.clean.Specs;
import dev.floret.io.table.row.Numbers;
import dev.floret.learn.SearchType;
import dev.floret.report.live.Choice;
import dev.floret.report.page.Templates;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The form that stands for some arguments of learn: the inverse of {@link Choices}. What has no control is left as text. */
final class ColumnsForm {
    private static final int EXAMPLES = 5;
    private static final Pattern RUN = Pattern.compile("(?s)(?:([^=]*)=)?(.+?)\\.\\.(.+)");

    private static final List<String> OF_COLUMNS =
            List.of("--order", "--drop", "--cut", "--missing", "--ordinal", "--levels");

    private final DataFile file;
    private final Header header;
    private final List<String> names;
    private final Preview preview;
    private final Arguments arguments;
    // Those that some control shows.
    private final Set<Arguments.Argument> shown = new HashSet<>();

    /** @param words the levels of a column of text, for the user to put in order */
    private record Column(
            String name,
            int place,
            boolean used,
            String fate,
            boolean numeric,
            String cut,
            String missing,
            boolean ordinal,
            String levels,
            String words) {}

    private record Menu(String option, String label, List<Choice> items) {}

    private record Group(String title, List<Menu> menus) {}

    private record Run(String name, List<Choice> first, List<Choice> last) {}

    /** @param more the options that no control shows */
    private record Form(
            List<Column> columns,
            List<Group> groups,
            List<Run> runs,
            boolean open,
            boolean workbook,
            String sheet,
            String where,
            String more) {}

    private record ShownFate(Preview.Fate fate, String examples, List<Remark> notes) {}

    ColumnsForm(DataFile file, Header header, Preview preview, Arguments arguments) {
        this.file = file;
        this.header = header;
        this.names = header.names();
        this.preview = preview;
        this.arguments = arguments;
    }

    /** What becomes of a column, with the advice on it, or some of its values if it is left out. */
    static String fate(String column, Header header, Preview preview) {
        Preview.Fate fate = preview.fates().getOrDefault(column, Preview.Fate.without(Preview.Kind.LEFT_OUT, ""));
        String examples = fate.levels().isEmpty() ? examples(header.valuesOf(column)) : "";
        return Templates.render("live/fate", new ShownFate(fate, examples, preview.adviceOn(column)));
    }

    private static String examples(List<String> values) {
        return values.isEmpty()
                ? ""
                : values.stream()
                        .limit(EXAMPLES)
                        .map(Names::brief)
                        .collect(Collectors.joining(", ", "(", values.size() > EXAMPLES ? ", …)" : ")"));
    }

    String html() {
        boolean any = !names.isEmpty();
        boolean workbook =
                arguments.has("--sheet") || file.name().toLowerCase(Locale.ROOT).matches(".*\\.xls.");
        // Each control takes its options, so the rest must come last.
        return Templates.render(
                "live/columns",
                new Form(
                        any ? columns() : List.of(),
                        any ? groups() : List.of(),
                        any ? runs() : List.of(),
                        workbook
                                || preview.refusal().isPresent()
                                || !arguments.without(OF_COLUMNS).equals(Arguments.NONE),
                        workbook,
                        take("--sheet", value -> true).orElse(""),
                        take("--where", value -> true).orElse(""),
                        arguments.only(argument -> !shown.contains(argument)).toString()));
    }

    private List<Column> columns() {
        Set<String> ordered = listed("--order");
        Set<String> dropped = listed("--drop");
        Set<String> ordinal = listed("--ordinal");
        Predicate<String> asked = name -> (ordered.isEmpty() || ordered.contains(name)) && !dropped.contains(name);
        Map<String, Integer> places = Names.places(names);
        return Stream.concat(ordered.stream(), names.stream())
                .distinct()
                .map(name -> new Column(
                        name,
                        places.getOrDefault(name, 0),
                        Optional.ofNullable(preview.fates().get(name))
                                .map(Preview.Fate::variable)
                                .orElse(asked.test(name)),
                        fate(name, header, preview),
                        header.hasNumbers(name),
                        header.hasNumbers(name) ? last(marks("--cut", name)) : "",
                        missing(marks("--missing", name)),
                        ordinal.contains(name),
                        last(marks("--levels", name)),
                        words(name)))
                .toList();
    }

    private String words(String column) {
        Preview.Fate fate = preview.fates().get(column);
        List<String> values = header.valuesOf(column);
        return values.size() < 3
                        || values.stream().allMatch(Numbers::looksNumeric)
                        || (fate != null && fate.kind() == Preview.Kind.CUT)
                ? ""
                : String.join(
                        values.stream().anyMatch(value -> value.contains(",")) ? " | " : ", ",
                        values.stream().sorted().toList());
    }

    private static String missing(List<String> lists) {
        return lists.size() < 2
                ? last(lists)
                : Specs.list(lists.stream()
                        .flatMap(list -> Specs.values(list).stream())
                        .toList());
    }

    private static String last(List<String> values) {
        return values.isEmpty() ? "" : values.get(values.size() - 1);
    }

    private List<Group> groups() {
        List<Choice> gaps = List.of(
                new Choice("", "keep those rows"),
                new Choice("drop", "leave those rows out"),
                new Choice("level", "make them a level"));
        List<Choice> searches = Stream.of(SearchType.values())
                .map(type ->
                        new Choice(type == SearchType.AUTO ? "" : type.toString(), type + ": " + type.description()))
                .toList();
        List<Choice> counts = new ArrayList<>(columnsOr("a Freq or count column, if any"));
        counts.add(1, new Choice("none", "none"));
        return List.of(
                new Group(
                        "The model",
                        List.of(
                                menu("--target", "Outcome to predict", columnsOr("none")),
                                menu("--gaps", "Values not recorded", gaps),
                                menu("--search", "Search", searches))),
                new Group(
                        "Counts and survey design",
                        List.of(
                                menu("--count", "Counts", counts),
                                menu("--weight", "Weights", columnsOr("none")),
                                menu("--strata", "Strata", columnsOr("none")),
                                menu("--cluster", "Clusters", columnsOr("none")))),
                new Group(
                        "A panel with a row for each person and wave",
                        List.of(menu("--id", "Person", columnsOr("none")), menu("--time", "Wave", columnsOr("none")))));
    }

    private List<Run> runs() {
        List<Run> runs = new ArrayList<>();
        for (String text : arguments.values("--waves")) {
            Matcher run = RUN.matcher(text);
            if (run.matches() && names.contains(run.group(2)) && names.contains(run.group(3))) {
                take("--waves", text::equals);
                runs.add(run(run.group(1) == null ? "" : run.group(1), run.group(2), run.group(3)));
            }
        }
        return runs.isEmpty() ? List.of(run("", "", "")) : runs;
    }

    private Run run(String name, String first, String last) {
        return new Run(name, items(columnsOr("none"), first), items(columnsOr("none"), last));
    }

    private Menu menu(String option, String label, List<Choice> choices) {
        Optional<String> chosen = take(
                option,
                value -> choices.stream().anyMatch(choice -> choice.value().equals(value)));
        return new Menu(option, label, items(choices, chosen.orElse("")));
    }

    private static List<Choice> items(List<Choice> choices, String chosen) {
        return choices.stream().map(choice -> choice.given(chosen)).toList();
    }

    private List<Choice> columnsOr(String none) {
        return Stream.concat(Stream.of(new Choice("", none)), names.stream().map(name -> new Choice(name, name)))
                .toList();
    }

    /** The columns that an option lists. */
    private Set<String> listed(String option) {
        shown.addAll(arguments.only(List.of(option)).all());
        Set<String> listed = new LinkedHashSet<>();
        for (int place : Names.match(arguments.list(option), names)) {
            if (place >= 0) {
                listed.add(names.get(place));
            }
        }
        return listed;
    }

    /** What an option says of one column, as in age=18,45. */
    private List<String> marks(String option, String column) {
        List<String> marks = new ArrayList<>();
        for (String value : arguments.values(option)) {
            if (value.startsWith(column + "=")) {
                take(option, value::equals);
                marks.add(value.substring(column.length() + 1));
            }
        }
        return marks;
    }

    /** The first value of an option that a control can show. */
    private Optional<String> take(String option, Predicate<String> fits) {
        Optional<String> value = arguments.values(option).stream().filter(fits).findFirst();
        shown.add(new Arguments.Argument(option, value));
        return value;
    }
}
