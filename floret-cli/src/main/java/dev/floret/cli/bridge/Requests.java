package dev.floret.cli.bridge;

import dev.floret.cli.Verbs;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.io.result.ResultTable;
import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Answers one request, which holds the caller's "folder" and one of:
 *
 * <ul>
 *   <li>"verb", with its "arguments" and "options", to run it;
 *   <li>"overview", a model to describe;
 *   <li>"facts", a model whose {@link ModelFacts} to give;
 *   <li>"open", the name of a model's file;
 *   <li>"help", a verb whose options to list;
 *   <li>"call", of the library.
 * </ul>
 *
 * Any number of messages with a "note" or a line of "progress" come before the last, with a "value" or an "error".
 */
record Requests(Language language, Consumer<Fields> caller) {
    void answer(Wire.Pairs request) {
        Path folder = Path.of(request.get("folder", String.class).orElse(""));
        Session session = new Session(new ByteArrayOutputStream(), folder, language, caller);
        Fields last;
        try {
            last = Fields.of("value", value(request, session));
        } catch (UnmatchedArgumentException e) {
            last = Fields.of(
                    "error",
                    language.respell(Names.list(e.getUnmatched()) + " needs the name of an argument; see 'floret "
                            + request.get("verb", String.class).orElseThrow() + " --help'"));
        } catch (ParameterException e) {
            last = Fields.of(
                    "error",
                    language.respell(String.valueOf(e.getMessage()).replaceAll("'(--[a-z-]+)(=\\S+)?'", "$1")));
        } catch (IllegalArgumentException | FloretException | UncheckedIOException e) {
            last = Fields.of("error", language.respell(FloretException.noteOf(e).spell(session::spell)));
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            last = Fields.of("error", Terminal.unexpected(e));
        }
        session.progress().clear();
        caller.accept(last);
    }

    private @Nullable Object value(Wire.Pairs request, Session session) {
        Optional<Wire.Call> call = request.get("call", Wire.Call.class);
        if (call.isPresent()) {
            return LibraryCalls.run(call.get(), session);
        }
        Optional<String> help = request.get("help", String.class);
        if (help.isPresent()) {
            return help(Verbs.named(help.get()).getCommandSpec());
        }
        Optional<Wire.SavedModel> subject = request.get("facts", Wire.SavedModel.class);
        if (subject.isPresent()) {
            return ModelFacts.of(Models.open(subject.get()));
        }
        Optional<String> file = request.get("open", String.class);
        if (file.isPresent()) {
            return Models.read(session.resolve(file.get()));
        }
        request.get("overview", Wire.SavedModel.class)
                .ifPresentOrElse(model -> session.print(Models.overview(model), false), () -> run(request, session));
        return session.reply();
    }

    private void run(Wire.Pairs request, Session session) {
        CommandLine verb =
                Verbs.named(request.get("verb", String.class).orElseThrow()).setAllowOptionsAsOptionParameters(true);
        String[] words = new Arguments(verb.getCommandSpec(), language, session)
                .words(
                        request.get("arguments", List.class).orElse(List.of()),
                        request.get("options", Wire.Pairs.class).orElse(Wire.Pairs.NONE));
        Verbs.run(Verbs.parse(verb, session, words), session);
    }

    private DataFrame help(CommandSpec verb) {
        return ResultTable.of("options", Arguments.options(verb))
                .text("argument", option -> language.name(option.longestName()))
                .text("value", option -> option.arity().max() == 0 ? "" : option.paramLabel())
                .text("meaning", option -> language.describe(String.join(" ", option.description())))
                .frame();
    }
}
