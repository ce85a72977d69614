package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class BrowserTest {
    private static final List<String> AWKWARD = List.of(
            "(0,5]",
            "say \"no\"",
            "Zürich",
            "<5 & up",
            "a=b",
            "50%_$",
            "</script>",
            "=1+1",
            "<img src=x>",
            "{{title}}");

    @TempDir
    static Path folder;

    static Browser browser;

    @BeforeAll
    static void start() {
        browser = new Browser(folder);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    private static String openReport(String learn) {
        new Floret(folder).run("learn " + learn + " --report report.html").succeeded();
        String address = folder.resolve("report.html").toUri().toString();
        browser.open(address);
        return address;
    }

    private static void click(String selector) {
        WebElement target = browser.one(selector);
        browser.driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", target);
        new Actions(browser.driver).moveToElement(target).click().perform();
    }

    private static String node(String stage) {
        return "#ceg path[data-stage='" + stage + "']:not([data-level])";
    }

    private static double width(String selector) {
        return ((Number) browser.driver.executeScript(
                        "return arguments[0].getBoundingClientRect().width", browser.one(selector)))
                .doubleValue();
    }

    @Test
    void aStageLightsUpEverywhere() {
        String address = openReport(Floret.TITANIC);
        click(node("Survived:3"));
        for (String place : List.of("#ceg", "#tree", "#bars", "#stages")) {
            assertThat(browser.all(place + " .lit"))
                    .isNotEmpty()
                    .allMatch(mark -> mark.getDomAttribute("data-stage").equals("Survived:3"));
        }
        assertThat(browser.one("#chosen").getText()).contains("Class = 3rd and Sex = Female");
        assertThat(browser.one("#tip").getText()).contains("Survived:3", "196");

        click("#stages [data-stage='Sex:4'] .swatch");
        assertThat(browser.all("#ceg .lit"))
                .isNotEmpty()
                .allMatch(mark -> mark.getDomAttribute("data-stage").equals("Sex:4"));
        browser.one("#clear-stage").click();
        assertThat(browser.all(".lit")).isEmpty();
        browser.assertQuiet(address);
    }

    @Test
    void aPictureZoomsPansAndFitsAgain() {
        String address = openReport(Floret.TITANIC);
        double fitted = width("#ceg svg");
        click("#ceg [aria-label='Zoom in']");
        assertThat(width("#ceg svg")).isCloseTo(1.5 * fitted, within(1.0));
        int before = browser.one(node("Age:3")).getRect().getX();
        new Actions(browser.driver)
                .dragAndDropBy(browser.one("#ceg .viewport"), 60, 0)
                .perform();
        assertThat(browser.one(node("Age:3")).getRect().getX() - before).isCloseTo(60, within(2));
        assertThat(browser.all(".lit")).isEmpty();
        click("#ceg [data-zoom='0']");
        assertThat(width("#ceg svg")).isCloseTo(fitted, within(0.1));
        browser.assertQuiet(address);
    }

    @Test
    void fitsAPhoneAndPrintsWithoutItsButtons() {
        openReport(Floret.TITANIC);
        browser.driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 2, "mobile", true));
        try {
            assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth"))
                    .isEqualTo(360L);
            browser.driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
            assertThat(browser.one(".zoom").isDisplayed()).isFalse();
            assertThat(browser.one("#ceg svg").isDisplayed()).isTrue();
        } finally {
            browser.driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));
            browser.driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    @Test
    void usersTextStaysText() throws Exception {
        new Floret(folder)
                .write(
                        "<b>.csv",
                        AWKWARD.stream()
                                .map(level -> "\"" + level.replace("\"", "\"\"") + "\",yes\n")
                                .collect(Collectors.joining("", "<i>Dose</i>,Ill\n", "a=b,no\n")));
        String address = openReport("<b>.csv --search none");
        assertThat(browser.text("h1")).isEqualTo("<b>.csv");
        assertThat(browser.all("#stages .level").stream().map(WebElement::getText))
                .containsAll(AWKWARD);
        assertThat(browser.all("main img, main script")).isEmpty();
        browser.assertQuiet(address);

        try (Exploring page = new Exploring(folder, "<b>.csv", "--search", "none")) {
            browser.open(page.address.toString());
            for (String level : AWKWARD) {
                browser.all(".belief").stream()
                        .filter(button -> button.getDomAttribute("data-level").equals(level))
                        .findFirst()
                        .orElseThrow()
                        .click();
                browser.awaitText("#given", "<i>Dose</i> = " + level);
            }
            browser.assertQuiet(page.address.toString());
        }
    }

    @Test
    void exploresEvidenceJoinsUndoesSearchesAndDownloads() throws Exception {
        Floret floret = new Floret(folder);
        floret.write("groups.csv", "Group,Health,Freq\na,ok,20\nb,ok,19\nb,ill,1\n");
        try (Exploring page = new Exploring(folder, "groups.csv", "--search", "none")) {
            browser.open(page.address.toString());
            String ill = ".belief[data-level='ill'] b";
            assertThat(browser.text(ill)).isEqualTo("0.025");
            click("#ceg text[data-level='b']");
            browser.awaitText(ill, "0.05");
            assertThat(browser.all(".lit")).isEmpty();

            click(node("Health:1"));
            browser.one("#join").click();
            browser.awaitText("#score", "72.18");
            browser.awaitText("#stages", "Health 1 stage");
            assertThat(browser.text(ill)).isEqualTo("0.025");
            click("[data-download='model.json']");
            browser.await("the model", () -> Files.exists(folder.resolve("model.json")));
            assertThat(floret.json("show model.json").get("bic").number()).isCloseTo(72.18208, within(1e-5));

            browser.one("#undo").click();
            browser.awaitText("#score", "74.46");
            browser.one("[name=search]").sendKeys("bhc");
            browser.one("#run").click();
            browser.awaitText("#score", "searching by bhc");
            assertThat(browser.one("#method").getDomProperty("value")).isEqualTo("bhc");

            click("#picture button");
            browser.await("the picture", () -> Files.exists(folder.resolve("ceg.svg")));
            assertThat(floret.read("ceg.svg")).startsWith("<svg").contains("Health");
            browser.assertQuiet(page.address.toString());
        }
    }

    @Test
    void saysWhyEvidenceIsRefused() throws Exception {
        new Floret(folder).write("groups.csv", "Group,Health,Freq\na,ok,20\nb,ok,19\nb,ill,1\n");
        try (Exploring page = new Exploring(folder, "groups.csv", "--search", "none")) {
            browser.open(page.address.toString());
            browser.one(".belief[data-level='a']").click();
            browser.awaitText("#given", "Group = a");
            browser.one(".belief[data-level='ill']").click();
            browser.awaitText("#message", "has probability 0");
            assertThat(browser.text("#given")).isEqualTo("Group = a");
            browser.assertQuiet(page.address.toString());
        }
    }
}
