package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.print.PrintOptions;

/** Pictures can be read and worked on a screen, a phone and paper, by pointer and by keyboard. */
class ReportPicturesTest extends ReportInBrowser {
    private static final String PIXELS = "it.getAttribute('font-size') * it.getScreenCTM().a";

    private static double width() {
        return measure("#ceg svg", "it.getBoundingClientRect().width");
    }

    private static void assertLegible() {
        assertThat(each("figure[id] text", PIXELS)).isNotEmpty().allMatch(size -> Double.parseDouble(size) >= 9.95);
    }

    @Test
    void aStageLightsUpEverywhere() {
        learn(Floret.TITANIC);
        click(node("Survived:3"));
        for (String place : List.of("#ceg", "#tree", "#bars", "#stages svg", "#stages ul")) {
            assertThat(each(place + " .lit", "it.dataset.stage")).containsOnly("Survived:3");
        }
        assertThat(browser.one("#chosen").getText()).contains("Class = 3rd and Sex = Female");
        assertThat(browser.one("#tip").getText()).contains("Survived:3", "196");

        click("#variables [data-stage='Sex:4'] .swatch");
        assertThat(each("#ceg .lit", "it.dataset.stage")).containsOnly("Sex:4");
        browser.one("#clear-stage").click();
        assertThat(browser.all(".lit")).isEmpty();
        browser.assertQuiet(address);
    }

    @Test
    void aPictureZoomsPansAndFitsAgain() {
        learn(Floret.TITANIC);
        double fitted = width();
        click("#ceg [aria-label='Zoom in']");
        click("#ceg [aria-label='Zoom in']");
        assertThat(width()).isCloseTo(2.25 * fitted, within(1.0));
        double before = measure("#ceg .viewport", "it.scrollLeft");
        click("#ceg .viewport");
        press(Keys.ESCAPE);
        new Actions(browser.driver)
                .dragAndDropBy(browser.one("#ceg .viewport"), 60, 0)
                .perform();
        assertThat(before - measure("#ceg .viewport", "it.scrollLeft")).isCloseTo(60, within(2.0));
        assertThat(browser.all(".lit")).isEmpty();
        click("#ceg [data-zoom='0']");
        assertThat(width()).isCloseTo(fitted, within(0.1));
        browser.assertQuiet(address);
    }

    @Test
    void theKeyboardPansAndReachesEveryNode() {
        learn(Floret.TITANIC);
        double fitted = width();
        browser.one("#ceg [data-zoom='0']").sendKeys(Keys.TAB);
        press("++");
        assertThat(width()).isCloseTo(2.25 * fitted, within(1.0));
        double before = measure("#ceg .viewport", "it.scrollLeft");
        press(Keys.ARROW_RIGHT);
        browser.await("a pan", () -> measure("#ceg .viewport", "it.scrollLeft") > before);

        press(Keys.TAB);
        Set<String> reached = new HashSet<>();
        List<String> nodes = each("#ceg path[data-stage]:not([data-level])", "it.dataset.stage");
        for (int step = 0; step < nodes.size(); step++) {
            reached.addAll(each("#ceg :focus", "it.dataset.stage"));
            press(Keys.ARROW_DOWN);
        }
        assertThat(reached).containsExactlyInAnyOrderElementsOf(Set.copyOf(nodes));
        press(Keys.ENTER);
        assertThat(browser.text("#chosen")).contains("Stage Class:1");
        press(Keys.TAB);
        assertThat(browser.all("#ceg :focus")).isEmpty();
    }

    @Test
    void aLargePictureScrollsAndCanBeFitted() {
        learn(grid(4, 3, 3, 3, 2) + " --search none");
        assertLegible();
        browser.awaitText("#ceg .hint", "Scroll");
        click("#ceg [data-zoom='0']");
        assertThat(measure("#ceg .viewport", "it.scrollHeight - it.clientHeight"))
                .isLessThanOrEqualTo(1);
        learn(chain(30));
        assertLegible();
    }

    @Test
    void fitsAPhone() {
        learn(chain(30));
        // A frame stands for the phone, since no window can be made that narrow.
        floret.write(
                "phone.html", "<iframe src='report.html' style='width: 360px; height: 740px; border: 0'></iframe>");
        browser.open(folder.resolve("phone.html").toUri().toString());
        browser.driver.switchTo().frame(0);
        assertThat(measure("html", "it.scrollWidth")).isLessThanOrEqualTo(360);
        assertThat(each("#fit td", "it.getBoundingClientRect().right <= 360"))
                .hasSize(15)
                .containsOnly("true");
        assertLegible();
        browser.driver.switchTo().defaultContent();
    }

    @ParameterizedTest
    @EnumSource(PrintOptions.Orientation.class)
    void printsEachPictureWholeAndLegible(PrintOptions.Orientation orientation) throws IOException {
        for (String table : List.of(Floret.TITANIC, grid(4, 3, 3, 2) + " --search none", chain(30))) {
            learn(table);
            click("#ceg [aria-label='Zoom in']");
            String way = orientation.name().toLowerCase(Locale.ROOT);
            String printed = "figure:not([data-" + way + "=ABSENT])";
            List<String> pictures = each(
                    "figure[id]" + printed.substring("figure".length()) + ", [data-" + way + "=ABSENT] + .stand-in "
                            + printed,
                    "[...it.querySelectorAll('text')].map(text => text.textContent).join('')");
            assertThat(pictures).hasSizeGreaterThan(3);
            try (PDDocument paper = print(orientation)) {
                List<String> pages = pages(paper);
                assertThat(pictures)
                        .allMatch(labels -> pages.stream().anyMatch(page -> page.contains(squeezed(labels))));
                assertThat(String.join("", pages)).doesNotContain("Scrollordrag", "Findavariable");
            }
        }
    }

    @Test
    void aLitStageDoesNotDimThePrint() throws IOException {
        learn(Floret.TITANIC);
        int[] plain = firstPage();
        click(node("Survived:3"));
        assertThat(each("#ceg .dimmed", "1")).hasSize(1);
        assertThat(Arrays.equals(firstPage(), plain)).isTrue();
    }

    private static int[] firstPage() throws IOException {
        try (PDDocument paper = print(PrintOptions.Orientation.PORTRAIT)) {
            assertThat(pages(paper).get(0)).contains("Crew0.40");
            BufferedImage image = new PDFRenderer(paper).renderImage(0);
            return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        }
    }

    private static PDDocument print(PrintOptions.Orientation orientation) throws IOException {
        PrintOptions options = new PrintOptions();
        options.setOrientation(orientation);
        return Loader.loadPDF(
                Base64.getDecoder().decode(browser.driver.print(options).getContent()));
    }

    /** The letters of each page as they were drawn, after checking that each is on the paper and can be read. */
    private static List<String> pages(PDDocument paper) throws IOException {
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
                pages.get(getCurrentPageNo() - 1).append(letter.getUnicode());
            }
        }.getText(paper);
        return pages.stream().map(page -> squeezed(page.toString())).toList();
    }

    private static String squeezed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\s", "");
    }
}
