package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WindowType;

/** The page of a model, as a user meets it. */
class ExploreBrowserTest extends InEachBrowser {
    private static final String TITANIC =
            Floret.ROOT.resolve("examples/titanic.csv").toString();

    private final Floret floret = new Floret(folder);

    private Exploring open(String... arguments) throws IOException {
        Exploring page = new Exploring(folder, arguments);
        browser.open(page.address.toString());
        return page;
    }

    /** By hand, the BIC is 74.45902 with the two groups apart, and 72.18208 with them joined. */
    private Exploring openTwoGroups(String... options) throws IOException {
        floret.write("groups.csv", "Group,Health,Freq\na,ok,20\nb,ok,19\nb,ill,1\n");
        return options.length == 0 ? open("groups.csv", "--search", "none") : open(options);
    }

    private static void chooseStage(String stage) {
        browser.click("#ceg path[data-stage='" + stage + "']:not([data-level])");
        browser.one("#tools [value='" + stage + "']");
    }

    private static void search(String name) {
        browser.click("#open-search");
        browser.choose("#method", name);
        browser.click("#run");
    }

    /** Puts a function between the page and the network. It gets the request's text, and the means to send it. */
    private static void intercept(String function) {
        browser.driver.executeScript("window.direct ??= window.fetch.bind(window); const between = " + function + ";"
                + "window.fetch = async (path, options) =>"
                + " between(await options.body?.text() ?? '', () => direct(path, options), options)");
    }

    private static boolean isInSight(String selector) {
        return (Boolean) browser.driver.executeScript(
                "const box = arguments[0].getBoundingClientRect();"
                        + "return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))",
                browser.one(selector));
    }

    @Test
    void exploresEvidenceJoinsUndoesSearchesAndDownloads() throws Exception {
        try (Exploring page = openTwoGroups()) {
            String ill = ".belief[data-level='ill'] b";
            assertThat(browser.text(ill)).isEqualTo("0.025");
            browser.click("#ceg text[data-level='b']");
            browser.awaitText(ill, "0.05");
            assertThat(browser.all(".lit")).isEmpty();

            chooseStage("Health:1");
            browser.click("#join");
            browser.awaitText("#score", "72.18");
            browser.awaitText("#fit", "72.18");
            assertThat(browser.text(ill)).isEqualTo("0.025");
            assertThat(browser.text("#commands pre")).contains("--join Health 1 2");

            browser.click("#undo");
            browser.awaitText("#score", "74.46");
            search("bhc");
            browser.awaitText("#score", "searching by bhc");
            assertThat(browser.one("#method").getDomProperty("value")).isEqualTo("bhc");

            browser.click("#open-downloads");
            assertThat(browser.download("#picture button", "ceg.svg"))
                    .content()
                    .startsWith("<svg")
                    .contains("Health");
            browser.assertQuiet(page.address.toString());
        }
    }

    @Test
    void savesAnEditedModelAfterFloretHasStopped() throws Exception {
        try (Exploring page = openTwoGroups()) {
            browser.awaitText("#saved", "Not saved");
            chooseStage("Health:1");
            browser.click("#join");
            browser.awaitText("#saved", "Unsaved changes");
            browser.one("#keep[data-held='" + browser.one("[data-model]").getDomAttribute("data-model") + "']");
            assertThat(browser.driver.getTitle()).startsWith("•");
            browser.assertQuiet(page.address.toString());
        }
        browser.awaitText("#connection", "cannot be reached");
        browser.download("[data-model]", "model.json");
        assertThat(floret.json("show model.json").get("bic").number()).isCloseTo(72.18208, within(1e-5));
        assertThat(browser.text("#saved")).isEqualTo("Saved");
    }

    @Test
    void aLostRequestIsSentAgainAndActsOnce() throws Exception {
        try (Exploring page = open(TITANIC, "--search", "none")) {
            // Floret gets every request, but the first answer to each is lost.
            intercept("async (text, send, {headers}) => { const reply = await send(); window.met ??= new Set();"
                    + " if (met.has(headers)) return reply; met.add(headers); throw new TypeError('lost'); }");
            browser.click(".belief[data-level='Crew']");
            browser.awaitText("#given", "Class = Crew");
            search("bhc");
            browser.awaitText("#score", "searching by bhc");
            assertThat(browser.text("#alerts")).isBlank();
            assertThat(page.get("").body()).contains("Class &#x3D; Crew</b>");
        }
    }

    @Test
    void aBannerLastsAsLongAsItsCause() throws Exception {
        try (Exploring page = openTwoGroups()) {
            browser.click(".belief[data-level='a']");
            browser.awaitText("#given", "Group = a");
            browser.click(".belief[data-level='ill']");
            browser.awaitText("#message", "has probability 0");
            assertThat(browser.text("#given")).isEqualTo("Group = a");
            browser.assertQuiet(page.address.toString());
            browser.click("#forget");
            browser.await("no message", () -> browser.text("#alerts").isBlank());

            intercept("() => { throw new TypeError('down'); }");
            browser.click(".belief[data-level='b']");
            browser.awaitText("#connection", "cannot be reached");
            intercept("(text, send) => send()");
            browser.await("no banner", () -> browser.text("#alerts").isBlank());

            // A server that hangs answers nothing until it is woken.
            intercept("(text, send, {signal}) => new Promise((done, fail) => {"
                    + " addEventListener('wake', () => done(send())); signal?.addEventListener('abort', fail); })");
            browser.click(".belief[data-level='ill']");
            browser.awaitText("#connection", "not answering");
            intercept("(text, send) => send()");
            browser.driver.executeScript("dispatchEvent(new Event('wake'))");
            browser.awaitText("#given", "Health = ill");
            assertThat(browser.text("#alerts")).isBlank();
        }
    }

    @Test
    void aFailedSearchIsReportedInEveryTab() throws Exception {
        try (Exploring page = openTwoGroups("groups.csv", "--search", "ahc", "--prior", "Health=ill:2")) {
            String first = browser.driver.getWindowHandle();
            browser.driver.switchTo().newWindow(WindowType.TAB).get(page.address.toString());
            search("auto");
            browser.awaitText("#notice", "searching by auto failed");
            browser.driver.close();
            browser.driver.switchTo().window(first);
            browser.awaitText("#notice", "searching by auto failed");
            browser.click("#notice button");
            browser.await("no notice", () -> browser.text("#alerts").isBlank());
        }
    }

    @Test
    void aDoubleClickJoinsOnce() throws Exception {
        try (Exploring page = open(TITANIC, "--search", "none")) {
            chooseStage("Sex:1");
            browser.point("#join").doubleClick().perform();
            browser.awaitText("#score", "After joining");
            // A slow double click's second half comes after the answer to its first.
            browser.driver.executeScript(
                    "arguments[0].dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true, detail: 2}))",
                    browser.one("#join"));
            browser.click(".belief[data-level='Yes']");
            browser.awaitText("#given", "Survived = Yes");
            assertThat(page.get("download/model.json").body()).containsOnlyOnce("joining stages");
        }
    }

    @Test
    void anotherPictureIsNotZoomedAndTheReportFollowsThePage() throws Exception {
        try (Exploring page = open(TITANIC)) {
            for (int times = 0; times < 4; times++) {
                browser.click("#ceg [aria-label='Zoom in']");
            }
            browser.choose("#focus", "Sex");
            browser.await(
                    "the picture of Sex",
                    () -> browser.all("#ceg [data-variable='Age']").isEmpty());
            assertThat(browser.one("#ceg .viewport").getDomAttribute("style")).contains("--zoom: 1;");

            browser.click(".belief[data-level='Yes']");
            browser.awaitText("#given", "Survived = Yes");
            browser.click("#open-downloads");
            browser.assertQuiet(page.address.toString());
            browser.open(browser.download("[data-download='report.html']", "report.html")
                    .toUri()
                    .toString());
            assertThat(browser.text("#conditional")).contains("Survived = Yes", "probability 0.32");
            assertThat(browser.all("#ceg [data-variable='Class']")).isNotEmpty();
            assertThat(browser.all("#ceg [data-variable='Age'], #toolbar")).isEmpty();
        }
    }

    @Test
    void printsWhatIsGivenAndTheWholeOfAnAnswer() throws Exception {
        try (Exploring page = open(TITANIC, "--search", "none")) {
            browser.click(".belief[data-level='Crew']");
            browser.awaitText("#given", "Class = Crew");
            assertThat(browser.one("#conditional").isDisplayed()).isFalse();
            // Of the 885 in the crew, 212 survived.
            assertThat(Paper.text(browser)).contains("GivenClass=Crew", "Yes:0.24");

            browser.open(page.address + "questions");
            browser.click("#kinds [value=effect]");
            browser.click("#effect [type=submit]");
            browser.one(".forest svg");
            assertThat(Paper.text(browser))
                    .contains("Difference(95%interval)", "floreteffect")
                    .doesNotContain("Copy", "Download");
        }
    }

    @Test
    void theControlsOfAWideModelAreInSightOfAnyClick() throws Exception {
        floret.write("chain.csv", ExploreTest.chain(35));
        try (Exploring page = open("chain.csv")) {
            browser.click("[data-name='V30'] summary");
            browser.click("[data-stage='V30:1'] .swatch");
            browser.one("#tools [value='V30:1']");
            assertThat(((Number) browser.driver.executeScript("return scrollY")).intValue())
                    .isGreaterThan(1000);
            for (String control :
                    new String[] {"#join", "#split", "#undo", "#open-search", "#open-downloads", "[data-model]"}) {
                assertThat(isInSight(control)).as(control).isTrue();
            }
            browser.click("#split");
            browser.awaitText("#score", "After splitting");
            browser.assertQuiet(page.address.toString());
        }
    }

    @Test
    void drawsAChineseLabelOrSaysThatNoFontHasIt() throws Exception {
        floret.write("cities.csv", "City,Freq\n東京,3\nParis,2\n");
        try (Exploring page = open("cities.csv")) {
            browser.click("#open-downloads");
            browser.choose("#picture [name=format]", "png");
            if (PlotFormatsTest.hasFontFor("東京")) {
                assertThat(browser.download("#picture button", "ceg.png"))
                        .binaryContent()
                        .contains('P', 'N', 'G');
                browser.choose("#picture [name=format]", "pdf");
                assertThat(browser.download("#picture button", "ceg.pdf"))
                        .binaryContent()
                        .startsWith('%', 'P', 'D', 'F');
                browser.assertQuiet(page.address.toString());
            } else {
                browser.click("#picture button");
                browser.awaitText("#message", "no font on this machine");
            }
        }
    }

    @Test
    void aWrongAddressIsToldInWords() throws Exception {
        try (Exploring page = open(TITANIC)) {
            browser.open("http://" + page.host() + "/0123/");
            assertThat(browser.text("h1")).isEqualTo("This is not Floret's address");
            assertThat(browser.driver.getPageSource()).doesNotContain(page.address.getPath(), "Survived");
        }
    }
}
