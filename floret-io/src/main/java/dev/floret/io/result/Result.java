package dev.floret.io.result;

import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.remedy.Note;
import dev.floret.remedy.Remedy;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * An answer, ready to be shown. It gives its {@link #fields} for programs and {@link #describe}s itself for people, and
 * every form follows from those two. It names no option of any front end.
 */
public interface Result {
    /** The result as JSON holds it, unrounded. */
    Fields fields();

    /** Writes the result as sentences and tables. */
    void describe(Document document);

    /** What to bear in mind, which a front end shows apart from the result, whatever its form. */
    default List<Note> notes() {
        return List.of();
    }

    /** Plain text, with tables in aligned columns. */
    default String text() {
        return text(Remedy::inJava);
    }

    /** The same, with remedies as a front end spells them. */
    default String text(Function<Remedy, String> spelling) {
        StringBuilder text = new StringBuilder();
        describe(new TextDocument(line -> text.append(line).append('\n'), spelling));
        return text.toString();
    }

    /** A fragment of HTML, in which all text is escaped. */
    default String html() {
        HtmlDocument html = new HtmlDocument();
        describe(html);
        return html.toString();
    }

    /** The tables for programs: those of the description, unless a result has fuller or tidier ones. */
    default List<ResultTable<?>> tables() {
        return Frames.described(this);
    }

    /** The fields that are single values, as the one row of "summary", and then each of the {@link #tables}. */
    default Map<String, DataFrame> frames() {
        return Frames.of(this);
    }

    /** The one frame that best answers the question: by default the first table with rows, or else the summary. */
    default DataFrame frame() {
        return tables().stream()
                .map(ResultTable::frame)
                .filter(frame -> frame.rows() > 0)
                .findFirst()
                .orElseGet(this::summary);
    }

    /** The fields that are single values, as one row. */
    default DataFrame summary() {
        return Frames.summary(this);
    }

    /** This result with some more lines at the end of its description, such as a front end's advice. */
    default Result followedBy(String... lines) {
        Result result = this;
        return new Result() {
            @Override
            public Fields fields() {
                return result.fields();
            }

            @Override
            public void describe(Document document) {
                result.describe(document);
                List.of(lines).forEach(document::line);
            }

            @Override
            public List<Note> notes() {
                return result.notes();
            }

            @Override
            public List<ResultTable<?>> tables() {
                return result.tables();
            }
        };
    }
}
