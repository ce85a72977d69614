package dev.floret.draw.paint;

import dev.floret.draw.Style;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Colours;
import dev.floret.draw.scene.Pen;
import dev.floret.draw.scene.Scene;
import dev.floret.draw.scene.Theme;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The words that go with a picture: what it shows, how to read it, and what it leaves out. */
public final class Caption {
    private static final double LEAST_EMS = 36;
    private static final double MOST_EMS = 90;

    private final List<String> sentences = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<String, Pen> keys = new LinkedHashMap<>();

    /** Adds a sentence of the legend. The first says what the picture is. */
    public void say(String sentence) {
        sentences.add(sentence);
    }

    /** Accounts for probabilities that the counts beside them would not give. */
    public void sayIfSmoothed(Stream<StageView> stages) {
        if (stages.anyMatch(StageView::isSmoothed)) {
            say("The probabilities are smoothed, so they are not just the shares of the counts.");
        }
    }

    /** Records something that the picture leaves out. */
    public void note(String sentence) {
        notes.add(Canvas.printable(sentence));
    }

    /** Explains a kind of line. */
    public void key(String meaning, Pen pen) {
        keys.put(meaning, pen);
    }

    public String legend() {
        return String.join(" ", sentences);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** The paragraphs that a style shows. */
    public List<String> paragraphs(Theme style) {
        return Stream.of(
                        style.shows(Style.Label.LEGEND) ? legend() : "",
                        style.shows(Style.Label.NOTES) ? String.join(" ", notes) : "")
                .filter(paragraph -> style.captioned && !paragraph.isEmpty())
                .toList();
    }

    /** Puts the title above a drawing, and the caption below. */
    public Scene frame(Canvas body, Theme style) {
        double em = style.fontSize;
        double room = Math.max(LEAST_EMS * em, Math.min(MOST_EMS * em, body.right() - Canvas.MARGIN));
        Canvas page = new Canvas(style.font);
        for (String line : page.wrap(style.title, 1.4 * em, room)) {
            page.text(line, Canvas.MARGIN, Math.max(Canvas.MARGIN, page.bottom()) + em, 1.4 * em, Colours.INK);
        }
        page.append(body);
        double y = page.bottom() + 1.8 * em;
        if (style.shows(Style.Label.LEGEND) && !keys.isEmpty()) {
            for (Map.Entry<String, Pen> key : keys.entrySet()) {
                page.line(Canvas.MARGIN, y, Canvas.MARGIN + 3 * em, y, key.getValue());
                page.text(key.getKey(), Canvas.MARGIN + 3.6 * em, y, 0.9 * em, Colours.INK);
                y += 1.3 * em;
            }
            y += 0.5 * em;
        }
        for (String paragraph : paragraphs(style)) {
            for (String line : page.wrap(paragraph, 0.9 * em, room)) {
                page.text(line, Canvas.MARGIN, y, 0.9 * em, Colours.MUTED);
                y += 1.2 * em;
            }
            y += 0.4 * em;
        }
        return page.scene(Canvas.printable(style.title.isEmpty() ? sentences.get(0) : style.title));
    }
}
