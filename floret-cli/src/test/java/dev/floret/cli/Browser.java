package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser that was found on the PATH, with its driver. Selenium is never left to fetch either. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("floret.patience", 60));
    private static final Duration PAUSE = Duration.ofMillis(20);
    private static final Pattern REQUESTED = Pattern.compile("\"url\":\"([^\"]*)\"");
    private static final Pattern LISTENING = Pattern.compile("Listening on (127\\.0\\.0\\.1:\\d+)");
    // Selenium warns of a DevTools version that these tests do not use. A logger that nothing holds forgets its level.
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    final RemoteWebDriver driver;
    private final Path downloads;
    private Process geckodriver;

    enum Kind {
        CHROMIUM("chromedriver", "chromium", "chromium-browser", "google-chrome"),
        FIREFOX("geckodriver", "firefox-esr", "firefox");

        private final String driver;
        private final List<String> programs;

        Kind(String driver, String... programs) {
            this.driver = driver;
            this.programs = List.of(programs);
        }
    }

    Browser(Kind kind, Path downloads) throws IOException {
        Optional<File> program = find(kind.programs);
        Optional<File> itsDriver = find(List.of(kind.driver));
        if (program.isEmpty() || itsDriver.isEmpty()) {
            String reason = "Skipping the browser tests in " + kind.programs.get(0) + ": it and " + kind.driver
                    + " are not both on the PATH.";
            System.err.println(reason);
            abort(reason);
        }
        this.downloads = downloads;
        SELENIUM.setLevel(Level.SEVERE);
        driver = kind == Kind.CHROMIUM
                ? chromium(program.orElseThrow(), itsDriver.orElseThrow(), downloads)
                : firefox(program.orElseThrow(), itsDriver.orElseThrow(), downloads);
    }

    private static ChromeDriver chromium(File chromium, File chromedriver, Path downloads) {
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1400,1200")
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory",
                                downloads.toString(),
                                "profile.default_content_setting_values.automatic_downloads",
                                1));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", logs);
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .build(),
                options);
    }

    private RemoteWebDriver firefox(File firefox, File program, Path downloads) throws IOException {
        Path log = Files.createTempFile(downloads, "geckodriver", ".log");
        geckodriver = new ProcessBuilder(program.toString(), "--port", "0", "--websocket-port", "0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Supplier<Matcher> listening = () -> LISTENING.matcher(contentOf(log.toFile(), UTF_8));
        await("geckodriver", () -> listening.get().find());
        String address = listening.get().results().findFirst().orElseThrow().group(1);
        // Without DNS, Firefox's own requests go nowhere.
        Map<String, Object> preferences = Map.of(
                "browser.download.folderList", 2,
                "browser.download.dir", downloads.toString(),
                "browser.download.alwaysOpenPanel", false,
                "browser.download.open_pdf_attachments_inline", false,
                "pdfjs.disabled", true,
                "network.dns.disabled", true);
        Map<String, Object> options = Map.of(
                "binary", firefox.toString(),
                "args", List.of("-headless", "--width=1400", "--height=1200"),
                "prefs", preferences);
        try {
            return new RemoteWebDriver(
                    URI.create("http://" + address).toURL(),
                    new ImmutableCapabilities("browserName", "firefox", "moz:firefoxOptions", options),
                    false);
        } catch (RuntimeException e) {
            geckodriver.destroy();
            throw e;
        }
    }

    /** For a test that only Chromium can run, and that any other browser skips. */
    ChromeDriver chromium() {
        return driver instanceof ChromeDriver chromium ? chromium : abort("only Chromium emulates devices");
    }

    private static Optional<File> find(List<String> names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> names.stream().map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .map(Path::toFile)
                .findFirst();
    }

    /** Opens a page, and forgets what was logged before it. */
    void open(String address) {
        driver.get("about:blank");
        log(LogType.BROWSER);
        log(LogType.PERFORMANCE);
        driver.get(address);
    }

    WebElement one(String selector) {
        await(selector, () -> !all(selector).isEmpty());
        return all(selector).get(0);
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** The text of an element, read in one step, so that it cannot be replaced meanwhile; empty if there is none. */
    String text(String selector) {
        // Firefox answers null if the page is left meanwhile.
        return Objects.toString(
                driver.executeScript("return document.querySelector(arguments[0])?.textContent", selector), "");
    }

    void awaitText(String selector, String part) {
        await(part + " in " + selector, () -> text(selector).contains(part));
    }

    void await(String what, BooleanSupplier happened) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!happened.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline).as("waiting for " + what).isNegative();
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    /** Clicks the middle of an element as a pointer would, on whatever lies on top there. */
    void click(String selector) {
        point(selector).click().perform();
    }

    Actions point(String selector) {
        WebElement target = one(selector);
        driver.executeScript("arguments[0].scrollIntoView({block: 'center', inline: 'center'})", target);
        return new Actions(driver).moveToElement(target, 0, 0);
    }

    /** Clicks what downloads a file, and waits for the file. */
    Path download(String selector, String name) throws IOException {
        Path file = downloads.resolve(name);
        Files.deleteIfExists(file);
        click(selector);
        await(name, () -> file.toFile().length() > 0);
        return file;
    }

    /** Chooses an option of a menu by its value. */
    void choose(String menu, String value) {
        one(menu)
                .findElements(By.cssSelector("option[value=\"" + value + "\"]"))
                .get(0)
                .click();
    }

    /**
     * Checks that every request since the page opened began with its address and, in Chromium, whose driver keeps a log,
     * that the console is empty.
     */
    void assertQuiet(String address) {
        if (!(driver instanceof ChromeDriver)) {
            assertThat((List<?>)
                            driver.executeScript("return performance.getEntriesByType('resource').map(r => r.name)"))
                    .allMatch(url -> url.toString().startsWith(address));
            return;
        }
        assertThat(log(LogType.BROWSER)).isEmpty();
        assertThat(log(LogType.PERFORMANCE).stream()
                        .filter(event -> event.contains("\"Network.requestWillBeSent\""))
                        .flatMap(event -> REQUESTED.matcher(event).results().map(url -> url.group(1))))
                .isNotEmpty()
                .allMatch(url -> url.startsWith(address) || url.startsWith("data:") || url.isEmpty());
    }

    private List<String> log(String type) {
        return driver instanceof ChromeDriver
                ? driver.manage().logs().get(type).getAll().stream()
                        .map(LogEntry::getMessage)
                        .toList()
                : List.of();
    }

    @Override
    public void close() {
        driver.quit();
        if (geckodriver != null) {
            geckodriver.destroy();
        }
    }
}
