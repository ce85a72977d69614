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
 * @param controls those of an exploration; none in a report
 */
public record Page(String title, Map<String, String> sections, PageControls controls) {
    private static final List<String> STYLES = List.of("report.css", "figures.css", "stages.css", "print.css");

    public Page(String title, Map<String, String> sections) {
        this(title, sections, PageControls.NONE);
    }

    public String html() {
        return Templates.render("page", this);
    }

    boolean isLive() {
        return !controls.equals(PageControls.NONE);
    }

    String style() {
        return STYLES.stream().map(Templates::source).collect(Collectors.joining()) + controls.style();
    }

    List<String> scripts() {
        return Stream.of(Templates.source("figures.js"), Templates.source("report.js"), controls.script())
                .filter(script -> !script.isEmpty())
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
