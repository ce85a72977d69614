package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.text.Normalizer;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.openqa.selenium.print.PrintOptions;

/** What a browser prints. */
final class Paper {
    /** In points. What runs into the margin is cut off. */
    private static final float LEAST_MARGIN = 28;

    private Paper() {}

    static PDDocument print(Browser browser, PrintOptions.Orientation orientation) throws IOException {
        PrintOptions options = new PrintOptions();
        options.setOrientation(orientation);
        return Loader.loadPDF(
                Base64.getDecoder().decode(browser.driver.print(options).getContent()));
    }

    /** The letters of each page as they were drawn, after checking that each is on the paper and can be read. */
    static List<String> pages(PDDocument paper) throws IOException {
        List<StringBuilder> pages = Stream.generate(StringBuilder::new)
                .limit(paper.getNumberOfPages())
                .toList();
        new PDFTextStripper() {
            @Override
            protected void processTextPosition(TextPosition letter) {
                Matrix place = letter.getTextMatrix();
                assertThat(Math.hypot(place.getShearX(), place.getScaleY()))
                        .as(letter.getUnicode())
                        .isGreaterThan(5.9);
                assertThat(getCurrentPage().getMediaBox().contains(place.getTranslateX(), place.getTranslateY()))
                        .isTrue();
                assertThat(getCurrentPage().getMediaBox().getWidth() - place.getTranslateX())
                        .as("the room to the right of " + letter.getUnicode())
                        .isGreaterThan(LEAST_MARGIN);
                pages.get(getCurrentPageNo() - 1).append(letter.getUnicode());
            }
        }.getText(paper);
        return pages.stream().map(page -> squeezed(page.toString())).toList();
    }

    /** All the letters of an upright print. */
    static String text(Browser browser) throws IOException {
        try (PDDocument paper = print(browser, PrintOptions.Orientation.PORTRAIT)) {
            return String.join("", pages(paper));
        }
    }

    static String squeezed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\s", "");
    }
}
