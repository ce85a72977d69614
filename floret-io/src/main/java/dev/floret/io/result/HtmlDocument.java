package dev.floret.io.result;

import dev.floret.io.Decimals;
import dev.floret.remedy.Note;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gathers a result as paragraphs and tables of HTML. */
final class HtmlDocument implements Document {
    private static final Pattern INTERVAL = Pattern.compile("\\[[-\\d.e]+, [-\\d.e]+]");

    private final StringBuilder html = new StringBuilder();

    @Override
    public void line(String text) {
        if (!text.isEmpty()) {
            html.append("<p>").append(escaped(text)).append("</p>\n");
        }
    }

    @Override
    public void advise(Note note) {
        line(note.withoutRemedies());
    }

    @Override
    public void pastLimit(long count, String noun) {
        if (count > 0) {
            line("… and " + Decimals.count(count, "more " + noun) + ".");
        }
    }

    @Override
    public void heading(String title) {
        html.append("<h3>").append(escaped(title)).append("</h3>\n");
    }

    @Override
    public <T> void table(ResultTable<T> table) {
        html.append("<table>\n<thead>\n");
        row("th", table.headers().stream().map(List::of).toList(), table);
        html.append("</thead>\n<tbody>\n");
        table.forEachShownRow(cells -> row("td", cells, table));
        html.append("</tbody>\n</table>\n");
    }

    @Override
    public String toString() {
        return html.toString();
    }

    private void row(String tag, List<List<String>> cells, ResultTable<?> table) {
        html.append("<tr>");
        for (int column = 0; column < cells.size(); column++) {
            html.append('<').append(tag).append(table.isRightAligned(column) ? " class=\"number\">" : ">");
            html.append(cells.get(column).stream().map(HtmlDocument::cell).collect(Collectors.joining("<br>")));
            html.append("</").append(tag).append('>');
        }
        html.append("</tr>\n");
    }

    /** An interval is marked, so that a page can keep it on one line. */
    private static String cell(String text) {
        return INTERVAL.matcher(escaped(text)).replaceAll("<span class=\"range\">$0</span>");
    }

    /** Enough for an element's content, which is the only place that text goes. */
    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
