package dev.floret.cli.bridge;

import dev.floret.cli.terminal.Flags;
import dev.floret.remedy.Option;
import dev.floret.remedy.Remedy;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a caller's language spells the command line's options. */
enum Language {
    R("%s = %s", "list(%s = %s)", "TRUE", "arguments", Map.of("convert", "write_model")),
    PYTHON("%s=%s", "{%s: %s}", "True", "options", Map.of("convert", "save", "from", "from_", "lambda", "lambda_"));

    private static final Set<Option> SWITCHES = Set.of(Option.IGNORE_CASE, Option.NO_SCORES, Option.NO_SKIP_LOGIC);
    // What else stands in quotes is the user's own text.
    private static final Pattern SHELL_WORDS = Pattern.compile(
            "(?<![\\w-])(?:--([a-z][a-z-]*)( none\\b)?|(-o)\\b|'floret (\\w+)( --help)?'|'[^']*'|\"[^\"]*\")");
    private static final Pattern STREAMS = Pattern.compile(" (- |Default: standard output|For -,)[^.]*\\.");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d*[1-9])?");

    private final String argument;
    private final String pair;
    private final String truth;
    private final String help;

    @SuppressWarnings("ImmutableEnumChecker") // Made by Map.of.
    private final Map<String, String> renamed;

    Language(String argument, String pair, String truth, String help, Map<String, String> renamed) {
        this.argument = argument;
        this.pair = pair;
        this.truth = truth;
        this.help = help;
        this.renamed = renamed;
    }

    /** The argument for an option such as {@code --search-order}. */
    String name(String flag) {
        String name = flag.replaceFirst("^--", "").replace('-', '_');
        return renamed.getOrDefault(name, name);
    }

    String spell(Remedy remedy) {
        if (remedy.option() == Option.HEAP) {
            return Flags.of(remedy);
        }
        String name = name(remedy.option().label());
        if (SWITCHES.contains(remedy.option())) {
            return format(argument, name, truth);
        }
        if (remedy.column().isEmpty() && remedy.value().isEmpty()) {
            return "`" + name + "`";
        }
        String value = remedy.column().isEmpty()
                ? literal(remedy.value())
                : remedy.value().isEmpty()
                        ? quoted(remedy.column())
                        : format(pair, quoted(remedy.column()), literal(remedy.value()));
        return format(argument, name, value);
    }

    /** A verb's own message, with the options and verbs that it names as this language has them. */
    String respell(String message) {
        return SHELL_WORDS.matcher(message).replaceAll(found -> Matcher.quoteReplacement(respell(found)));
    }

    private String respell(MatchResult found) {
        String flag = found.group(3) == null ? found.group(1) : "output";
        String verb = found.group(4);
        if (flag != null) {
            return found.group(2) == null ? "`" + name(flag) + "`" : format(argument, name(flag), quoted("none"));
        }
        if (verb == null) {
            return found.group();
        }
        return found.group(5) == null ? name(verb) + "()" : help + "(" + quoted(name(verb)) + ")";
    }

    /** An option's line of help, less what holds only in a shell. */
    String describe(String help) {
        return respell(STREAMS.matcher(help).replaceAll("").replace("It may repeat.", "It takes several."));
    }

    private static String literal(String value) {
        return NUMBER.matcher(value).matches() ? value : quoted(value);
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    private static String format(String form, String first, String second) {
        return String.format(Locale.ROOT, form, first, second);
    }
}
