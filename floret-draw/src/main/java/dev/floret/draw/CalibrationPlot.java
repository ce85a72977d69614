package dev.floret.draw;

import dev.floret.data.FloretException;
import dev.floret.draw.paint.CalibrationPainter;
import dev.floret.draw.paint.CalibrationPainter.Panel;
import dev.floret.draw.paint.Caption;
import dev.floret.draw.scene.Canvas;
import dev.floret.draw.scene.Theme;
import dev.floret.draw.view.Drawing;
import dev.floret.infer.Forecasts;
import dev.floret.io.result.prediction.Classification;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Draws how often a level came about against the probability that it was given. */
public final class CalibrationPlot {
    private CalibrationPlot() {}

    /** A panel for each of the {@linkplain Classification#levels levels}. */
    public static Picture of(Classification model) {
        return of(model, Style.defaults());
    }

    public static Picture of(Classification model, Style style) {
        return of(
                model.levels().stream()
                        .map(level -> panel("", model.forecasts(), level))
                        .toList(),
                style.theme);
    }

    /** A panel for each named method, about the level of interest. */
    public static Picture of(Map<String, Classification> methods) {
        if (methods.isEmpty()) {
            throw new FloretException("no method made a prediction, so there is no calibration to draw");
        }
        return of(
                methods.entrySet().stream()
                        .map(method -> panel(
                                method.getKey() + ": ",
                                method.getValue().forecasts(),
                                method.getValue().positive()))
                        .toList(),
                new Theme());
    }

    private static Panel panel(String prefix, Forecasts forecasts, String level) {
        return new Panel(
                prefix + forecasts.target().name() + " = " + level,
                forecasts.calibration(level),
                forecasts.baseline().predictedShare(level),
                forecasts.observedShare(level));
    }

    private static Picture of(List<Panel> panels, Theme style) {
        Canvas body = new Canvas(style.font);
        new CalibrationPainter(body, style, panels).paint();
        Caption caption = new Caption();
        caption.say("Calibration.");
        caption.say(
                "A dot stands for rows with similar predictions, and its bar is a 95% interval. A calibrated model's"
                        + " dots lie on the diagonal. The ring is the prediction that ignores the predictors.");
        Drawing drawing = Drawing.of(body, caption, style);
        return new Picture(drawing, drawing.scene(), OptionalInt.empty());
    }
}
