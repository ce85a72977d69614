package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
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
    void aGraphOfManyScreensGivesWayToTheOutcomeAndOpensAtItsRoot() {
        learn(grid(4, 3, 3, 3, 2) + " --search none");
        assertThat(browser.text("#graph h2")).isEqualTo("E over its parents");
        assertThat(browser.text("#graph figcaption")).contains("under More pictures");
        String belowTop = "it.getBoundingClientRect().top - it.closest('.viewport').getBoundingClientRect().top";
        assertThat(measure("#pictures " + node("A:1"), belowTop))
                .isBetween(0.0, measure("#ceg .viewport", "it.clientHeight"));
    }

    @Test
    void aLevelThatIsANumberIsKeptApartFromItsFigures() {
        floret.write("codes.csv", "X,Y,Freq\n0,0,300\n0,1,100\n1,0,100\n1,1,300\n");
        learn("codes.csv --search none");
        assertThat(each("#stages svg text", "it.textContent")).contains("0: 0.75, 1: 0.25 (n = 400)");
        assertThat(browser.text("#data table")).contains("0 (400) 1 (400)");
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
        assertThat(measure("#outcome td", "it.clientWidth")).isGreaterThan(100);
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
            try (PDDocument paper = Paper.print(browser, orientation)) {
                List<String> pages = Paper.pages(paper);
                assertThat(pictures)
                        .allMatch(labels -> pages.stream().anyMatch(page -> page.contains(Paper.squeezed(labels))));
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
        try (PDDocument paper = Paper.print(browser, PrintOptions.Orientation.PORTRAIT)) {
            assertThat(Paper.pages(paper).get(0)).contains("Crew0.40");
            BufferedImage image = new PDFRenderer(paper).renderImage(0);
            return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        }
    }
}
