package dev.floret.cli.explore;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies of the user's files, in a folder that only the user can read, and that goes when Floret stops. */
final class Uploads implements AutoCloseable {
    static final int MOST_MEGABYTES = 500;
    static final long MOST_BYTES = MOST_MEGABYTES * 1_000_000L;
    static final String TOO_LARGE = "the file is over the page's limit of " + MOST_MEGABYTES
            + " MB; start with floret explore FILE, which has none";

    private static final String PREFIX = "floret-explore-";
    private static final Pattern PROCESS = Pattern.compile(PREFIX + "(\\d{1,18})-\\d+");

    // Ctrl-C does not unwind the stack.
    private final Thread atExit = new Thread(this::deleteAll);
    private @Nullable Path root;
    private boolean closed;

    Uploads() {
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    /** Keeps a stream under a file's name, by which its messages and reports go. */
    DataFile keep(String name, InputStream content) {
        if (!name.matches("(?!\\.\\.?$)[^/\\\\\\p{Cc}]+")) {
            throw new IllegalArgumentException(Names.quote(name) + " is not the name of a file");
        }
        DataFile file = new DataFile(newFolder().resolve(name), name.startsWith("-") ? "./" + name : name);
        try (OutputStream copy = Files.newOutputStream(file.path())) {
            content.transferTo(copy);
            return file;
        } catch (IOException e) {
            discard(file.path());
            throw new UncheckedIOException("cannot keep a copy of " + Names.quote(name) + ": " + e.getMessage(), e);
        }
    }

    synchronized Path newFolder() {
        if (closed) {
            throw new FloretException("Floret is stopping");
        }
        try {
            if (root == null) {
                root = Files.createTempDirectory(
                        PREFIX + ProcessHandle.current().pid() + "-");
                deleteAbandoned(root);
            }
            return Files.createTempDirectory(root, null);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make a temporary folder: " + e.getMessage(), e);
        }
    }

    /** Deletes a file with its folder, if it is one of these. */
    synchronized void discard(Path file) {
        Path folder = file.getParent();
        if (root != null && folder != null && root.equals(folder.getParent())) {
            delete(folder);
        }
    }

    @Override
    public void close() {
        deleteAll();
        Runtime.getRuntime().removeShutdownHook(atExit);
    }

    private synchronized void deleteAll() {
        closed = true;
        if (root != null) {
            delete(root);
            root = null;
        }
    }

    /** A run that is killed outright leaves its folder, which the same user's next run finds beside its own. */
    private static void deleteAbandoned(Path own) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(own.resolveSibling("."), PREFIX + "*")) {
            for (Path folder : folders) {
                Matcher name = PROCESS.matcher(String.valueOf(folder.getFileName()));
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                        && Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                    delete(folder);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // Another run may be at the same work, and this one has no need of it.
        }
    }

    private static void delete(Path folder) {
        try (Stream<Path> contents = Files.walk(folder)) {
            for (Path path : contents.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot delete " + folder + ": " + e.getMessage(), e);
        }
    }
}
