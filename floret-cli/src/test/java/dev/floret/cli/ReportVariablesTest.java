package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Every variable, stage, rule and level of a model can be reached in its report. */
class ReportVariablesTest extends ReportInBrowser {
    private static final String LISTED = ".listed > details:not([hidden])";

    @Test
    void aWideModelShowsItsLastVariableAndFindsAnyOther() {
        learn(chain(250));
        assertThat(browser.text(".lede")).isEqualTo("Q250 depends on Q249.");
        assertThat(browser.text("#graph h2")).isEqualTo("Q250 over its parents");
        assertThat(each("#ceg [data-stage], #bars [data-stage]", "it.dataset.stage"))
                .contains("Q250:1", "Q250:2");
        assertThat(each("#stages li", "it.dataset.stage")).containsExactly("Q250:1", "Q250:2");
        assertThat(browser.text("#found")).isEqualTo("40 of 250 are listed.");

        browser.one("#find-variable").sendKeys("q23");
        assertThat(each(LISTED, "it.dataset.name")).hasSize(11).allMatch(name -> name.startsWith("Q23"));
        browser.one("#find-variable").sendKeys("7", Keys.ENTER);
        String entry = "[data-name=Q237]";
        assertThat(browser.text(entry + " summary")).isEqualTo("Q237 2 stages depends on Q236");
        assertThat(browser.one(entry + " svg").getText()).contains("Q236", "Q237", "n = ");
        click(entry + " path[data-stage='Q237:2']");
        assertThat(browser.all(entry + " li.lit")).hasSize(1);

        click(entry + " [data-open]");
        assertThat(browser.one("[data-name=Q236] svg").isDisplayed()).isTrue();
        browser.one("#find-variable").sendKeys(Keys.BACK_SPACE.toString().repeat(4));
        click("#list-all");
        assertThat(browser.all(LISTED)).hasSize(250);
        browser.assertQuiet(address);
    }

    @Test
    void everyStageInAPictureLeadsToItsRow() {
        learn(chain(14));
        List<String> stages = each("#bars [data-stage]", "it.dataset.stage").stream()
                .distinct()
                .toList();
        assertThat(stages).hasSizeGreaterThan(10);
        click("#bars path[data-stage='" + stages.get(0) + "']");
        browser.awaitText("#chosen", " = ");
        browser.one("#find-stage").click();
        browser.await("the row", () -> browser.one(".stages .lit").isDisplayed());

        browser.driver.executeScript("document.querySelectorAll('.variable').forEach(it => it.open = true)");
        browser.await("all the rows", () -> browser.all("[data-packed]").isEmpty());
        assertThat(each(".stages li", "it.dataset.stage")).containsAll(stages);
    }

    @Test
    void listsAllTheStagesOfTheOutcome() {
        learn(grid(5, 5, 6, 2) + " --search none");
        assertThat(browser.all("#stages li")).hasSize(150);
    }

    @Test
    void longRulesAndRareLevelsUnfold() {
        // D is d0 more often where A + B + C is odd, which no few rules can say.
        StringBuilder table = new StringBuilder("A,B,C,D,Freq\n");
        for (int cell = 0; cell < 3 * 3 * 3 * 15; cell++) {
            int[] at = {cell % 3, cell / 3 % 3, cell / 9 % 3, cell / 27};
            int count = at[3] == 0 && (at[0] + at[1] + at[2]) % 2 == 1 ? 900 : 40 - at[3];
            table.append("a%d,b%d,c%d,d%d,%d\n".formatted(at[0], at[1], at[2], at[3], count));
        }
        String more = table.toString()
                .lines()
                .skip(1)
                .flatMap(row -> Stream.of(
                        "e0," + row,
                        "e1," + row.replace("a1", "a9").replace("a0", "a1").replace("a9", "a0")))
                .collect(Collectors.joining("\n", "E,A,B,C,D,Freq\n", "\n"));
        floret.write("parity.csv", more);
        learn("parity.csv --search bhc");
        String row = "#stages li:first-child ";
        assertThat(browser.text("#stages")).doesNotContain("not listed");
        int before = browser.one(row + ".where").getText().lines().toList().size();
        click(row + ".where summary");
        assertThat(browser.one(row + ".where").getText().lines()).hasSizeGreaterThan(before + 1);

        assertThat(browser.one(row + ".levels").getText())
                .contains("and 3 more levels")
                .doesNotContain("d14");
        click(row + ".levels summary");
        assertThat(browser.one(row + ".levels").getText()).contains("d12", "d13", "d14");
        assertThat(browser.all(".lit")).isEmpty();
        assertThat(browser.one("#data").getText()).contains("d14");

        assertThat(browser.text("#bars")).contains("more contexts, not shown").doesNotContain("elsewhere");

        learn(grid(40, 2));
        click("#data .fold summary");
        assertThat(browser.one("#data").getText().split("\\ba\\d+ \\(")).hasSize(1 + 40);
    }

    @Test
    void aPartOfTheDependenceGraphMarksWhatItLeavesOut() {
        learn(chain(60));
        List<String> boxes = each("#dag path[data-variable]:not([data-parent])", "it.dataset.variable");
        assertThat(boxes).contains("Q60").hasSizeLessThan(60);
        for (String name : boxes) {
            long drawn = each("#dag [data-parent][data-variable=" + name + "]", "it.dataset.parent").stream()
                    .distinct()
                    .count();
            String heading = browser.text(".listed [data-name=" + name + "] .dependence");
            long hidden = Pattern.compile("Q").matcher(heading).results().count() - drawn;
            assertThat(each("#dag text[data-variable=" + name + "]", "it.textContent"))
                    .isEqualTo(
                            hidden == 0
                                    ? List.of(name)
                                    : List.of(name, "+" + hidden + (hidden == 1 ? " parent" : " parents")));
        }
        assertThat(browser.text("#dag")).contains("+1 parent", "also depends on variables that are not drawn");
    }
}
