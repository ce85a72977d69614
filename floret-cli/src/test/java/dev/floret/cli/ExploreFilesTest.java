package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The files that the page is given: their limit, their names, and that none is left behind. */
class ExploreFilesTest {
    private static final String TABLE = "Group,Health\na,ok\nb,ok\nb,ill\n";

    @TempDir
    Path folder;

    private static Json choose(Exploring page, String more) throws IOException {
        return page.act(
                "choose",
                "view",
                "COLUMNS",
                "columns",
                List.of(),
                "runs",
                List.of(),
                "options",
                new Fields(),
                "more",
                more);
    }

    private List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> file.getFileName().toString())
                    .toList();
        }
    }

    private Process start() throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "explore")
                .start();
    }

    private static void upload(Process floret, String... names) throws IOException, InterruptedException {
        URI address = URI.create(floret.inputReader().readLine());
        for (String name : names) {
            HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(address.resolve("upload?" + name))
                                    .version(HttpClient.Version.HTTP_1_1)
                                    .POST(HttpRequest.BodyPublishers.ofString(TABLE))
                                    .build(),
                            HttpResponse.BodyHandlers.discarding());
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java there cannot ask a process to stop")
    void noCopyOutlastsFloret() throws Exception {
        Process floret = start();
        try {
            upload(floret, "first.csv", "second.csv");
            assertThat(files()).containsExactly("second.csv");
        } finally {
            floret.destroy();
        }
        floret.waitFor();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theNextRunDeletesTheCopyOfOneThatWasKilled() throws Exception {
        List<Process> runs = List.of(start(), start(), start());
        try {
            upload(runs.get(0), "running.csv");
            upload(runs.get(1), "killed.csv");
            runs.get(1).destroyForcibly().waitFor();
            assertThat(files()).containsExactlyInAnyOrder("running.csv", "killed.csv");
            upload(runs.get(2), "next.csv");
            assertThat(files()).containsExactlyInAnyOrder("running.csv", "next.csv");
        } finally {
            for (Process run : runs) {
                run.destroyForcibly().waitFor();
            }
        }
    }

    @Test
    void refusesAFileThatIsTooLargeUnfinishedOrMisnamed() throws Exception {
        try (Exploring page = new Exploring(folder)) {
            page.upload("kept.csv", TABLE);
            for (Map.Entry<Long, String> stated : Map.of(500_000_001L, "limit of 500 MB", 1000L, "cannot keep a copy")
                    .entrySet()) {
                try (Socket socket = new Socket(page.address.getHost(), page.address.getPort())) {
                    socket.getOutputStream()
                            .write(("POST " + page.address.getPath() + "upload?t.csv HTTP/1.1\r\nHost: " + page.host()
                                            + "\r\nConnection: close\r\nContent-Length: " + stated.getKey() + "\r\n\r\n"
                                            + TABLE)
                                    .getBytes(UTF_8));
                    socket.shutdownOutput();
                    assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                            .contains(stated.getValue());
                }
            }
            for (String name : List.of("", "..", "../t.csv", "a%5Cb.csv", "a%0Ab.csv")) {
                assertThat(page.upload(name, TABLE).body()).contains("is not the name of a file");
            }
            assertThat(page.send("POST /upload?t.csv", "Host: " + page.host(), TABLE)
                            .status())
                    .isEqualTo(403);
            assertThat(page.get("columns").body()).contains("<h1>kept.csv</h1>");
        }
    }

    @Test
    void thePageNamesNoOtherFile() throws Exception {
        try (Exploring page = new Exploring(folder)) {
            page.upload("t.csv", TABLE);
            for (String more :
                    List.of("-o out.json", "--report out.html", "--options more.txt", "--start m.json", "other.csv")) {
                choose(page, more);
                assertThat(page.get("columns").body()).as(more).contains("class=\"refusal\"");
            }
            choose(page, "--start indep");
            assertThat(page.get("columns").body()).doesNotContain("class=\"refusal\"");
        }
    }

    @Test
    void aFileThatIsNoTableIsExplainedWithoutItsFolder() throws Exception {
        try (Exploring page = new Exploring(folder)) {
            page.upload("empty.csv", "");
            assertThat(Exploring.find(
                            "class=\"refusal\" role=\"alert\">.*?</b> (.*?)</p>",
                            page.get("").body()))
                    .singleElement()
                    .asString()
                    .startsWith("empty.csv");
        }
    }

    @Test
    void aPageOfAReplacedModelIsToldToLoadAgain() throws Exception {
        new Floret(folder).write("t.csv", TABLE);
        try (Exploring page = new Exploring(folder, "t.csv")) {
            String edition = Exploring.find(
                            "data-edition=\"(.*?)\"", page.get("").body())
                    .get(0);
            assertThat(page.act("undo", "edition", edition).find("outdated")).isEmpty();
            page.upload("other.csv", TABLE);
            assertThat(page.act("undo", "edition", edition).get("outdated").bool())
                    .isTrue();
            assertThat(folder.resolve("t.csv")).hasContent(TABLE);
        }
    }
}
