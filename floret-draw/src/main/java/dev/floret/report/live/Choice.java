package dev.floret.report.live;

/** An option of a menu: what it sends, and what it shows. */
public record Choice(String value, String text, boolean selected) {
    public Choice(String value, String text) {
        this(value, text, false);
    }

    /** This, selected if it has the value that was chosen. */
    public Choice given(String chosen) {
        return new Choice(value, text, value.equals(chosen));
    }
}
