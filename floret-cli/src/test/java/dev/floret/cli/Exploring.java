package dev.floret.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.floret.cli.terminal.Terminal;
import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import dev.floret.io.json.JsonText;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A run of {@code floret explore}, with a client that sends just the headers that it is told to. */
final class Exploring implements AutoCloseable {
    final URI address;
    private final Thread thread;

    record Reply(int status, String head, String body) {
        Json json() {
            return JsonText.read(new ByteArrayInputStream(body.getBytes(UTF_8)));
        }
    }

    Exploring(Path folder, String... arguments) throws IOException {
        PipedInputStream printed = new PipedInputStream();
        PipedOutputStream out = new PipedOutputStream(printed);
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] line = new String[arguments.length + 1];
        line[0] = "explore";
        System.arraycopy(arguments, 0, line, 1, arguments.length);
        thread = new Thread(() -> {
            try (out) {
                Main.run(new Terminal(InputStream.nullInputStream(), out, err, folder, false), line);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        thread.start();
        String first = new BufferedReader(new InputStreamReader(printed, UTF_8)).readLine();
        assertThat(first).as(() -> err.toString(UTF_8)).isNotNull();
        address = URI.create(first);
    }

    String host() {
        return address.getAuthority();
    }

    Reply get(String path) throws IOException {
        return send("GET " + address.getPath() + path, "Host: " + host(), "");
    }

    /** Posts an action, with its fields as names and values. */
    Json act(String action, Object... fields) throws IOException {
        var request = Fields.of(fields);
        request.put("action", action);
        StringWriter body = new StringWriter();
        JsonText.write(request, body);
        Reply reply = send("POST " + address.getPath() + "act", "Host: " + host(), body.toString());
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        return reply.json();
    }

    /** Waits for the work that a page has begun, and returns the last word on it. */
    Json finish(Object... fields) throws IOException, InterruptedException {
        Json update = act("progress", fields);
        while (update.find("searching").filter(Json::bool).isPresent()) {
            Thread.sleep(10);
            update = act("progress", fields);
        }
        return update;
    }

    Reply upload(String name, String content) throws IOException {
        return send("POST " + address.getPath() + "upload?" + name, "Host: " + host(), content);
    }

    /** The first group of each match in some HTML, as the text that it stands for. */
    static List<String> find(String pattern, String html) {
        Map<String, String> entities = Map.of("&#x3D;", "=", "&#39;", "'", "&quot;", "\"", "&lt;", "<", "&gt;", ">");
        return Pattern.compile(pattern, Pattern.DOTALL)
                .matcher(html)
                .results()
                .map(found -> Pattern.compile("&[#\\w]+;")
                        .matcher(found.group(1))
                        .replaceAll(entity -> entities.get(entity.group())))
                .toList();
    }

    Reply send(String request, String headers, String body) throws IOException {
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + headers + "\r\nConnection: close\r\nContent-Length: "
                                    + body.getBytes(UTF_8).length + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            String[] reply = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Reply(Integer.parseInt(reply[0].split(" ")[1]), reply[0], reply[1]);
        }
    }

    @Override
    public void close() throws InterruptedException {
        thread.interrupt();
        thread.join();
    }
}
