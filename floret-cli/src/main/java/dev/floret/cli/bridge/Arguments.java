package dev.floret.cli.bridge;

import dev.floret.cli.terminal.OptionFiles;
import dev.floret.data.check.Names;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.JsonText;
import dev.floret.io.table.clean.Specs;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Spells a caller's values as the words that a verb parses. The form of an option's value is read off its label in the
 * help, so no option is named here.
 */
final class Arguments {
    private static final String JSON = "--json";
    private static final Set<String> FOR_THE_SHELL = Set.of("--help", JSON, OptionFiles.FLAG);
    // A=x,B=y takes several conditions as one value.
    private static final Pattern COMBINATION = Pattern.compile("\\w+=\\w+,\\w+=\\w+");
    // A,B takes several names as one value.
    private static final Pattern GROUP = Pattern.compile("\\w+,\\w+");
    // What follows the column in the options that clean a table: x|y, or a code.
    private static final Pattern VALUES_TO_CLEAN = Pattern.compile("\\w+\\|\\w+|]CODE");
    // 18,45,65 are cut points.
    private static final Pattern POINTS = Pattern.compile("\\d+(,\\d+)+");
    private static final Pattern SIGN = Pattern.compile("[=:]");

    private final CommandSpec verb;
    private final Language language;
    private final Session session;

    Arguments(CommandSpec verb, Language language, Session session) {
        this.verb = verb;
        this.language = language;
        this.session = session;
        // The caller has lists, so a comma in a name is no separator.
        for (OptionSpec option : List.copyOf(verb.options())) {
            if (!option.splitRegex().isEmpty()) {
                verb.remove(option).addOption(option.toBuilder().splitRegex("").build());
            }
        }
    }

    static List<OptionSpec> options(CommandSpec verb) {
        return verb.options().stream()
                .filter(option -> !FOR_THE_SHELL.contains(option.longestName()))
                .toList();
    }

    String[] words(List<?> positional, Wire.Pairs named) {
        List<String> subjects = positional.stream()
                .filter(Objects::nonNull)
                .flatMap(value -> values(value, "").stream())
                .toList();
        // Some results hold more for a program than they show to people.
        List<String> words = new ArrayList<>(verb.findOption(JSON) == null ? List.of() : List.of(JSON));
        for (Wire.Pair pair : named.all()) {
            OptionSpec option =
                    Names.choice(pair.name(), options(verb), known -> language.name(known.longestName()), "argument");
            if (pair.value() != null) {
                add(option, pair.value(), words);
            }
        }
        words.add("--");
        words.addAll(subjects);
        return words.toArray(String[]::new);
    }

    private void add(OptionSpec option, Object value, List<String> words) {
        String flag = option.longestName();
        int arity = option.arity().max();
        if (arity == 0) {
            if (!(value instanceof Boolean given)) {
                throw new IllegalArgumentException(flag + " is either true or false");
            }
            words.addAll(given ? List.of(flag) : List.of());
        } else if (arity > 1) {
            for (Object group : groups(value)) {
                if (!(group instanceof List<?> parts && parts.size() == arity)) {
                    throw new IllegalArgumentException(flag + " takes " + arity + " values: " + option.paramLabel());
                }
                words.add(flag);
                parts.forEach(part -> words.add(String.join(",", values(part, ""))));
            }
        } else {
            List<String> values = meansNone(value, option) ? List.of("none") : values(value, option.paramLabel());
            if (values.size() > 1 && !option.isMultiValue()) {
                throw new IllegalArgumentException(flag + " takes "
                        + (option.paramLabel().equals("COLUMN") ? "the name of one column" : "one value")
                        + ", not " + values.size() + " values");
            }
            values.forEach(text -> words.add(flag + "=" + text));
        }
    }

    /** Where 'none' differs from the default, an empty list of confounders or the like must not fall back on that. */
    private static boolean meansNone(Object value, OptionSpec option) {
        return (value.equals(List.of()) || value.equals(false))
                && String.join(" ", option.description()).contains(", or 'none'");
    }

    /** A list of lists is several groups, and anything else is one. */
    private static List<?> groups(Object value) {
        return value instanceof List<?> items && items.stream().allMatch(List.class::isInstance)
                ? items
                : List.of(value);
    }

    /** The text of each time that an option with this label is given. */
    private List<String> values(@Nullable Object value, String label) {
        if (value instanceof List<?> items) {
            return GROUP.matcher(label).matches()
                    ? groups(items).stream()
                            .map(group -> String.join(",", values(group, "")))
                            .toList()
                    : items.stream()
                            .flatMap(item -> values(item, label).stream())
                            .toList();
        }
        if (value instanceof Wire.Pairs pairs) {
            List<String> terms =
                    pairs.all().stream().flatMap(pair -> terms(pair, label)).toList();
            return COMBINATION.matcher(label).matches() && !terms.isEmpty() ? List.of(String.join(",", terms)) : terms;
        }
        return List.of(word(value));
    }

    /** Each name is followed by the label's next sign, so that {A: {new: [x, y]}} under COLUMN:NEW=A|B is A:new=x|y. */
    private Stream<String> terms(Wire.Pair pair, String label) {
        if (pair.name().isEmpty()) {
            return values(pair.value(), label).stream();
        }
        Matcher sign = SIGN.matcher(label);
        boolean signed = sign.find();
        String head = pair.name() + (signed ? sign.group() : "=");
        String rest = signed ? label.substring(sign.end()) : "";
        if (pair.value() instanceof Wire.Pairs inner) {
            List<String> terms =
                    inner.all().stream().flatMap(each -> terms(each, rest)).toList();
            return rest.contains(",")
                    ? Stream.of(head + String.join(",", terms))
                    : terms.stream().map(head::concat);
        }
        List<String> items = values(pair.value(), "");
        if (head.endsWith(":")) {
            return items.stream().map(head::concat);
        }
        if (POINTS.matcher(rest).matches()) {
            // cut() in R and in pandas needs infinite ends, which go without saying here.
            return Stream.of(head
                    + items.stream()
                            .filter(point -> !point.endsWith("Infinity"))
                            .collect(Collectors.joining(",")));
        }
        if (rest.contains("..")) {
            return Stream.of(head + String.join(",", items));
        }
        return Stream.of(head + (VALUES_TO_CLEAN.matcher(rest).matches() ? toClean(items) : anyOf(items)));
    }

    /** Cleaning splits values at bars or, if there is none, at commas. */
    private String toClean(List<String> values) {
        for (String value : values) {
            if (value.contains("|") && session.holdsLevelWith(value)) {
                throw new IllegalArgumentException(Names.quote(value)
                        + " would be split at its bar; give a list for several values, or rename this one in the data");
            }
        }
        return Specs.list(values);
    }

    /** A question matches the longest level, so a space keeps the levels a and b from being read as a level a|b. */
    private String anyOf(List<String> levels) {
        return String.join(levels.size() > 1 && session.holdsLevelWith("|") ? "| " : "|", levels);
    }

    private String word(@Nullable Object value) {
        if (value instanceof DataFrame frame) {
            return session.hold(frame);
        }
        if (value instanceof Wire.SavedModel model) {
            return session.hold(model);
        }
        if (value instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return JsonText.of(number);
        }
        if (value == null || value instanceof Wire.Call) {
            throw new IllegalArgumentException((value == null ? "a missing value" : "an object of the Java library")
                    + " cannot stand in an option");
        }
        return value.toString();
    }
}
