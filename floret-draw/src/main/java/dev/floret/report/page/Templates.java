package dev.floret.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The page's HTML, styles and scripts. Templates escape whatever is put in them. */
public final class Templates {
    private static final String FOLDER = "/dev/floret/report/";

    // A bare carriage return would not survive in an attribute, and a level must read back as it is.
    private static final Mustache.Compiler COMPILER = Mustache.compiler()
            .withEscaper(text -> Escapers.HTML.escape(text).replace("\r", "&#13;"))
            .emptyStringIsFalse(true)
            .withLoader(name -> new StringReader(source(name + ".mustache")));
    private static final Map<String, Template> COMPILED = new ConcurrentHashMap<>();

    private Templates() {}

    public static String render(String name, Object view) {
        return COMPILED.computeIfAbsent(name, unseen -> COMPILER.compile(source(name + ".mustache")))
                .execute(view);
    }

    /** A file's text, with the line ends that a browser would give it. */
    public static String source(String name) {
        return text(Objects.requireNonNull(Templates.class.getResourceAsStream(FOLDER + name), name));
    }

    private static String text(InputStream input) {
        try (input) {
            return new String(input.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
