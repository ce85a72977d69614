package dev.floret.cli.terminal;

import dev.floret.draw.CalibrationPlot;
import dev.floret.draw.ForestPlot;
import dev.floret.draw.Format;
import dev.floret.draw.HeatMap;
import dev.floret.draw.Picture;
import dev.floret.draw.Style;
import dev.floret.effect.EffectEstimate;
import dev.floret.io.result.prediction.Classification;
import dev.floret.posterior.StagingPosterior;
import dev.floret.resample.CoStaging;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The file of a verb's {@code --plot}. Only this class names the drawing code, which picocli would otherwise load for
 * every run as it looks through a verb's methods.
 */
public record PictureFile(Path file, Terminal terminal) {
    /** Refuses, before any work is done, a file that could not be written. */
    public static void requireWritable(Path file, Path... inputs) {
        Format.of(file);
        List.of(inputs).forEach(input -> Terminal.requireOutput(file, input));
    }

    public void forest(EffectEstimate effect) {
        write(() -> ForestPlot.of(effect));
    }

    public void calibration(Classification model) {
        write(() -> CalibrationPlot.of(model));
    }

    public void calibration(Map<String, Classification> methods) {
        write(() -> CalibrationPlot.of(methods));
    }

    public void posterior(List<StagingPosterior> variables) {
        write(() -> HeatMap.ofPosterior(variables, Style.defaults()));
    }

    public void coStaging(List<CoStaging> variables) {
        write(() -> HeatMap.ofBootstrap(variables, Style.defaults()));
    }

    private void write(Supplier<Picture> drawing) {
        System.setProperty("java.awt.headless", "true");
        Picture picture = drawing.get();
        terminal.writePicture(file, picture, Format.of(file));
        picture.notes().forEach(terminal::note);
    }
}
