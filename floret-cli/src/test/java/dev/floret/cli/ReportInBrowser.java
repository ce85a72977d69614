package dev.floret.cli;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.openqa.selenium.interactions.Actions;

/** Opens reports in a browser, for the tests of one part of them. */
abstract class ReportInBrowser extends InEachBrowser {
    static Floret floret;
    static String address;

    @BeforeEach
    void useFolder() {
        floret = new Floret(folder);
    }

    static void learn(String arguments) {
        open("learn " + arguments + " --report report.html");
    }

    static void open(String command) {
        floret.run(command).succeeded();
        address = folder.resolve("report.html").toUri().toString();
        browser.open(address);
    }

    static void click(String selector) {
        browser.click(selector);
    }

    static void press(CharSequence... keys) {
        new Actions(browser.driver).sendKeys(keys).perform();
    }

    static String node(String stage) {
        return "#ceg path[data-stage='" + stage + "']:not([data-level])";
    }

    /** A number that a script works out from the first element, {@code it}, that a selector finds. */
    static double measure(String selector, String expression) {
        return ((Number) browser.driver.executeScript(
                        "const it = arguments[0]; return " + expression, browser.one(selector)))
                .doubleValue();
    }

    /** What a script works out from each element, {@code it}, that a selector finds. */
    static List<String> each(String selector, String expression) {
        return ((List<?>) browser.driver.executeScript(
                        "return [...document.querySelectorAll(arguments[0])].map(it => " + expression + ")", selector))
                .stream().map(String::valueOf).toList();
    }

    /** Writes a table in which each variable mostly copies the one before it. */
    static String chain(int variables) {
        Random random = new Random(1);
        StringBuilder table = new StringBuilder(
                IntStream.rangeClosed(1, variables).mapToObj(v -> "Q" + v).collect(Collectors.joining(",", "", "\n")));
        for (int row = 0; row < 600; row++) {
            String[] cells = new String[variables];
            for (int v = 0; v < variables; v++) {
                cells[v] = v > 0 && random.nextDouble() < 0.6 ? cells[v - 1] : random.nextBoolean() ? "yes" : "no";
            }
            table.append(String.join(",", cells)).append('\n');
        }
        floret.write("chain.csv", table.toString());
        return "chain.csv --search bn --max-parents 1 --order " + table.substring(0, table.indexOf("\n"));
    }

    /** Writes the counts of all combinations of some variables A, B, ..., which differ by chance alone. */
    static String grid(int... levels) {
        Random random = new Random(1);
        List<String> rows = List.of("");
        StringBuilder header = new StringBuilder();
        for (int v = 0; v < levels.length; v++) {
            int count = levels[v];
            char name = (char) ('A' + v);
            header.append(name).append(',');
            rows = rows.stream()
                    .flatMap(row -> IntStream.range(0, count)
                            .mapToObj(level -> row + Character.toLowerCase(name) + level + ","))
                    .toList();
        }
        floret.write(
                "grid.csv",
                rows.stream()
                        .map(row -> row + (5 + random.nextInt(20)))
                        .collect(Collectors.joining("\n", header + "Freq\n", "\n")));
        return "grid.csv";
    }
}
