package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;

class BrowserTest extends InEachBrowser {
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

    private static String openReport(String learn) {
        new Floret(folder).run("learn " + learn + " --report report.html").succeeded();
        String address = folder.resolve("report.html").toUri().toString();
        browser.open(address);
        return address;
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
}
