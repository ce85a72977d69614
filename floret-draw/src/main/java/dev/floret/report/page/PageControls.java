package dev.floret.report.page;

/** What a live page adds to a report: HTML above and below the sections, a style sheet and a script. */
public record PageControls(String above, String below, String style, String script) {
    public static final PageControls NONE = new PageControls("", "", "", "");
}
