package dev.floret.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The document around the sections. It holds all that it needs, and its policy lets it run no other script and
 * ask nothing of any other place.
 *
 * @param sections the HTML of each by its id, in order
 * @param panel the same for the controls of an exploration; none in a report
 * @param state what the script of an exploration starts from, as the data attributes of the panel
 */
public record Page(String title, Map<String, String> sections, Map<String, String> panel, Map<String, String> state) {
    private static final List<String> STYLES = List.of("report.css", "figures.css", "stages.css", "print.css");

    public Page(String title, Map<String, String> sections) {
        this(title, sections, Map.of(), Map.of());
    }

    public String html() {
        return Templates.render("page", this);
    }

    boolean isLive() {
        return !panel.isEmpty();
    }

    String style() {
        return STYLES.stream().map(Templates::source).collect(Collectors.joining())
                + (isLive() ? Templates.source("explore.css") : "");
    }

    List<String> scripts() {
        return (isLive() ? Stream.of("figures.js", "report.js", "explore.js") : Stream.of("figures.js", "report.js"))
                .map(Templates::source)
                .toList();
    }

    String policy() {
        return "default-src 'none'; base-uri 'none'; img-src data:; style-src 'unsafe-inline'; script-src "
                + scripts().stream().map(Page::hash).collect(Collectors.joining(" "))
                + (isLive() ? "; connect-src 'self'" : "");
    }

    private static String hash(String script) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
