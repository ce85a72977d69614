package dev.floret.cli.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.floret.cli.terminal.Flags;
import dev.floret.cli.terminal.Terminal;
import dev.floret.data.FloretException;
import dev.floret.io.json.Fields;
import dev.floret.io.json.JsonText;
import dev.floret.report.page.Lazy;
import dev.floret.report.page.Page;
import dev.floret.report.page.Templates;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves a {@link Workspace} on loopback, under a secret path, to its own pages alone. */
final class ExploreServer implements AutoCloseable {
    private static final int TOKEN_BYTES = 16;
    private static final int MOST_REQUEST_BYTES = 4 << 20;
    private static final String DOWNLOAD = "GET download/";
    private static final int MOST_REMEMBERED = 32;

    private final Workspace workspace;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final String root;
    private final Map<String, Lazy<Reply>> recent = new LinkedHashMap<>();

    @SuppressWarnings("ArrayRecordComponent") // A reply is sent once, and never compared.
    private record Reply(int status, String type, byte[] body) {
        static Reply json(int status, Object value) {
            return new Reply(status, "application/json", JsonText.bytes(value));
        }

        static Reply html(int status, String page) {
            return new Reply(status, "text/html; charset=utf-8", page.getBytes(UTF_8));
        }

        /** A page for one who has come to a wrong address. */
        static Reply refusal(int status) {
            return html(
                    status,
                    new Page("Wrong address", Map.of("refusal", Templates.render("live/refusal", Map.of()))).html());
        }

        static Reply error(int status, String message) {
            return json(status, Fields.of("error", message));
        }
    }

    /** Starts to listen. Port 0 is any free one. */
    ExploreServer(Workspace workspace, int port) {
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        this.workspace = workspace;
        this.root = "/" + HexFormat.of().formatHex(token) + "/";
        // Otherwise each answer waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (IOException e) {
            throw new FloretException("cannot listen on port " + port + ": " + e.getMessage());
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + root;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = isOurs(exchange) ? answerOnce(exchange) : Reply.refusal(403);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", reply.type());
            headers.set("Cache-Control", "no-store");
            headers.set("Referrer-Policy", "same-origin");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("X-Frame-Options", "DENY");
            boolean bodiless = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(reply.status(), bodiless ? -1 : reply.body().length);
            if (!bodiless) {
                exchange.getResponseBody().write(reply.body());
            }
        }
    }

    /** The host is checked against names that were rebound to loopback. Its port may be that of a tunnel. */
    private boolean isOurs(HttpExchange exchange) {
        String host = Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Host"), "");
        String origin = exchange.getRequestHeaders().getFirst("Origin");
        String path = Objects.requireNonNullElse(exchange.getRequestURI().getPath(), "");
        return host.matches("(127\\.0\\.0\\.1|localhost)(:\\d+)?")
                && (origin == null || origin.equals("http://" + host))
                && path.length() >= root.length()
                && MessageDigest.isEqual(path.substring(0, root.length()).getBytes(UTF_8), root.getBytes(UTF_8));
    }

    /** A page sends a request again if no answer came. It then gets the answer to the first, and nothing is done twice. */
    private Reply answerOnce(HttpExchange exchange) {
        String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
        Lazy<Reply> reply = new Lazy<>(() -> answer(exchange));
        if (key != null && route(exchange).equals("POST act")) {
            synchronized (recent) {
                reply = recent.merge(key, reply, (first, again) -> first);
                if (recent.size() > MOST_REMEMBERED) {
                    recent.remove(recent.keySet().iterator().next());
                }
            }
        }
        return reply.get();
    }

    private Reply answer(HttpExchange exchange) {
        String route = route(exchange);
        // A refused action is an answer like any other, which browsers need not log as a fault.
        int refused = route.startsWith("POST") ? 200 : 404;
        try {
            if (route.startsWith(DOWNLOAD)) {
                return new Reply(
                        200, "application/octet-stream", workspace.download(route.substring(DOWNLOAD.length())));
            }
            return switch (route) {
                case "GET " -> Reply.html(200, workspace.page(Links.MODEL));
                case "GET columns" -> Reply.html(200, workspace.page(Links.COLUMNS));
                case "GET questions" -> Reply.html(200, workspace.page(Links.QUESTIONS));
                case "GET ping" -> Reply.json(200, new Fields());
                case "POST act" -> act(exchange.getRequestBody().readNBytes(MOST_REQUEST_BYTES + 1));
                case "POST upload" -> upload(exchange);
                default -> Reply.refusal(404);
            };
        } catch (FloretException | IllegalArgumentException | UncheckedIOException e) {
            return Reply.error(refused, Flags.spell(e));
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return Reply.error(500, Terminal.unexpected(e));
        }
    }

    private String route(HttpExchange exchange) {
        return exchange.getRequestMethod() + " "
                + exchange.getRequestURI().getPath().substring(root.length());
    }

    private Reply act(byte[] request) {
        return request.length > MOST_REQUEST_BYTES
                ? Reply.error(413, "the request is over the limit of " + (MOST_REQUEST_BYTES >> 20) + " MB")
                : Reply.json(200, workspace.act(JsonText.read(new ByteArrayInputStream(request))));
    }

    /** The query is the file's name. The body ends where its stated length does, so that length is all there is to check. */
    private Reply upload(HttpExchange exchange) {
        Headers headers = exchange.getRequestHeaders();
        String length = headers.getFirst("Content-Length");
        if (length == null || headers.containsKey("Transfer-Encoding")) {
            return Reply.error(411, "a file must come with its length");
        }
        if (Long.parseLong(length) > Uploads.MOST_BYTES) {
            return Reply.error(413, Uploads.TOO_LARGE);
        }
        workspace.open(Objects.requireNonNullElse(exchange.getRequestURI().getQuery(), ""), exchange.getRequestBody());
        return Reply.json(200, new Fields());
    }
}
