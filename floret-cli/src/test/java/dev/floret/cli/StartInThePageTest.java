package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

/** Whole analyses in the page alone, each of which its own commands must repeat. */
class StartInThePageTest extends InEachBrowser {
    private final Floret floret = new Floret(folder);
    private final Steps user = new Steps(browser, folder);

    /** The user's steps through the pages. */
    record Steps(Browser browser, Path folder) {
        void open(Exploring page, Path table) {
            browser.open(page.address.toString());
            browser.one("#file").sendKeys(table.toString());
            browser.awaitText("h1", table.getFileName().toString());
        }

        void click(String column, String control) {
            awaitStill();
            browser.click("[data-column='" + column + "'] " + control);
        }

        /** An answer can move the rows between the aiming of a click and its landing. */
        void awaitStill() {
            browser.await("the answer", () -> browser.all("body.busy").isEmpty());
        }

        void type(String column, String field, String text) {
            browser.one("[data-column='" + column + "'] [name='" + field + "']").sendKeys(text, Keys.ENTER);
        }

        void awaitFate(String column, String words) {
            browser.awaitText("[data-column='" + column + "'] .fate", words);
        }

        void learn() {
            awaitStill();
            browser.click("#learn");
            browser.one("#open-downloads");
        }

        void goToQuestions(String kind) {
            browser.click("#links [href='questions']");
            browser.click("#kinds [value='" + kind + "']");
        }

        /** Adds a condition to a form's evidence. */
        void give(String form, String variable, String level) {
            String list = "#" + form + " [data-option='--given'] ";
            browser.click(list + ".add");
            browser.choose(list + ".condition:last-of-type .variable", variable);
            browser.choose(list + ".condition:last-of-type .level", level);
        }

        String answer(String form) {
            int before = browser.all(".answer").size();
            browser.click("#" + form + " [type=submit]");
            browser.await(
                    "an answer",
                    () -> browser.all(".answer").size() > before
                            || !browser.all(".refusal").isEmpty());
            assertThat(browser.text(".refusal")).isEmpty();
            return browser.text(".answer .result");
        }

        /** Runs the page's commands, and checks that they give its model and, word for word, each of its answers. */
        void assertCommandsRepeat() throws IOException {
            String model = Files.readString(browser.download("[data-model]", "model.json"));
            Files.delete(folder.resolve("model.json"));
            List<?> answers = (List<?>)
                    browser.driver.executeScript(
                            "return [...document.querySelectorAll('.answer')].reverse()"
                                    + ".map(answer => [...answer.querySelectorAll('.result')].map(part => part.textContent).join(''))");
            List<String> printed =
                    Files.readAllLines(browser.download("[data-download='commands.txt']", "commands.txt")).stream()
                            .map(line -> Map.entry(
                                    line,
                                    new Floret(folder)
                                            .run(line.replaceFirst("^floret ", ""))
                                            .succeeded()))
                            .filter(run -> !run.getKey().contains(" -o "))
                            .map(run -> run.getValue().replaceAll("\\s", ""))
                            .toList();
            assertThat(printed)
                    .isNotEmpty()
                    .isEqualTo(answers.stream()
                            .map(text -> text.toString().replaceAll("\\s", ""))
                            .toList());
            assertThat(folder.resolve("model.json")).hasContent(model);
        }
    }

    /** A cohort as it might come: an ID, the outcome too early, a measurement, a code for no answer, and a design. */
    private Path cohort() {
        Random random = new Random(5);
        StringBuilder table = new StringBuilder("id,died,treated,age,school,health,w,site,junk\n");
        for (int person = 0; person < 600; person++) {
            double age = 20 + 60 * random.nextDouble();
            boolean treated = random.nextDouble() < age / 100;
            table.append(String.join(
                    ",",
                    "p" + person,
                    random.nextDouble() < age / 200 ? "yes" : "no",
                    treated ? "yes" : "no",
                    String.valueOf(Math.round(100 * age) / 100.0),
                    String.valueOf(List.of(1, 2, 3, 9).get(random.nextInt(4))),
                    List.of("poor", "fair", "good").get(random.nextInt(3)),
                    String.valueOf(1 + person % 3),
                    "s" + person % 15,
                    "j" + random.nextInt(2) + "\n"));
        }
        floret.write("my cohort.csv", table.toString());
        return folder.resolve("my cohort.csv");
    }

    @Test
    void opensMarksLearnsQuestionsAndEstimates() throws Exception {
        try (Exploring page = new Exploring(folder)) {
            user.open(page, cohort());
            user.awaitFate("id", "Left out: like an ID");
            user.awaitFate("age", "Cut into");
            assertThat(browser.text("#repeat pre")).isEqualTo("floret learn 'my cohort.csv' -o model.json");

            user.click("junk", "[name=used]");
            browser.awaitText("#repeat pre", "--drop id,junk");
            user.click("treated", "[data-move=last]");
            user.click("died", "[data-move=last]");
            user.click("school", "[data-move=up]");
            user.type("age", "cut", "40, 60");
            user.awaitFate("age", "40 to <60");
            user.type("school", "missing", "9");
            user.awaitFate("school", "(not recorded)");
            user.click("health", "[name=ordinal]");
            browser.one("[data-column=health] [name=levels]").clear();
            user.type("health", "levels", "poor, fair, good");
            browser.awaitText("#repeat pre", "health=poor");
            browser.click("#settings summary");
            browser.choose("[name='--weight']", "w");
            browser.choose("[name='--cluster']", "site");
            browser.choose("[name='--target']", "died");
            browser.awaitText("#repeat pre", "--target");
            String command = browser.text("#repeat pre");
            assertThat(command)
                    .contains("--order school,age,health,treated,died ", "--cut 'age=40, 60'", "--missing school=9")
                    .contains("--ordinal health", "--levels 'health=poor, fair, good'", "--weight w", "--cluster site");

            // The form is rebuilt from the arguments, and says the same.
            browser.driver.navigate().refresh();
            user.learn();
            assertThat(browser.text("#commands pre")).isEqualTo(command);

            user.goToQuestions("prob");
            user.give("prob", "age", "60+");
            assertThat(user.answer("prob")).contains("P(died = yes | age = 60+)", "95% interval");
            browser.click("#kinds [value=effect]");
            assertThat(user.answer("effect"))
                    .contains("do(treated)", "Adjusted for school, age, health", "risk difference");
            assertThat(browser.all(".answer .forest svg")).hasSize(1);
            assertThat(browser.one("#crude").isDisplayed()).isFalse();
            browser.click("#tick-none");
            assertThat(browser.one("#crude").isDisplayed()).isTrue();
            browser.click("#confounders [value=age]");
            assertThat(user.answer("effect")).contains("Adjusted for age.");
            user.assertCommandsRepeat();
            browser.assertQuiet(page.address.toString());
        }
    }

    @Test
    void asksWhatProbCanOfAnEditedModel() throws Exception {
        Files.copy(Floret.ROOT.resolve("examples/titanic.csv"), folder.resolve(kind + ".csv"));
        try (Exploring page = new Exploring(folder, kind + ".csv", "--search", "none")) {
            page.act("join", "stage", "Sex:1", "other", "2");
            browser.open(page.address.toString());
            user.goToQuestions("prob");
            user.give("prob", "Class", "1st");
            user.give("prob", "Class", "2nd");
            browser.choose("#prob [data-option='--given'] .condition:last-of-type .joint", "or");
            // Of the 325 in first class and the 285 in second, 203 and 118 survived.
            assertThat(user.answer("prob")).contains("321 of 610");

            browser.click("#prob summary");
            browser.click("#prob [data-option='--do'] .add");
            browser.choose("#prob [data-option='--do'] .variable", "Age");
            browser.choose("#prob [data-option=''] .level", "");
            assertThat(user.answer("prob")).contains("P(Survived | do(Age = Adult)");
            browser.click("[name='--likeliest']");
            assertThat(user.answer("prob")).contains("this row");
            user.assertCommandsRepeat();
        }
    }

    @Test
    void learnsAndForecastsAPanel() throws Exception {
        Random random = new Random(2);
        StringBuilder table = new StringBuilder("sex,y1,y2,y3\n");
        for (int person = 0; person < 200; person++) {
            table.append(person % 2 == 0 ? "f" : "m");
            boolean ill = false;
            for (int wave = 0; wave < 3; wave++) {
                ill ^= random.nextInt(4) == 0;
                table.append(ill ? ",ill" : ",well");
            }
            table.append("\n");
        }
        floret.write("waves.csv", table.toString());
        try (Exploring page = new Exploring(folder)) {
            user.open(page, folder.resolve("waves.csv"));
            browser.click("#settings summary");
            browser.choose(".run [name=first]", "y1");
            browser.choose(".run [name=last]", "y3");
            browser.one(".run [name=measure]").sendKeys("health", Keys.ENTER);
            user.awaitFate("y2", "Wave 2 of health");
            user.learn();
            assertThat(browser.text("main")).contains("Transitions");
            browser.click("#open-downloads");
            assertThat(browser.download("#picture button", "graph-1.svg"))
                    .content()
                    .contains("well");

            user.goToQuestions("forecast");
            browser.one("[name='--ahead']").sendKeys("2");
            user.answer("forecast");
            browser.click("#kinds [value=prob]");
            user.give("prob", "y1", "ill");
            assertThat(user.answer("prob")).contains("| y1 = ill)", "95% interval");
            user.assertCommandsRepeat();
            browser.assertQuiet(page.address.toString());
        }
    }

    @Test
    void namesWithCommasAndSignsReachTheCommand() throws Exception {
        StringBuilder table = new StringBuilder("Résultat;Dosis, mg;-x $y;Wie geht es, heute?\n");
        Random random = new Random(4);
        for (int row = 0; row < 200; row++) {
            table.append(random.nextBoolean() ? "ja, gut;" : "a=b;").append(5 * random.nextInt(2));
            table.append(random.nextBoolean() ? ";-1;" : ";1;").append(row % 2).append("\n");
        }
        floret.write("umfrage.csv", table.toString());
        try (Exploring page = new Exploring(folder)) {
            user.open(page, folder.resolve("umfrage.csv"));
            user.click("Wie geht es, heute?", "[name=used]");
            user.awaitFate("Wie geht es, heute?", "Left out");
            user.click("Résultat", "[data-move=last]");
            browser.awaitText("#repeat pre", "--order 'Dosis\\, mg,-x $y,Résultat'");
            user.learn();
            user.goToQuestions("effect");
            assertThat(user.answer("effect")).contains("P(Résultat = ja, gut | do(-x $y))", "Adjusted for Dosis, mg.");
            browser.click("#kinds [value=prob]");
            browser.choose("#prob .variable", "-x $y");
            assertThat(user.answer("prob")).contains("P(-x $y = 1)");
            user.assertCommandsRepeat();
        }
    }

    @Test
    void aColumnIsDraggedAndAnotherTabFollows() throws Exception {
        try (Exploring page = new Exploring(
                folder, Floret.ROOT.resolve("examples/titanic.csv").toString())) {
            browser.open(page.address + "columns");
            String first = browser.driver.getWindowHandle();
            browser.driver.switchTo().newWindow(WindowType.TAB).get(page.address + "columns");
            browser.point("[data-column=Class] .grip")
                    .clickAndHold()
                    .moveToElement(browser.one("[data-column=Age]"), 0, 8)
                    .release()
                    .perform();
            browser.awaitText("#repeat pre", "--order Sex,Age,Class,Survived");
            browser.driver.close();
            browser.driver.switchTo().window(first);
            browser.awaitText("#columns .name", "Sex");
        }
    }

    @Test
    void aRefusalOffersItsRemedy() throws Exception {
        StringBuilder table = new StringBuilder("<b>Income</b>,Happy\n");
        Random random = new Random(1);
        for (int row = 0; row < 300; row++) {
            table.append(row % 50 == 0 ? "<withheld>" : random.nextInt(90_000) / 10.0)
                    .append(row % 3 == 0 ? ",no\n" : ",yes\n");
        }
        floret.write("<i>.csv", table.toString());
        try (Exploring page = new Exploring(folder)) {
            user.open(page, folder.resolve("<i>.csv"));
            assertThat(browser.text(".refusal"))
                    .startsWith("Not read: <i>.csv")
                    .contains("'<withheld>' among the numbers");
            browser.click(".refusal [data-remedy]");
            user.awaitFate("<b>Income</b>", "(not recorded) 6");
            assertThat(browser.one("[name=missing]").getDomProperty("value")).isEqualTo("<withheld>");
            assertThat(browser.all("main i, main b b")).isEmpty();
            browser.assertQuiet(page.address.toString());
        }
    }

    @Test
    void aFileOverTheLimitIsRefusedBeforeItIsSent() throws Exception {
        try (Exploring page = new Exploring(folder)) {
            browser.open(page.address.toString());
            assertThat(browser.text("#drop")).contains("up to 500 MB");
            browser.driver.executeScript("document.getElementById('file').dataset.limit = 1000");
            browser.one("#file").sendKeys(cohort().toString());
            browser.awaitText("#message", "over the page's limit of 500 MB");
            assertThat(page.get("").body()).contains("Open a table");
        }
    }
}
