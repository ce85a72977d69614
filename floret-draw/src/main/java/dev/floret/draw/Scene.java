package dev.floret.draw;

import java.math.BigDecimal;
import java.util.List;

/** A finished drawing, from back to front, which every format writes as it stands. */
record Scene(String title, double width, double height, List<Mark> marks, Typeface face) {
    Scene scaled(double scale) {
        if (scale == 1) {
            return this;
        }
        List<Mark> moved = marks.stream().map(mark -> mark.moved(scale, 0)).toList();
        return new Scene(title, scale * width, scale * height, moved, face);
    }

    /** This scene, shrunk if need be so that no side is longer than a length. */
    Scene within(double side) {
        return scaled(Math.min(1, side / Math.max(width, height)));
    }

    List<Mark.Text> texts() {
        return marks.stream()
                .filter(Mark.Text.class::isInstance)
                .map(Mark.Text.class::cast)
                .toList();
    }

    /** A length as the text formats write it. */
    static String number(double value) {
        return BigDecimal.valueOf(Math.round(value * 100), 2)
                .stripTrailingZeros()
                .toPlainString();
    }
}
