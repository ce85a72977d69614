package dev.floret.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf(Shared.IS_PRESENT)
class StartInThePageConformanceTest extends InEachBrowser {
    /** Of the 428 who quit, 102 died. Logistic standardisation on the uncut numbers gives a difference of -0.009. */
    @Test
    void analysesRawNhefsInThePageAlone() throws Exception {
        Files.copy(Shared.path("data/studies/nhefs.csv.gz"), folder.resolve("nhefs.csv.gz"), REPLACE_EXISTING);
        StartInThePageTest.Steps user = new StartInThePageTest.Steps(browser, folder);
        try (Exploring page = new Exploring(folder)) {
            user.open(page, folder.resolve("nhefs.csv.gz"));
            user.awaitFate("seqn", "like an ID");
            browser.click("[data-tick='']");
            for (String column :
                    "qsmk death sex race age education smokeintensity smokeyrs exercise active wt71".split(" ")) {
                user.click(column, "[name=used]");
            }
            List.of("qsmk", "death").forEach(column -> user.click(column, "[data-move=last]"));
            user.learn();

            user.goToQuestions("prob");
            user.give("prob", "qsmk", "1");
            assertThat(user.answer("prob")).contains("102 of 428", "95% interval");
            browser.click("#kinds [value=effect]");
            user.answer("effect");
            String difference = browser.text(".answer tbody tr:nth-child(3) .number");
            assertThat(Double.parseDouble(difference)).isCloseTo(-0.009, within(0.02));
            user.assertCommandsRepeat();
            browser.assertQuiet(page.address.toString());
        }
    }
}
