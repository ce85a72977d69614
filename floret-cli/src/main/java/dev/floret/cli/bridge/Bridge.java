package dev.floret.cli.bridge;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.floret.cli.terminal.Terminal;
import dev.floret.io.json.Fields;
import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The process that a package starts, with "python" or "r" as its argument. It answers {@link Requests} one at a time, and
 * ends as soon as the caller hangs up, even in the middle of one.
 *
 * <p>Python talks over standard input and output. Base R has no pipe that goes both ways, so it is told a port on the
 * loopback address and a token, and the first connection that brings the token is the only one served.
 */
public final class Bridge {
    private static final int BUFFER = 1 << 16;
    private static final int MILLIS_TO_CONNECT = 60_000;
    private static final int MILLIS_FOR_TOKEN = 2_000;

    private Bridge() {}

    public static void main(String[] arguments) throws IOException {
        System.setProperty("java.awt.headless", "true");
        Language language = Language.valueOf(arguments[0].toUpperCase(Locale.ROOT));
        if (language == Language.PYTHON) {
            OutputStream replies = new FileOutputStream(FileDescriptor.out);
            System.setOut(System.err);
            serve(System.in, replies, language);
        } else {
            try (Socket caller = connection()) {
                serve(caller.getInputStream(), caller.getOutputStream(), language);
            }
        }
        System.exit(0);
    }

    private static Socket connection() throws IOException {
        String token = UUID.randomUUID().toString();
        try (ServerSocket port = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            port.setSoTimeout(MILLIS_TO_CONNECT);
            System.out.println(port.getLocalPort() + " " + token);
            Socket caller = port.accept();
            while (!brings(token.getBytes(US_ASCII), caller)) {
                caller.close();
                caller = port.accept();
            }
            caller.setSoTimeout(0);
            caller.setTcpNoDelay(true);
            return caller;
        }
    }

    private static boolean brings(byte[] token, Socket caller) {
        try {
            caller.setSoTimeout(MILLIS_FOR_TOKEN);
            return MessageDigest.isEqual(token, caller.getInputStream().readNBytes(token.length));
        } catch (IOException e) {
            return false;
        }
    }

    /** Requests are answered on another thread, so that this one sees the caller go. */
    private static void serve(InputStream in, OutputStream out, Language language) {
        WireReader reader = new WireReader(new BufferedInputStream(in, BUFFER));
        Requests requests = new Requests(language, message -> send(message, out));
        ExecutorService worker = Executors.newSingleThreadExecutor(task -> {
            Thread thread = new Thread(task);
            thread.setUncaughtExceptionHandler((failed, failure) -> quit(failure, out));
            return thread;
        });
        try {
            while (reader.value() instanceof Wire.Pairs request) {
                worker.execute(() -> requests.answer(request));
            }
        } catch (IOException callerGone) {
            worker.shutdownNow();
        } catch (RuntimeException | OutOfMemoryError e) {
            quit(e, out);
        }
    }

    /** After a failure that leaves a request half read or half answered, only a new process can go on. */
    private static void quit(Throwable failure, OutputStream out) {
        send(Fields.of("error", Terminal.unexpected(failure)), out);
        System.exit(1);
    }

    private static synchronized void send(Fields message, OutputStream out) {
        try {
            out.write(WireWriter.bytes(message));
            out.flush();
        } catch (IOException callerGone) {
            System.exit(0);
        }
    }
}
