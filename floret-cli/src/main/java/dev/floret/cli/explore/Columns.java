package dev.floret.cli.explore;

import dev.floret.data.FloretException;
import dev.floret.io.json.Json;
import dev.floret.report.page.Templates;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table, the user's choices about its columns, and what Floret would make of them. For one thread at a time. */
final class Columns {
    private final DataFile file;
    private final Parser parser;
    private final Choices choices;
    private Arguments arguments;
    private Header header = Header.NONE;
    private @Nullable Preview preview;
    private boolean everRead;
    private String edition = UUID.randomUUID().toString();

    Columns(DataFile file, Arguments arguments, Parser parser) {
        this.file = file;
        this.arguments = arguments;
        this.parser = parser;
        this.choices = new Choices(parser, arguments);
    }

    DataFile file() {
        return file;
    }

    /** Changes with each choice, so that another tab knows that its form is out of date. */
    String edition() {
        return edition;
    }

    Recipe recipe() {
        return new Recipe(file, arguments, Optional.empty());
    }

    /** Takes the whole form. Returns whether the page can go on with the form that it has. */
    boolean choose(Json form) {
        preview();
        List<String> names = header.names();
        boolean wasEverRead = everRead;
        change(() -> choices.of(form, header, arguments));
        return names.equals(header.names()) && wasEverRead == everRead;
    }

    /** Takes options that a note offered, in place of any that they contradict. */
    void remedy(String options) {
        change(() -> {
            Arguments more = choices.typed(options, arguments);
            boolean repeats = List.of("--missing", "--cut", "--drop", "--recode", "--levels").stream()
                    .anyMatch(more::has);
            return repeats ? arguments.with(more) : more.orElse(arguments);
        });
    }

    Preview preview() {
        if (preview == null) {
            change(() -> arguments);
        }
        return Objects.requireNonNull(preview);
    }

    String form() {
        Preview now = preview();
        return new ColumnsForm(file, header, now, arguments).html();
    }

    /** The parts of the page that follow the form, by id. */
    Map<String, String> sections() {
        Preview now = preview();
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("account", Templates.render("live/account", now));
        sections.put("repeat", Templates.render("live/command", now.refusal().isEmpty() ? recipe().learn() : ""));
        sections.put("size", Templates.render("live/size", now));
        List<String> names = header.names();
        for (int place = 0; place < names.size(); place++) {
            sections.put("fate-" + place, ColumnsForm.fate(names.get(place), header, now));
        }
        return sections;
    }

    private void change(Supplier<Arguments> wanted) {
        try {
            Arguments next = wanted.get();
            if (preview != null && preview.refusal().isEmpty() && next.equals(arguments)) {
                return;
            }
            boolean sameFormat = next.only(Header.FORMAT).equals(arguments.only(Header.FORMAT));
            arguments = next;
            if (!sameFormat || header.equals(Header.NONE)) {
                // If the file cannot be read so, the old columns must not stay.
                header = Header.NONE;
                header = Header.of(file, arguments, parser);
            }
            preview = Preview.of(file, arguments, parser);
            choices.learnFrom(preview, arguments);
            everRead = true;
        } catch (FloretException | IllegalArgumentException | UncheckedIOException e) {
            preview = Preview.refused(e, file);
        }
    }

    /** Marks the forms of all other tabs as out of date. */
    void renew() {
        edition = UUID.randomUUID().toString();
    }
}
