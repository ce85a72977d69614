package dev.floret.cli.explore;

import dev.floret.report.page.Templates;
import java.util.List;
import java.util.Map;

/** The three pages, and the links between them. */
enum Links {
    COLUMNS("Table", "columns"),
    MODEL("Model", "./"),
    QUESTIONS("Questions", "questions");

    private final String title;
    private final String address;

    /** @param address empty while there is nothing there */
    private record Link(String name, String address, boolean current) {}

    Links(String title, String address) {
        this.title = title;
        this.address = address;
    }

    /** @param edition of what this page is about, which its requests then name */
    String html(String edition, boolean hasModel) {
        List<Link> links = List.of(values()).stream()
                .map(page -> new Link(page.title, hasModel || page == COLUMNS ? page.address : "", page == this))
                .toList();
        return Templates.render("live/links", Map.of("view", name(), "edition", edition, "links", links));
    }
}
