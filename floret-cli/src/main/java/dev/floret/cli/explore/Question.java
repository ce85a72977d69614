package dev.floret.cli.explore;

import dev.floret.cli.ask.EffectCommand;
import dev.floret.cli.ask.ForecastCommand;
import dev.floret.cli.ask.ProbCommand;
import dev.floret.cli.terminal.ResultVerb;
import dev.floret.data.check.Names;
import dev.floret.io.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A form of the page, as the arguments of a verb.
 *
 * @param subject what follows the model on the command line
 * @param takesRows whether the verb is given the table too
 */
record Question(Kind kind, List<String> subject, Arguments options, boolean takesRows) {
    private static final List<String> FLAGS =
            List.of("--joint", "--likeliest", "--log", "--on-treated", "--transitions");

    /** Each with the options that the page may set, none of which names a file. */
    @SuppressWarnings("ImmutableEnumChecker")
    enum Kind {
        PROB(ProbCommand::new, "--given", "--do", "--likelihood", "--joint", "--likeliest", "--log", "--level"),
        EFFECT(EffectCommand::new, "--treatment", "--control", "--adjust", "--given", "--on-treated", "--level"),
        FORECAST(ForecastCommand::new, "--given", "--ahead", "--until", "--transitions", "--level");

        final Supplier<ResultVerb> verb;
        private final List<String> options;

        Kind(Supplier<ResultVerb> verb, String... options) {
            this.verb = verb;
            this.options = List.of(options);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Question of(Json request) {
        Kind kind = Names.choice(request.get("verb").text(), List.of(Kind.values()), String::valueOf, "question");
        Map<String, Json> fields = request.get("fields").fields();
        Arguments options = Arguments.NONE;
        for (String option : kind.options) {
            List<String> values = texts(fields, option);
            if (option.equals("--adjust")) {
                options = options.withList(option, values.isEmpty() ? List.of("none") : values);
                continue;
            }
            for (String value : values) {
                options = FLAGS.contains(option) ? options.withFlag(option) : options.with(option, value);
            }
        }
        return new Question(
                kind,
                texts(fields, "subject"),
                options,
                kind != Kind.FORECAST && texts(fields, "byModel").isEmpty());
    }

    /** The words after the verb, for a model and a table by these names. */
    List<String> words(String model, String table, Recipe recipe, Arguments more) {
        Arguments all = takesRows ? options.with("--data", table).with(recipe.readingFor(kind.verb.get())) : options;
        all = all.with(recipe.arguments().only(kind == Kind.FORECAST ? List.of() : List.of("--seed")));
        List<String> words = new ArrayList<>(List.of(model));
        boolean likeOptions = subject.stream().anyMatch(word -> word.startsWith("-"));
        words.addAll(likeOptions ? List.of() : subject);
        words.addAll(all.with(more).words());
        if (likeOptions) {
            words.add("--");
            words.addAll(subject);
        }
        return words;
    }

    private static List<String> texts(Map<String, Json> fields, String name) {
        Json field = fields.get(name);
        return field == null
                ? List.of()
                : field.items().stream().map(Json::text).toList();
    }
}
