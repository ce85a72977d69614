package dev.floret.cli.explore;

import dev.floret.cli.Verbs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Options of a verb, as they would be typed. Immutable. */
record Arguments(List<Argument> all) {
    static final Arguments NONE = new Arguments(List.of());

    /** @param value empty for an option that takes none */
    record Argument(String option, Optional<String> value) {
        Stream<String> words() {
            return value.filter(text -> text.startsWith("-"))
                    .map(text -> Stream.of(option + "=" + text))
                    .orElseGet(() -> Stream.concat(Stream.of(option), value.stream()));
        }
    }

    static Arguments of(ParseResult parsed) {
        List<Argument> all = new ArrayList<>();
        for (OptionSpec option : parsed.matchedOptionsSet()) {
            if (option.arity().max() == 0) {
                all.add(new Argument(option.longestName(), Optional.empty()));
            } else {
                option.originalStringValues()
                        .forEach(value -> all.add(new Argument(option.longestName(), Optional.of(value))));
            }
        }
        return new Arguments(all);
    }

    Arguments with(String option, String value) {
        return with(new Arguments(List.of(new Argument(option, Optional.of(value)))));
    }

    Arguments withFlag(String option) {
        return with(new Arguments(List.of(new Argument(option, Optional.empty()))));
    }

    Arguments with(Arguments more) {
        return new Arguments(
                Stream.concat(all.stream(), more.all.stream()).distinct().toList());
    }

    /** With an option that takes several columns, if there are any. */
    Arguments withList(String option, List<String> columns) {
        return columns.isEmpty()
                ? this
                : with(
                        option,
                        columns.stream()
                                .map(name -> name.replace(",", Verbs.ESCAPED_COMMA))
                                .collect(Collectors.joining(",")));
    }

    /** These, and those of some others whose options are not among them. */
    Arguments orElse(Arguments others) {
        return with(others.only(argument -> !has(argument.option)));
    }

    Arguments only(Predicate<Argument> wanted) {
        return new Arguments(all.stream().filter(wanted).toList());
    }

    Arguments only(Collection<String> options) {
        return only(argument -> options.contains(argument.option));
    }

    Arguments without(Collection<String> options) {
        return only(argument -> !options.contains(argument.option));
    }

    Arguments without(String... options) {
        return without(Set.of(options));
    }

    boolean has(String option) {
        return all.stream().anyMatch(argument -> argument.option.equals(option));
    }

    List<String> values(String option) {
        return only(Set.of(option)).all.stream()
                .flatMap(argument -> argument.value.stream())
                .toList();
    }

    /** The columns of an option that takes several. */
    List<String> list(String option) {
        return values(option).stream()
                .flatMap(value -> Stream.of(value.split(Verbs.BETWEEN_NAMES)))
                .map(name -> name.replace(Verbs.ESCAPED_COMMA, ","))
                .toList();
    }

    List<String> words() {
        return all.stream().flatMap(Argument::words).toList();
    }

    /** As a shell takes them. */
    @Override
    public String toString() {
        return inShell(words());
    }

    static String inShell(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w./:=,+-]+") ? word : "'" + word.replace("'", "'\"'\"'") + "'")
                .collect(Collectors.joining(" "));
    }
}
