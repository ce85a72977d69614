package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
        assertThat(browser.all("#variables .level").stream().map(WebElement::getText))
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
